// Why one instruction does, or does not, load for one file.
import { entryAt, entryNamed, pathMeantBy } from '../analysis/find-entry';
import { Refusal } from '../base/refusal';
import type { Plan } from '../model/plan';
import { type Entry, type Explanation, receivedIn } from '../model/stack';
import type { NearestPattern } from '../model/why';
import { PathNames } from '../workspace/path-names';
import type { Site } from '../workspace/site';
import { type Context, featureAt, launchAt } from './context';
import { list } from './instructions';
import { get, type StackAnswer, type StackParams } from './stack';
import type { Remedies } from './why-fixes';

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
  readonly fixes: readonly { readonly id: string; readonly pattern?: string; readonly title: string }[];
}

const judged = (entries: readonly Entry[], verdict: Judged['verdict']): Judged[] =>
  entries.map(({ path, name, why }) => ({ path, name, why, verdict }));

const entriesOf = (stack: StackAnswer): Judged[] => [
  ...judged(receivedIn(stack), 'loads'),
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

const unknownCause = ({ assistantName }: StackAnswer): Explanation => ({
  code: 'unknown',
  short: 'cause unknown',
  sentence: `it is not among the files that ${assistantName} gets or passes over here, and Memory Stack knows no cause`,
});

/** The cause of what holds the file, such as a plugin that does not load. */
function causeOfHolder(site: Site, stack: StackAnswer, path: string): Explanation | undefined {
  const { paths } = site.disk;
  const holders = [...stack.notLoaded, ...stack.undetermined].filter(({ path: own, folder = own }) => {
    return paths.isAbsolute(folder) && paths.contains(folder, path) && !paths.contains(folder, site.folder);
  });
  const holder = holders.sort((a, b) => b.path.length - a.path.length)[0];
  return holder && { ...holder.why, sentence: `it belongs to ${holder.name}, and ${holder.why.sentence}` };
}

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
  const cause =
    stack.failsToStart ??
    (await feature.explainUnlisted?.(launch, stack, path)) ??
    causeOfHolder(launch, stack, path) ??
    unknownCause(stack);
  const why = { place: { path, line: 1 }, ...cause };
  const isUndetermined = stack.undetermined.some((it) => it.why.code === cause.code);
  return { path, name: new PathNames(launch).path(path), why, verdict: isUndetermined ? 'undetermined' : 'not-loaded' };
}

async function remediesFor(context: Context, params: WhyParams, stack: StackAnswer, entry: Judged): Promise<Remedies> {
  if (entry.verdict !== 'not-loaded') return { fixes: [] };
  return (await import('./why-fixes')).findFixes(context, params, stack, entry.path);
}

function headlineOf({ name, verdict }: Judged, { file, shownPaths }: StackAnswer): string {
  const occasion = file ? `for ${shownPaths[file]}` : 'at launch';
  if (verdict === 'undetermined') return `${name} may or may not load ${occasion}`;
  return `${name} ${verdict === 'loads' ? 'loads' : 'does not load'} ${occasion}`;
}

export async function explain(context: Context, params: WhyParams): Promise<WhyAnswer> {
  const stack = await get(context, params);
  const entry = await judge(context, params, stack);
  const remedies = await remediesFor(context, params, stack, entry);
  const fixes = remedies.fixes.map(({ id, pattern, plan }) => ({ id, pattern, title: plan.title }));
  return { ...entry, file: stack.file, headline: headlineOf(entry, stack), nearest: remedies.nearest, fixes };
}

/** One of the answer's fixes, planned from the files as they are now. */
export async function fix(context: Context, params: WhyParams & { readonly fix: string }): Promise<Plan> {
  const stack = await get(context, params);
  const { fixes } = await remediesFor(context, params, stack, await judge(context, params, stack));
  const chosen = fixes.find(({ id }) => id === params.fix);
  if (!chosen) throw new Refusal('The files have changed in the meantime, and this fix no longer fits them.');
  return chosen.plan;
}
