// Edit Memory: the files that there are to write in, and making one ready.
import { create } from '../../../analysis/edits/file-changes';
import { judgePlan } from '../../../analysis/edits/judge';
import { shortName } from '../../../analysis/edits/short-name';
import type { Assistant, Launch } from '../../../assistants/assistant';
import { describeSource } from '../../../assistants/claude-code/describe';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { CLAUDE_SCOPES, locateClaudeFile } from '../../../assistants/claude-code/main-files';
import { loadStores, type MemoryStore } from '../../../assistants/claude-code/memory/store';
import { Wording } from '../../../assistants/claude-code/wording';
import { flatMapAsync, uniqueBy } from '../../../base/collections';
import { countLines } from '../../../base/text';
import { planClaudeFile } from '../../../features/claude-code/edits/claude-files';
import { extendIndex } from '../../../features/claude-code/notes/notes';
import { DOCUMENT } from '../../../formats/document-reader';
import type { Draft, Plan } from '../../../model/plan';
import type { Entry, Place } from '../../../model/stack';
import { type At, type Context, launchAt, type PathParams } from '../../context';
import { judgeOptions } from '../../judge-options';
import { claudeInventory } from '../launch';

export interface MainFileChoice extends Pick<Entry, 'path' | 'scope'> {
  readonly shownPath: string;
  readonly exists: boolean;
}

export type OtherFileChoice = Pick<Entry, 'path' | 'name' | 'scope' | 'kind'>;

export interface StoreChoice {
  readonly agent?: string;
  readonly indexPath: string;
  readonly hasIndex: boolean;
  readonly notes: readonly { readonly path: string; readonly relative: string; readonly description?: string }[];
}

export interface MemoryFiles {
  readonly main: readonly MainFileChoice[];
  readonly others: readonly OtherFileChoice[];
  readonly stores: readonly StoreChoice[];
}

const asClaude = (assistant: Assistant, launch: Launch): ClaudeLaunch | undefined =>
  assistant.id === 'claude' ? (launch as ClaudeLaunch) : undefined;

export async function mainFiles(context: Context, at: At): Promise<MainFileChoice[]> {
  const { assistant, launch } = await launchAt(context, at);
  return flatMapAsync(await assistant.mainFiles(launch), async ({ path, scope }) => [
    { path, scope, shownPath: shortName(launch, path), exists: await launch.disk.exists(path) },
  ]);
}

async function nestedEntries(context: Context, launch: ClaudeLaunch): Promise<Omit<Entry, 'why'>[]> {
  const { instructions } = await claudeInventory(context, launch, context.scans.finished(launch));
  const wording = new Wording(launch);
  return instructions.map((instruction) => describeSource(wording, instruction));
}

const storeChoice = ({ agent, indexPath, index, notes }: MemoryStore): StoreChoice => ({
  agent: agent?.name,
  indexPath,
  hasIndex: !!index,
  notes: notes.map(({ path, relative, description }) => ({ path, relative, description })),
});

/** It does not wait for a scan. */
export async function memoryFiles(context: Context, at: At): Promise<MemoryFiles> {
  const { assistant, launch } = await launchAt(context, at);
  const claude = asClaude(assistant, launch);
  const main = await mainFiles(context, at);
  const { loaded, listed, notLoaded } = await assistant.stack(launch, {});
  const entries = [...loaded, ...(claude ? await nestedEntries(context, claude) : []), ...notLoaded, ...listed];
  const others = uniqueBy(entries, ({ path }) => path)
    .filter(({ isFile, kind, scope }) => isFile && kind !== 'index' && kind !== 'setting' && scope !== 'managed')
    .filter(({ path }) => !main.some((it) => it.path === path))
    .map(({ path, name, scope, kind }) => ({ path, name, scope, kind }));
  return { main, others, stores: claude ? (await loadStores(claude)).map(storeChoice) : [] };
}

/** Undefined if the file is ready as it is. */
async function claudeDraft(context: Context, launch: ClaudeLaunch, at: At, path: string): Promise<Draft | undefined> {
  const { disk } = launch;
  // A blank CLAUDE file switches nothing off until something is typed in it.
  const isBlank = !(await disk.read(path, DOCUMENT)).value?.text;
  for (const scope of isBlank ? CLAUDE_SCOPES : []) {
    if ((await locateClaudeFile(launch, scope)) === path)
      return planClaudeFile(context.engine, launch, scope, judgeOptions(context, launch, at));
  }
  const store = (await loadStores(launch)).find(({ indexPath }) => indexPath === path);
  if (!store || (await disk.exists(path))) return undefined;
  const index = await extendIndex(disk, store, (text) => text);
  return { ...index, title: 'Create MEMORY.md', intent: { mayChange: [path] } };
}

async function blankDraft({ disk }: Launch, path: string): Promise<Draft | undefined> {
  if (await disk.exists(path)) return undefined;
  return { title: `Create ${disk.paths.name(path)}`, changes: [await create(disk, path, '')] };
}

/** Typing at the very top of a file that starts with an import would break it. */
async function placeToType({ disk }: Launch, path: string): Promise<Place | undefined> {
  const source = (await disk.read(path, DOCUMENT)).value?.source ?? '';
  return /^\uFEFF?@/.test(source) ? { path, line: countLines(source) } : undefined;
}

/** For a file of `memoryFiles`. There is a plan if it has to be created, or to get imports, before it is written in. */
export async function prepare(context: Context, params: PathParams): Promise<{ plan?: Plan; place?: Place }> {
  const { path } = params;
  const { assistant, launch } = await launchAt(context, params);
  const claude = asClaude(assistant, launch);
  const draft = claude ? await claudeDraft(context, claude, params, path) : await blankDraft(launch, path);
  if (!draft?.changes.length) return { place: await placeToType(launch, path) };
  const options = { ...judgeOptions(context, launch, params), assistant };
  return { plan: await judgePlan(context.engine, launch, draft, options) };
}
