// Judges many drafts in one trial, and gives each the verdict that it would get alone.
import type { Launch } from '../../../assistants/assistant';
import type { Engine } from '../../../assistants/engine';
import { sum } from '../../../base/collections';
import { asRefusal, type Refusal } from '../../../base/refusal';
import { findFrontMatter } from '../../../formats/front-matter';
import type { Draft, FileChange, Plan } from '../../../model/plan';
import { judgePlan } from '.';
import { identityOf, type Reach } from './reach';
import { type Comparison, type JudgeOptions, runTrial } from './trial';
import { assertApplicable, verdictOn } from './verdict';

export type Verdict = Plan | Refusal;

/** Whether it edits one file's front matter and nothing else, with an intent about that file alone. */
export function isSelfContained({ changes: [change, ...others], intent = {} }: Draft): boolean {
  if (others.length || typeof change?.before !== 'string' || typeof change.after !== 'string') return false;
  const { loads = [], stops = [], mayChange = [], follows } = intent;
  const arrivals = loads.flatMap(({ path, takenFrom = path, alongside = [] }) => [path, takenFrom, ...alongside]);
  if (follows || [...arrivals, ...stops, ...mayChange].some((path) => path !== change.path)) return false;
  const frontMatter = findFrontMatter(change.after);
  return !!frontMatter && change.before.endsWith(change.after.slice(frontMatter.bodyStart));
}

/** An import, as in `@../testing.md`, makes one file's loading depend on another's. */
function importEachOther({ disk }: Launch, changes: readonly FileChange[]): boolean {
  const imports = changes.flatMap(({ before }) => (typeof before === 'string' && before.match(/@(?:\\ |\S)+/g)) || []);
  const imported = imports.join('\n').replaceAll('\\ ', ' ');
  return changes.some(({ path }) => imported.includes(disk.paths.name(path)));
}

const addedAtLaunch = ({ before, after }: Comparison, identity: string): number =>
  (after.atLaunch.get(identity)?.tokens ?? 0) - (before.atLaunch.get(identity)?.tokens ?? 0);

const isListed = ({ stack, atLaunch }: Reach, identity: string): boolean =>
  stack.listed.some(({ path }) => path === atLaunch.get(identity)?.path);

/** Whether nothing differs but these files. Otherwise there is no telling which draft is the cause. */
function differsOnlyIn(comparison: Comparison, identities: readonly string[]): boolean {
  const { before, after, shifts, addedTokens } = comparison;
  const edited = new Set(identities);
  const rest = ({ complete, stack }: Reach): string => JSON.stringify([complete, stack.hooks, stack.failsToStart]);
  return (
    edited.size === identities.length &&
    // A skill's line in the list depends on the other skills, which compete with it for names and room.
    !identities.some((identity) => isListed(before, identity) || isListed(after, identity)) &&
    shifts.every(({ identity }) => edited.has(identity)) &&
    addedTokens === sum(identities, (identity) => addedAtLaunch(comparison, identity)) &&
    rest(before) === rest(after)
  );
}

/** The comparison as if only this file had been edited. */
const narrowedTo = (identity: string, comparison: Comparison): Comparison => ({
  ...comparison,
  shifts: comparison.shifts.filter((shift) => shift.identity === identity),
  addedTokens: addedAtLaunch(comparison, identity),
});

/** Undefined if one trial cannot stand for them all. */
async function judgeInOneTrial(
  engine: Engine,
  launch: Launch,
  drafts: readonly Draft[],
  options: JudgeOptions,
): Promise<Verdict[] | undefined> {
  const changes = drafts.flatMap((draft) => draft.changes);
  if (!drafts.every(isSelfContained) || importEachOther(launch, changes)) return undefined;
  const refusal = await assertApplicable(launch, changes).catch(asRefusal);
  if (refusal) return undefined;
  const identities = await Promise.all(changes.map(({ path }) => identityOf(launch.disk, path)));
  const trial = await runTrial(engine, launch, changes, {}, options);
  if (![trial.own, ...trial.others].every((comparison) => differsOnlyIn(comparison, identities))) return undefined;
  const verdicts: Verdict[] = [];
  for (const [index, draft] of drafts.entries()) {
    const narrowed = (comparison: Comparison): Comparison => narrowedTo(identities[index] ?? '', comparison);
    const share = { ...trial, own: narrowed(trial.own), others: trial.others.map(narrowed) };
    verdicts.push(await verdictOn(draft, share).catch(asRefusal));
  }
  return verdicts;
}

/** A verdict for each draft, in order. Where one trial will not do, each half gets its own. */
export async function judgeEach(
  engine: Engine,
  launch: Launch,
  drafts: readonly Draft[],
  options: JudgeOptions = {},
): Promise<Verdict[]> {
  if (drafts.length < 2)
    return Promise.all(drafts.map((draft) => judgePlan(engine, launch, draft, options).catch(asRefusal)));
  const half = Math.ceil(drafts.length / 2);
  return (
    (await judgeInOneTrial(engine, launch, drafts, options)) ?? [
      ...(await judgeEach(engine, launch, drafts.slice(0, half), options)),
      ...(await judgeEach(engine, launch, drafts.slice(half), options)),
    ]
  );
}
