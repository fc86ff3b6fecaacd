// Why one instruction does, or does not, load for one file.
import { entryAt, entryNamed, pathMeantBy } from '../analysis/find-entry';
import { Refusal } from '../base/refusal';
import type { Plan } from '../model/plan';
import { contextOf, type Entry, type Explanation } from '../model/stack';
import type { NearestPattern, PatternMiss } from '../model/why';
import { PathNames } from '../workspace/path-names';
import { type Context, featureAt, launchAt } from './context';
import { list } from './instructions';
import { judgeOptions } from './judge-options';
import { get, type StackAnswer, type StackParams } from './stack';

export interface WhyParams extends StackParams {
  /** Its path, or a short name that only it has. */
  readonly instruction: string;
}

interface Judged extends Pick<Entry, 'path' | 'name' | 'why'> {
  readonly verdict: 'loads' | 'not-loaded' | 'undetermined';
}

export interface WhyAnswer extends Judged {
  readonly file?: string;
  /** The verdict as a sentence, without its reason. */
  readonly headline: string;
  readonly nearest?: NearestPattern;
  readonly fixes: readonly { readonly pattern: string; readonly title: string }[];
}

const judged = (entries: readonly Entry[], verdict: Judged['verdict']): Judged[] =>
  entries.map(({ path, name, why }) => ({ path, name, why, verdict }));

const entriesOf = (stack: StackAnswer): Judged[] => [
  ...judged(contextOf(stack), 'loads'),
  ...judged(stack.undetermined, 'undetermined'),
  ...judged(stack.notLoaded, 'not-loaded'),
];

/** The instructions of other folders, which a file's stack does not list. */
async function entriesElsewhere(context: Context, params: WhyParams): Promise<Judged[]> {
  // With an assistant that loads nothing on a read, they belong to other launches.
  if ((await launchAt(context, params)).assistant.launchesBelow) return [];
  const { entries } = await list(context, params);
  return entries.map(({ path, name, why, when }) => {
    const verdict = when === 'undetermined' ? when : 'not-loaded';
    if (when !== 'folder' && when !== 'pattern') return { path, name, why, verdict };
    const sentence = `it belongs to another folder, and ${why.sentence}`;
    return { path, name, verdict, why: { ...why, code: 'other-folder', short: 'other folder', sentence } };
  });
}

const notLookedFor = ({ assistantName }: StackAnswer): Explanation => ({
  code: 'not-looked-for',
  short: 'never read',
  sentence: `${assistantName} does not look for it from this launch folder, and no file that loads brings it in`,
});

async function judge(context: Context, params: WhyParams, stack: StackAnswer): Promise<Judged> {
  const { feature, launch } = await featureAt(context, params);
  const { instruction } = params;
  const path = pathMeantBy(launch, instruction);
  const isFile = (await launch.disk.locate(path)).kind === 'file';
  const findIn = async (entries: readonly Judged[]): Promise<Judged | undefined> =>
    (await entryAt(launch, entries, path)) ?? (isFile ? undefined : entryNamed(launch, entries, instruction));
  const entry = (await findIn(entriesOf(stack))) ?? (await findIn(await entriesElsewhere(context, params)));
  if (entry) return entry;
  if (!isFile) throw new Refusal(`There is no file or instruction "${instruction}".`);
  const cause = (await feature.explainUnlisted?.(launch, stack, path)) ?? notLookedFor(stack);
  const why = { ...cause, place: { path, line: 1 } };
  return { path, name: new PathNames(launch).path(path), why, verdict: 'not-loaded' };
}

async function explainMiss(
  context: Context,
  params: WhyParams,
  { file }: StackAnswer,
  entry: Judged,
): Promise<PatternMiss> {
  const { feature, launch } = await featureAt(context, params);
  if (!feature.explainMiss || !file || entry.verdict !== 'not-loaded') return { drafts: [] };
  return feature.explainMiss(launch, file, entry.path);
}

function headlineOf({ name, verdict }: Judged, { file, shownPaths }: StackAnswer): string {
  const occasion = file ? `for ${shownPaths[file]}` : 'at launch';
  if (verdict === 'undetermined') return `${name} may or may not load ${occasion}`;
  return `${name} ${verdict === 'loads' ? 'loads' : 'does not load'} ${occasion}`;
}

export async function explain(context: Context, params: WhyParams): Promise<WhyAnswer> {
  const stack = await get(context, params);
  const entry = await judge(context, params, stack);
  const { nearest, drafts } = await explainMiss(context, params, stack, entry);
  const fixes = drafts.map(({ pattern, title }) => ({ pattern, title }));
  return { ...entry, file: stack.file, headline: headlineOf(entry, stack), nearest, fixes };
}

/** One of the answer's fixes, planned from the files as they are now. */
export async function widen(context: Context, params: WhyParams & { readonly pattern: string }): Promise<Plan> {
  const stack = await get(context, params);
  const { drafts } = await explainMiss(context, params, stack, await judge(context, params, stack));
  const draft = drafts.find(({ pattern }) => pattern === params.pattern);
  if (!draft) throw new Refusal('The rule has changed in the meantime, and this fix no longer fits it.');
  const { launch } = await launchAt(context, params);
  const { judgePlan } = await import('../analysis/edits/judge');
  return judgePlan(context.engine, launch, draft, judgeOptions(context, launch, params));
}
