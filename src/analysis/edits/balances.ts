// What a change does to the launch of each assistant in use.
import type { AddedText, Assistant, Launch } from '../../assistants/assistant';
import type { Engine } from '../../assistants/engine';
import { sum, uniqueBy } from '../../base/collections';
import { parsePassages } from '../../formats/passages';
import { estimateTokens } from '../../formats/tokens';
import type { Balance } from '../../model/home';
import type { FileChange } from '../../model/plan';
import { contextOf, totalTokens } from '../../model/stack';
import { comparePassages } from '../passages';
import { plannedEngine } from './judge/engines';

type Texts = Parameters<typeof comparePassages>[0];

/** The line break keeps a `---` at the top from being taken for front matter. */
const passagesIn = (texts: readonly string[]): Texts => texts.flatMap((text) => parsePassages(`\n${text}`) ?? []);

/** A passage that is reworded, as when a link in it is corrected, is not lost. */
function lostTokens(before: readonly string[], after: readonly string[]): number {
  const reachable = passagesIn(after);
  const kept = new Set(reachable.map(({ text }) => text));
  const { lost } = comparePassages(passagesIn(before), reachable);
  return sum(lost, ({ text }) => (kept.has(text) ? 0 : estimateTokens(text)));
}

/** `own` is the assistant whose files are written, and it can come to all of them. The others can read the `pages`. */
export async function measureBalances(
  engine: Engine,
  own: Assistant,
  launch: Launch,
  changes: readonly FileChange[],
  pages: readonly string[],
): Promise<Balance[]> {
  const planned = await plannedEngine(engine, changes, new Set());
  const balances: Balance[] = [];
  for (const assistant of uniqueBy([own, ...(await engine.assistants.loadInUse(launch))], ({ id }) => id)) {
    const atLaunch = async (machine: Engine) =>
      contextOf(await assistant.stack(await machine.launch(assistant, launch.givenFolder), {}));
    const textOf = ({ text }: AddedText): string => text;
    const before = await atLaunch(engine);
    const after = await atLaunch(planned);
    const readable = changes
      .filter(({ path }) => assistant === own || pages.includes(path))
      .flatMap((change) => (typeof change.after === 'string' ? [change.after] : []));
    balances.push({
      assistantName: assistant.name,
      tokensBefore: totalTokens(before),
      tokensAfter: totalTokens(after),
      lostTokens: lostTokens(before.map(textOf), [...after.map(textOf), ...readable]),
    });
  }
  return balances;
}
