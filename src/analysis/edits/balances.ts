// What a change does to each assistant: to its launch, and to the text that it can come to.
import type { Assistant, Launch } from '../../assistants/assistant';
import type { Engine } from '../../assistants/engine';
import { sum } from '../../base/collections';
import { tokens } from '../../base/display';
import type { Pacer } from '../../base/pacer';
import { parseSentPassages, type Passage } from '../../formats/passages';
import { estimateTokens } from '../../formats/tokens';
import type { Balance } from '../../model/home';
import type { Draft } from '../../model/plan';
import { contextOf, totalTokens } from '../../model/stack';
import type { Project } from '../../workspace/scan';
import { comparePassages } from '../passages';
import { findReachedFiles, isSent, type ReachedFile } from '../text-diff/reached-files';
import { plannedEngine } from './judge/engines';
import { identityOf } from './judge/reach';
import { shortName } from './short-name';

const passagesIn = (texts: readonly string[]): Passage[] => texts.flatMap((text) => parseSentPassages(text) ?? []);

/** A passage that is reworded, as when a link in it is corrected, is not lost. */
function countLostTokens(before: readonly string[], after: readonly string[]): number {
  const reachable = passagesIn(after);
  const kept = new Set(reachable.map(({ text }) => text));
  const { lost } = comparePassages(passagesIn(before), reachable);
  return sum(lost, ({ text }) => (kept.has(text) ? 0 : estimateTokens(text)));
}

interface Side {
  readonly launchTokens: number;
  /** What it is sent at a launch, here or further down, and those of the changed files that such a text points to. */
  readonly files: readonly ReachedFile[];
}

interface Weighing {
  readonly launch: Launch;
  readonly project: Project;
  readonly draft: Draft;
  readonly pacer: Pacer;
}

async function measureSide(engine: Engine, assistant: Assistant, weighing: Weighing): Promise<Side> {
  const { project, draft, pacer } = weighing;
  const launch = await engine.launch(assistant, weighing.launch.givenFolder);
  const below = await assistant.launchesBelow?.(launch, project, (folder) => engine.launch(assistant, folder));
  const stack = await assistant.stack(launch, {});
  const stacksBelow = await Promise.all((below ?? []).map((it) => assistant.stack(it, {})));
  const reached = await findReachedFiles({ launch, stack, stacksBelow, reads: [] }, pacer);
  const changed = await Promise.all(draft.changes.map(({ path }) => identityOf(launch.disk, path)));
  return {
    launchTokens: totalTokens(contextOf(stack)),
    files: [...reached]
      .filter(([identity, file]) => isSent(file) || changed.includes(identity))
      .map(([, file]) => file),
  };
}

function lossText(launch: Launch, assistantName: string, { files }: Side, lostTokens: number): string {
  const [pointer] = files.flatMap(({ loads }) => (loads.when === 'demand' ? [loads.namedIn] : []));
  const way = pointer ? `, which ${shortName(launch, pointer)} points to` : '';
  return `Whoever uses ${assistantName} would lose ${tokens(lostTokens)} of this text${way}.`;
}

export interface Balances {
  readonly balances: readonly Balance[];
  /** The losses that the judge does not see: of an assistant that is not in use here, or that is only pointed to the text. */
  readonly sideEffects: readonly string[];
}

/** `own` is the assistant whose files are written, so it can come to all of them. */
export async function measureBalances(engine: Engine, own: Assistant, weighing: Weighing): Promise<Balances> {
  const { changes } = weighing.draft;
  const planned = await plannedEngine(engine, changes, new Set());
  const written = changes.flatMap(({ after }) => (typeof after === 'string' ? [after] : []));
  const textsOf = ({ files }: Side): string[] => files.map(({ text }) => text);
  const balances: Balance[] = [];
  const sideEffects: string[] = [];
  for (const known of await engine.assistants.findPossible(weighing.launch)) {
    const isOwn = known.id === own.id;
    const before = await measureSide(engine, await known.load(), weighing);
    const after = await measureSide(planned, await known.load(), weighing);
    const lostTokens = countLostTokens(textsOf(before), [...textsOf(after), ...(isOwn ? written : [])]);
    const [tokensBefore, tokensAfter] = [before.launchTokens, after.launchTokens];
    const isInUse = await known.isInUse(weighing.launch);
    if (isInUse || lostTokens || tokensBefore !== tokensAfter)
      balances.push({ assistantName: known.name, tokensBefore, tokensAfter, lostTokens });
    const isJudged = isOwn || (isInUse && before.files.every(isSent));
    if (lostTokens && !isJudged) sideEffects.push(lossText(weighing.launch, known.name, before, lostTokens));
  }
  return { balances, sideEffects };
}
