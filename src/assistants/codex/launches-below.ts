import type { Project, ProjectFolder } from '../../workspace/scan';
import type { CodexLaunch } from './launch';
import { DOT_AGENTS, DOT_CODEX } from './names';

const DOT_FOLDERS = [DOT_CODEX, DOT_AGENTS];

/** A scan lists a link as a folder that it did not enter. */
const namesIn = ({ files, unscanned }: ProjectFolder): string[] => [
  ...files,
  ...unscanned.map((name) => name.replace(/\/$/, '')),
];

/** A launch for each folder below `top` that has instructions, skills or a configuration of its own. Outer ones come first. */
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
    const deciding = new Set([...DOT_FOLDERS, ...inherited.fileNames].map((name) => paths.key(name)));
    const differs =
      DOT_FOLDERS.some((name) => scanned.has(paths.child(folder.path, name))) ||
      namesIn(folder).some((name) => deciding.has(paths.key(name)));
    const launch = differs ? await launchIn(folder.path) : inherited;
    launchOf.set(folder.path, launch);
    if (differs) launches.push(launch);
  }
  return launches;
}
