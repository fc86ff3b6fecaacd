// One person's findings, as an editor shows them, and their fixes.
import type { Fix } from '../analysis/findings/finding';
import { type FixableFinding, runChecks } from '../analysis/findings/run-checks';
import { type ClaudeInventory } from '../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { findInInventory } from '../assistants/inventory';
import { Refusal } from '../base/refusal';
import { type Finding, plainFinding } from '../model/finding';
import type { Plan } from '../model/plan';
import { type At, claudeAt, type Context, fileIn } from './context';
import { inventoryOf } from './inventory';

export interface CheckParams extends At {
  /** Leaves out the checks that need the project's files, and so needs no scan. */
  readonly quick?: boolean;
}

export interface FixesParams extends CheckParams {
  readonly finding: Finding;
}

export type FixChoice = Pick<Fix, 'id' | 'title'>;

// An inventory lasts only as long as the files stay the same. The light bulb asks again for what was just checked.
const results = new WeakMap<ClaudeInventory, FixableFinding[]>();

async function findingsOf(context: Context, params: CheckParams, files: string[] = []): Promise<FixableFinding[]> {
  const launch = await claudeAt(context, params);
  const project = params.quick ? undefined : await context.scans.unlessCancelled(launch);
  const inventory = await inventoryOf(context, launch, project, files);
  const findings = results.get(inventory) ?? (await runChecks(inventory, context.pacer, { project }));
  results.set(inventory, findings);
  return findings;
}

const identityOf = ({ code, path, start, message }: Finding): string =>
  [code, path, start.line, start.column, message].join('\0');

async function fixesOf(context: Context, params: FixesParams): Promise<Fix[]> {
  const wanted = identityOf(params.finding);
  const finding = (await findingsOf(context, params)).find((it) => identityOf(it) === wanted);
  if (!finding) return [];
  const offers = [async () => (await finding.fixes?.()) ?? [], () => finding.dismissals()];
  const fixes = await Promise.all(offers.map((offer) => offer().catch(noneIfRefused)));
  return fixes.flat();
}

/** A fix that cannot be planned is not offered. */
function noneIfRefused(error: unknown): Fix[] {
  if (error instanceof Refusal) return [];
  throw error;
}

export async function check(context: Context, params: CheckParams): Promise<{ findings: Finding[] }> {
  return { findings: (await findingsOf(context, params)).map(plainFinding) };
}

/** Those that mend it, then those that dismiss it. */
export async function fixes(context: Context, params: FixesParams): Promise<FixChoice[]> {
  return (await fixesOf(context, params)).map(({ id, title }) => ({ id, title }));
}

/** Planned from the files as they are now. */
export async function plan(context: Context, params: FixesParams & { readonly fix: FixChoice }): Promise<Plan> {
  const offered = await fixesOf(context, params);
  const fix = offered.find(({ id, title }) => id === params.fix.id && title === params.fix.title);
  if (!fix) throw new Refusal('The file has changed in the meantime, and this fix no longer fits it.');
  const { judgeFix } = await import('./check/judge-fix');
  return judgeFix(context, params, fix);
}

const MEMORY_FILE_NAME =
  /\/(claude|agents|memory)(\.\w+)?\.md$|\/\.claude\/([^/]+$|(rules?|skills|commands|agents|agent-memory[^/]*|output-styles)\/)/i;

/** By its name, as a note, or as an import. It needs no scan. */
async function isMemoryFile(context: Context, launch: ClaudeLaunch, path: string): Promise<boolean> {
  const { paths } = launch.disk;
  if (MEMORY_FILE_NAME.test(paths.withSlashes(path)) || paths.contains(launch.autoMemory.folder, path)) return true;
  return !!(await findInInventory(await inventoryOf(context, launch, undefined, [path]), path));
}

/** The findings of one file, under any of its names. Any but a memory file has none. */
export async function ofFile(context: Context, params: At & { readonly file: string }): Promise<Finding[]> {
  const launch = await claudeAt(context, params);
  const { disk } = launch;
  const path = fileIn(launch, params.file);
  if (!(await isMemoryFile(context, launch, path))) return [];
  const { realPath } = await disk.locate(path);
  // A scan says nothing about a file outside the project, and one of a whole home folder would keep Claude waiting.
  const quick = !disk.paths.contains(launch.folder, path) || disk.paths.contains(launch.folder, launch.home);
  const own: Finding[] = [];
  for (const finding of await findingsOf(context, { ...params, quick }, [path])) {
    if (disk.paths.same((await disk.locate(finding.path)).realPath, realPath)) own.push(plainFinding(finding));
  }
  return own;
}
