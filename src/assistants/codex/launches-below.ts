import type { Project, ProjectFolder } from '../../workspace/scan';
import type { CodexLaunch } from './launch';
import { DOT_CODEX } from './names';

/** A scan lists a link as a folder that it did not enter. */
const namesIn = ({ files, unscanned }: ProjectFolder): string[] => [
  ...files,
  ...unscanned.map((name) => name.replace(/\/$/, '')),
];

/** A launch for each folder below `top` that has instructions or a configuration of its own. Outer ones come first. */
export async function launchesBelow(
  top: CodexLaunch,
  { folders }: Project,
  launchIn: (folder: string) => Promise<CodexLaunch>,
): Promise<CodexLaunch[]> {
  const { paths } = top.disk;
  const scanned = new Set(folders.map(({ path }) => path));
  const launchOf = new Map([[top.folder, top]]);
  const launches: CodexLaunch[] = [];
  for (const folder of folders.filter(({ path }) => path !== top.folder)) {
    const inherited = launchOf.get(paths.parent(folder.path)) ?? top;
    const deciding = new Set([DOT_CODEX, ...inherited.fileNames].map((name) => paths.key(name)));
    const differs =
      scanned.has(paths.child(folder.path, DOT_CODEX)) || namesIn(folder).some((name) => deciding.has(paths.key(name)));
    const launch = differs ? await launchIn(folder.path) : inherited;
    launchOf.set(folder.path, launch);
    if (differs) launches.push(launch);
  }
  return launches;
}
