// What an assistant's instructions cost, and what to cut.
import { buildContextMap } from '../analysis/context-map';
import { otherReadersAmong, type Reader } from '../analysis/cost/other-readers';
import { CostRanking } from '../analysis/cost/ranking';
import { sectionsOf } from '../analysis/cost/sections';
import { searchOf } from '../analysis/matching-files';
import { type Inventory, wordsOf } from '../assistants/assistant';
import { findInInventory } from '../assistants/inventory';
import { tokens } from '../base/display';
import type { Use } from '../model/conversation-use';
import type { Cost, Costs, SectionCost } from '../model/cost';
import type { Lens } from '../model/language';
import { occasionOf } from '../model/words';
import { type At, type Context, featureAt, fileIn, type FileParams, launchAt } from './context';
import { inventoryOf } from './inventory';
import { instructionIn, rangeIn } from './language/open-instruction';

/** In use or not: a teammate may use any whose files the repository has. */
async function loadOtherAssistants(context: Context, at: At): Promise<Reader[]> {
  const readers: Reader[] = [];
  const possible = await context.assistants.findPossible(await context.engine.site(at.launchFolder));
  for (const { id, layout } of possible.filter((it) => it.id !== at.assistant)) {
    const { assistant, launch } = await launchAt(context, { ...at, assistant: id });
    const inventory = await inventoryOf(context, assistant, launch, await context.scans.get(launch));
    readers.push({ name: assistant.name, layout, inventory });
  }
  return readers;
}

async function buildRanking(
  context: Context,
  at: At,
  uses?: readonly Use[],
): Promise<{ inventory: Inventory; ranking: CostRanking }> {
  const { pacer } = context;
  const { feature, assistant, launch } = await featureAt(context, at);
  const project = await context.scans.get(launch);
  const inventory = await inventoryOf(context, assistant, launch, project);
  const map = await buildContextMap(assistant, launch, project, pacer);
  const otherReaders = otherReadersAmong(launch.disk, () =>
    loadOtherAssistants(context, { ...at, assistant: assistant.id }),
  );
  const advisor = await feature.costAdvisor?.({ inventory, search: searchOf(launch, project, pacer), otherReaders });
  return { inventory, ranking: new CostRanking(inventory, map, pacer, advisor, uses) };
}

async function countUses(context: Context, at: At): Promise<readonly Use[]> {
  if (!(await featureAt(context, at)).feature.countsUse) return [];
  const { usage } = await import('./claude-code/usage');
  return (await usage(context, at)).uses;
}

export async function rank(context: Context, params: At & { readonly most: number }): Promise<Costs> {
  return (await buildRanking(context, params, await countUses(context, params))).ranking.all(params.most);
}

/** The parts of a file, or the section whose heading is on `line`, from 1. None if the file never loads. */
export async function sections(context: Context, params: FileParams & { readonly line?: number }): Promise<Cost[]> {
  const { inventory, ranking } = await buildRanking(context, params);
  const file = await findInInventory(inventory, fileIn(inventory.launch, params.file));
  return file ? ranking.sectionsIn(file, params.line) : [];
}

/** Every section of a file, in order, with its proposals. None if the file never loads. */
export async function outline(context: Context, params: FileParams): Promise<SectionCost[]> {
  const { inventory, ranking } = await buildRanking(context, params);
  const file = await findInInventory(inventory, fileIn(inventory.launch, params.file));
  return file ? ranking.outline(file) : [];
}

/** One for each heading. Never waits for a scan. */
export async function lenses(context: Context, params: FileParams): Promise<Lens[]> {
  const file = await instructionIn(context, params);
  if (!file) return [];
  const occasion = occasionOf(file.when === 'launch' ? 'launch' : 'read', wordsOf(file.feature.assistant));
  const canReorganise = file.feature.canReorganise && file.source.scope !== 'managed';
  return sectionsOf(file).map((section): Lens => {
    const range = rangeIn(file.document, section.heading);
    if (!section.tokens) return { range, title: 'not sent' };
    const action = { command: 'reorganiseFile', argument: { file: params.file, line: section.line } };
    return { range, title: `${tokens(section.tokens)} ${occasion}`, action: canReorganise ? action : undefined };
  });
}
