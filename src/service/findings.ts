// One person's findings, as an editor shows them, and their fixes.
import { draftOffers, type Fix, type FixChoice } from '../analysis/findings/finding';
import { type FixableFinding, inspect, toShow } from '../analysis/findings/run-checks';
import type { Assistant, Inventory, Launch } from '../assistants/assistant';
import { findInInventory } from '../assistants/inventory';
import { memoize } from '../base/cache';
import { filterAsync } from '../base/collections';
import { Refusal } from '../base/refusal';
import { type Finding, plainFinding } from '../model/finding';
import type { Plan } from '../model/plan';
import { type CheckParams, checkRequest } from './check/request';
import { type Context, fileIn, type FileParams, launchAt } from './context';
import { inventoryOf } from './inventory';

export { first } from './check/first-findings';

export interface FixesParams extends CheckParams {
  readonly finding: Finding;
}

type PlanParams = FixesParams & { readonly fix: Pick<Fix, 'id'> };

export type { FixChoice };

// An inventory lasts only as long as the files stay the same. The light bulb asks again for what was just checked.
const resultOf = memoize<Inventory, { findings?: FixableFinding[] }>(() => ({}));

async function findingsOf(context: Context, params: CheckParams, files: string[] = []): Promise<FixableFinding[]> {
  const { assistant, launch } = await launchAt(context, { ...params, assistant: undefined });
  const project = params.quick ? undefined : await context.scans.unlessCancelled(launch);
  const request = await checkRequest(context, params, project, files);
  const inventory = await request.inventoryFor(assistant);
  return (resultOf(inventory).findings ??= toShow((await inspect(request)).findings));
}

/** An id is that of the fix's kind, with a number after it from the second of that kind on. */
function withDistinctIds(offered: readonly Fix[]): Fix[] {
  return offered.map((fix, index) => {
    const earlier = offered.slice(0, index).filter(({ id }) => id === fix.id).length;
    return earlier ? { ...fix, id: `${fix.id}-${earlier + 1}` } : fix;
  });
}

async function findAgain(context: Context, params: FixesParams): Promise<FixableFinding | undefined> {
  return (await findingsOf(context, params)).find(({ id }) => id === params.finding.id);
}

const draftFixes = async (finding: FixableFinding): Promise<Fix[]> =>
  withDistinctIds(await draftOffers(finding.fixes, () => finding.dismissals()));

export async function check(context: Context, params: CheckParams): Promise<{ findings: Finding[] }> {
  return { findings: (await findingsOf(context, params)).map(plainFinding) };
}

// The light bulb asks again at every move of the cursor, and each fix takes a trial.
const offerOf = memoize<FixableFinding, { choices?: FixChoice[] }>(() => ({}));

/** Those that mend it, then those that dismiss it. None that the judge would refuse. */
export async function fixes(context: Context, params: FixesParams): Promise<FixChoice[]> {
  const finding = await findAgain(context, params);
  if (!finding) return [];
  const { choicesAmong } = await import('./check/judge-fix');
  const at = { ...params, assistant: finding.assistant };
  return (offerOf(finding).choices ??= await choicesAmong(context, at, await draftFixes(finding)));
}

/** Planned from the files as they are now. */
export async function plan(context: Context, params: PlanParams): Promise<Plan> {
  const finding = await findAgain(context, params);
  const offered = finding ? await draftFixes(finding) : [];
  const fix = offered.find(({ id }) => id === params.fix.id);
  if (!fix) throw new Refusal('The file has changed in the meantime, and this fix no longer fits it.');
  const { judgeFix } = await import('./check/judge-fix');
  return judgeFix(context, { ...params, assistant: params.finding.assistant }, fix);
}

/** By its name or place, as a note, or as an import. It needs no scan. */
async function isMemoryFile(context: Context, assistant: Assistant, launch: Launch, path: string): Promise<boolean> {
  const { paths, assistantFiles } = launch.disk;
  const name = paths.withSlashes(paths.contains(launch.folder, path) ? paths.relative(launch.folder, path) : path);
  const isSetting = assistantFiles.isOwn(name) && !assistantFiles.isCopyOfProject(name) && /\.(mdc?|json)$/.test(name);
  if (isSetting || assistantFiles.isInstruction(name)) return true;
  const inventory = await inventoryOf(context, assistant, launch, undefined, [path]);
  const notes = paths.extension(path) === '.md' ? await inventory.notes?.() : [];
  const isNote = notes?.some((note) => paths.same(note.path, path));
  return isNote || !!(await findInInventory(inventory, path));
}

/** The findings of one file, under any of its names. Any but a memory file has none. */
export async function ofFile(context: Context, params: FileParams): Promise<Finding[]> {
  const { assistant, launch } = await launchAt(context, params);
  const { disk } = launch;
  const path = fileIn(launch, params.file);
  if (!(await isMemoryFile(context, assistant, launch, path))) return [];
  const { realPath } = await disk.locate(path);
  // A scan says nothing about a file outside the project, and one of a whole home folder would keep the assistant waiting.
  const quick = !disk.paths.contains(launch.folder, path) || disk.paths.contains(launch.folder, launch.home);
  const isOwn = async (it: Finding): Promise<boolean> =>
    disk.paths.same((await disk.locate(it.path)).realPath, realPath);
  return (await filterAsync(await findingsOf(context, { ...params, quick }, [path]), isOwn)).map(plainFinding);
}
