import { uniqueBy } from '../../base/collections';
import { plainDocument } from '../../formats/document';
import { estimateTokens } from '../../formats/tokens';
import { siteAt } from '../../workspace/site';
import type { Inventory } from '../assistant';
import type { Instruction, InventoryScope } from '../inventory';
import { isSent, type CodexEntry } from './entries';
import { type CodexLaunch, resolveLaunch } from './launch';
import { launchesBelow } from './launches-below';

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
