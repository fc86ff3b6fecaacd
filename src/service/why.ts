// Why one instruction does, or does not, load for one file.
import { entryAt, entryNamed, pathMeantBy } from '../analysis/find-entry';
import { type NearestPattern, type ScopeMiss, scopeMissOf } from '../features/claude-code/why/scope-miss';
import { storeHolding } from '../assistants/claude-code/memory/store';
import { Refusal } from '../base/refusal';
import type { Plan } from '../model/plan';
import { contextOf, type Entry, type Explanation } from '../model/stack';
import { PathNames } from '../workspace/path-names';
import { claudeAt, type Context, launchAt } from './context';
import { list } from './instructions';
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
async function entriesElsewhere(context: Context, params: WhyParams, stack: StackAnswer): Promise<Judged[]> {
  if (stack.assistant !== 'claude') return [];
  const { entries } = await list(context, params);
  return entries.map(({ path, name, why, when }) => {
    const verdict = when === 'undetermined' ? when : 'not-loaded';
    if (when !== 'folder' && when !== 'pattern') return { path, name, why, verdict };
    const sentence = `it belongs to another folder, and ${why.sentence}`;
    return { path, name, verdict, why: { ...why, code: 'other-folder', short: 'other folder', sentence } };
  });
}

/** For a file that is no entry of any stack. */
async function causeWithoutEntry(
  context: Context,
  params: WhyParams,
  stack: StackAnswer,
  path: string,
): Promise<Explanation> {
  const { paths } = context.engine.disk;
  const onDemand = (what: string): Explanation => ({
    code: 'on-demand',
    short: 'on demand',
    sentence: `${what}, which Claude opens only when it wants to`,
  });
  const skill = [...stack.listed, ...stack.notLoaded].find(
    (it) => it.kind === 'skill' && paths.name(it.path) === 'SKILL.md' && paths.contains(paths.parent(it.path), path),
  );
  if (skill) return onDemand(`it is a file of the skill ${skill.name}`);
  if (stack.assistant === 'claude' && (await storeHolding(await claudeAt(context, params), path)))
    return onDemand('it is a note');
  return {
    code: 'not-looked-for',
    short: 'never read',
    sentence: `${stack.assistantName} does not look for it from this launch folder, and no file that loads brings it in`,
  };
}

async function judge(context: Context, params: WhyParams, stack: StackAnswer): Promise<Judged> {
  const { launch } = await launchAt(context, params);
  const { instruction } = params;
  const path = pathMeantBy(launch, instruction);
  const isFile = (await launch.disk.locate(path)).kind === 'file';
  const findIn = async (entries: readonly Judged[]): Promise<Judged | undefined> =>
    (await entryAt(launch, entries, path)) ?? (isFile ? undefined : entryNamed(launch, entries, instruction));
  const entry = (await findIn(entriesOf(stack))) ?? (await findIn(await entriesElsewhere(context, params, stack)));
  if (entry) return entry;
  if (!isFile) throw new Refusal(`There is no file or instruction "${instruction}".`);
  const why = { ...(await causeWithoutEntry(context, params, stack, path)), place: { path, line: 1 } };
  return { path, name: new PathNames(launch).path(path), why, verdict: 'not-loaded' };
}

async function missOf(
  context: Context,
  params: WhyParams,
  { assistant, file }: StackAnswer,
  entry: Judged,
): Promise<ScopeMiss> {
  if (assistant !== 'claude' || !file || entry.verdict !== 'not-loaded') return { drafts: [] };
  return scopeMissOf(await claudeAt(context, params), file, entry.path);
}

function headlineOf({ name, verdict }: Judged, { file, shownPaths }: StackAnswer): string {
  const occasion = file ? `for ${shownPaths[file]}` : 'at launch';
  if (verdict === 'undetermined') return `${name} may or may not load ${occasion}`;
  return `${name} ${verdict === 'loads' ? 'loads' : 'does not load'} ${occasion}`;
}

export async function explain(context: Context, params: WhyParams): Promise<WhyAnswer> {
  const stack = await get(context, params);
  const entry = await judge(context, params, stack);
  const { nearest, drafts } = await missOf(context, params, stack, entry);
  const fixes = drafts.map(({ pattern, title }) => ({ pattern, title }));
  return { ...entry, file: stack.file, headline: headlineOf(entry, stack), nearest, fixes };
}

/** One of the answer's fixes, planned from the files as they are now. */
export async function widen(context: Context, params: WhyParams & { readonly pattern: string }): Promise<Plan> {
  const stack = await get(context, params);
  const { drafts } = await missOf(context, params, stack, await judge(context, params, stack));
  const draft = drafts.find(({ pattern }) => pattern === params.pattern);
  if (!draft) throw new Refusal('The rule has changed in the meantime, and this fix no longer fits it.');
  const launch = await claudeAt(context, params);
  const { judgePlan } = await import('../analysis/edits/judge');
  const project = await context.scans.get(launch);
  return judgePlan(context.engine, launch, draft, { project, addedFolders: params.addedFolders, pacer: context.pacer });
}
