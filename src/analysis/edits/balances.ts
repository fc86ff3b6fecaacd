// What a change does to the launch of each assistant.
import type { Assistant, Launch } from '../../assistants/assistant';
import type { Engine } from '../../assistants/engine';
import { sum } from '../../base/collections';
import { tokens } from '../../base/display';
import { parsePassages, type Passage } from '../../formats/passages';
import { estimateTokens } from '../../formats/tokens';
import type { Balance } from '../../model/home';
import type { Draft } from '../../model/plan';
import { contextOf, type Loaded, totalTokens } from '../../model/stack';
import { comparePassages } from '../passages';
import { plannedEngine } from './judge/engines';

/** The line break keeps a `---` at the top from being taken for front matter. */
const passagesIn = (texts: readonly string[]): Passage[] => texts.flatMap((text) => parsePassages(`\n${text}`) ?? []);

/** A passage that is reworded, as when a link in it is corrected, is not lost. */
function countLostTokens(before: readonly string[], after: readonly string[]): number {
  const reachable = passagesIn(after);
  const kept = new Set(reachable.map(({ text }) => text));
  const { lost } = comparePassages(passagesIn(before), reachable);
  return sum(lost, ({ text }) => (kept.has(text) ? 0 : estimateTokens(text)));
}

async function loadedAtLaunch(engine: Engine, assistant: Assistant, { givenFolder }: Launch): Promise<Loaded[]> {
  return contextOf(await assistant.stack(await engine.launch(assistant, givenFolder), {}));
}

export interface Balances {
  readonly balances: readonly Balance[];
  /** The losses that the judge does not see: of an assistant that the project has files for, and that is not in use here. */
  readonly sideEffects: readonly string[];
}

/** `own` is the assistant whose files are written, and it can come to all of them. The others can read only the pages. */
export async function measureBalances(engine: Engine, own: Assistant, launch: Launch, draft: Draft): Promise<Balances> {
  const planned = await plannedEngine(engine, draft.changes, new Set());
  const textOf = ({ text }: Loaded): string => text;
  const balances: Balance[] = [];
  const sideEffects: string[] = [];
  for (const known of engine.assistants.known) {
    const assistant = await known.load();
    const before = await loadedAtLaunch(engine, assistant, launch);
    const after = await loadedAtLaunch(planned, assistant, launch);
    const readable = draft.changes
      .filter(({ path }) => known.id === own.id || draft.intent?.pages?.includes(path))
      .flatMap((change) => (typeof change.after === 'string' ? [change.after] : []));
    const lostTokens = countLostTokens(before.map(textOf), [...after.map(textOf), ...readable]);
    const [tokensBefore, tokensAfter] = [totalTokens(before), totalTokens(after)];
    const isInUse = await known.isInUse(launch);
    if (isInUse || tokensBefore !== tokensAfter)
      balances.push({ assistantName: known.name, tokensBefore, tokensAfter, lostTokens });
    if (!isInUse && lostTokens)
      sideEffects.push(`Whoever uses ${known.name} would lose ${tokens(lostTokens)} of this text.`);
  }
  return { balances, sideEffects };
}
