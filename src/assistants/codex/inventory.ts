import { uniqueBy } from '../../base/collections';
import { plainDocument } from '../../formats/document';
import { estimateTokens } from '../../formats/tokens';
import type { Project, ProjectFolder } from '../../workspace/scan';
import { siteAt } from '../../workspace/site';
import type { Inventory } from '../assistant';
import type { Instruction, InventoryScope } from '../inventory';
import { type CodexEntry, isSent } from './entries';
import { type CodexLaunch, resolveLaunch } from './launch';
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

export interface CodexInventory extends Inventory {
  readonly launch: CodexLaunch;
  /**
   * The launch itself, then one for each subfolder that gets other instructions than its parent. Outer ones come first.
   */
  readonly launches: readonly CodexLaunch[];
}

function instructionOf({ disk }: CodexLaunch, outcome: CodexEntry, when: Instruction['when']): Instruction {
  const { path, scope, file } = outcome;
  const source = { path, scope, folder: disk.paths.parent(path) };
  const document = file && plainDocument(file);
  if (!isSent(outcome)) return { source, document, when: 'never', tokens: estimateTokens(file?.source ?? '') };
  return { source, document, when, tokens: estimateTokens(outcome.text), cut: outcome.cut };
}

export async function takeInventory(top: CodexLaunch, { project, pacer }: InventoryScope): Promise<CodexInventory> {
  const loadLaunch = async (folder: string): Promise<CodexLaunch> => {
    await pacer.pause();
    return resolveLaunch(await siteAt(top.disk, top.environment, folder, top.git?.port));
  };
  const launches = [top, ...(project ? await launchesBelow(top, project, loadLaunch) : [])];
  const files = launches.flatMap((launch) =>
    launch.outcomes.filter(({ kind }) => kind === 'instructions').map((outcome) => ({ launch, outcome })),
  );
  const sentFirst = files.toSorted((a, b) => Number(isSent(b.outcome)) - Number(isSent(a.outcome)));
  const instructions = uniqueBy(sentFirst, ({ outcome }) => outcome.path).map(({ launch, outcome }) =>
    instructionOf(launch, outcome, launch === top ? 'launch' : 'folder'),
  );
  return { launch: top, launches, instructions };
}
