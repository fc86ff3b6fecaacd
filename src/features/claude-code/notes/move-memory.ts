// Moves a project's auto memory to a folder that the person syncs, or merges it with what is there.
import { contentOf, isLink, remove, textOf } from '../../../analysis/edits/file-changes';
import { setKey } from '../../../analysis/edits/json-edits';
import { shortName } from '../../../analysis/edits/short-name';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { chosenFolder } from '../../../assistants/claude-code/memory/auto-memory';
import { loadStore, type MemoryStore } from '../../../assistants/claude-code/memory/store';
import { INDEX_NAME } from '../../../assistants/claude-code/names';
import { topSetting } from '../../../assistants/claude-code/settings/layers';
import { flatMapAsync } from '../../../base/collections';
import { count } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { findFrontMatter } from '../../../formats/front-matter';
import { parsePassages } from '../../../formats/passages';
import {
  type Draft,
  type DraftPart,
  extended,
  type FileChange,
  type Intent,
  sameContent,
  type Stretch,
} from '../../../model/plan';
import { type FoundFile, walkFolder } from '../../../workspace/folder-walk';
import { findGitRoots } from '../../../workspace/git/roots';
import { sharingOf } from '../../../workspace/git/sharing';
import { PathNames } from '../../../workspace/path-names';
import { editLayer, layerOf } from '../edits/settings';
import { mergeIndexes } from './index-merge';
import { copyNotes, findPlace, type Merging } from './merge-stores';
import { extendIndex } from './notes';
import { KEPT_NAME, readRecord, RECOVERED_NAME, withEntries } from './record';

const SETTING = 'autoMemoryDirectory';

/** Claude will write notes of any name there. A worktree's main checkout is the project's too. */
async function wouldGitShare(launch: ClaudeLaunch, folder: string): Promise<boolean> {
  const { disk, git } = launch;
  if (!git) return false;
  for (const roots of [git, await findGitRoots(disk, git.main, git.port)]) {
    for (const name of [INDEX_NAME, 'any note.md']) {
      if ((await sharingOf({ ...launch, git: roots }, disk.paths.child(folder, name))) !== 'private') return true;
    }
  }
  return false;
}

/** `written` is the value for the setting. */
async function assertSuitable(launch: ClaudeLaunch, folder: string, written: string): Promise<void> {
  const { disk, autoMemory, projectRoot, configDir, layers } = launch;
  const { paths } = disk;
  const refusal = (problem: string): Refusal => new Refusal(`${written} ${problem}`);
  const setting = topSetting(layers, SETTING);
  if (setting?.layer.scope === 'managed') throw new Refusal(`Managed settings decide ${SETTING}, and yours cannot.`);
  if (!chosenFolder(launch, written)) throw refusal('is no folder that Claude Code takes for its memory.');
  const { kind, realPath } = await disk.locate(folder);
  if (kind !== 'folder' && kind !== 'missing') throw refusal('is not a folder.');
  if (await wouldGitShare(launch, realPath))
    throw refusal("would be shared through the project's git. Choose a folder outside it, or one that it ignores.");
  if (paths.same(folder, autoMemory.folder)) throw refusal('is the memory folder already.');
  const present = (await disk.locate(autoMemory.folder)).realPath;
  if (paths.same(present, realPath)) return;
  if (paths.contains(present, realPath) || [present, projectRoot, configDir].some((it) => paths.contains(realPath, it)))
    throw refusal("overlaps the project or Claude's own files. Choose a folder for these notes alone.");
}

/** A file that is no note, such as a picture. A name that another file has taken gets a suffix. */
async function copyOtherFile(merging: Merging, file: string): Promise<FileChange[]> {
  const { disk, from, into } = merging;
  const relative = disk.paths.relative(from.folder, file);
  if (relative === KEPT_NAME || relative === RECOVERED_NAME) {
    const { entries } = await readRecord(disk, from.folder, relative);
    const record = await readRecord(disk, into.folder, relative);
    return [withEntries(record, [...entries, ...record.entries])];
  }
  const path = await findPlace(merging, file);
  if (await disk.exists(path)) return [];
  return [{ path, after: await contentOf(disk, file), mode: (await disk.locate(file)).mode }];
}

/** The passages of the old index that the other one has too, so that one copy of each goes. */
function entriesInBoth(from: MemoryStore, into: MemoryStore): Stretch[] {
  const present = new Set(parsePassages(into.index?.document.source ?? '')?.map(({ text }) => text));
  return (parsePassages(from.index?.document.source ?? '') ?? [])
    .filter(({ text }) => present.has(text))
    .map(({ start, end }) => ({ path: from.indexPath, span: { start, end } }));
}

/** The first machine's index arrives byte for byte. */
async function planIndex({ disk, from, into }: Merging, index: string): Promise<DraftPart> {
  if (!from.index && !from.notes.length) return {};
  if (into.index || into.notes.length) return extendIndex(disk, into, (ours) => mergeIndexes(ours, index));
  return { changes: from.index ? [{ path: into.indexPath, after: index }] : [] };
}

/** Why the old files have to stay, if they do. */
async function findReasonToCopy(launch: ClaudeLaunch): Promise<string | undefined> {
  const { disk, autoMemory, layers } = launch;
  const isChosen = typeof autoMemory.derivedFrom !== 'string';
  if (isChosen && topSetting(layers, SETTING)?.layer.scope !== 'local') return 'other projects may use it';
  if (await isLink(disk, autoMemory.folder)) return 'it is a link, and other projects may use it';
  return disk.paths.platform === 'win32' ? 'on Windows a launch in a subfolder or worktree still uses it' : undefined;
}

/** A merge takes the entries of an index, and not its front matter. */
function hasOwnFrontMatter(from: MemoryStore, merged: string): boolean {
  const source = from.index?.document.source ?? '';
  const span = findFrontMatter(source)?.span;
  return !!span && !merged.includes(source.slice(span.start, span.end));
}

/** `merged` is the index in the new folder. */
async function planDeparture(
  launch: ClaudeLaunch,
  from: MemoryStore,
  files: readonly FoundFile[],
  merged: string,
): Promise<DraftPart> {
  const reason = files.length ? await findReasonToCopy(launch) : undefined;
  if (reason) return { remarks: [`The old folder stays as it is, since ${reason}.`] };
  const keepsIndex = hasOwnFrontMatter(from, merged);
  const leaving = files.filter(({ path }) => !keepsIndex || path !== from.indexPath);
  return {
    changes: await Promise.all(leaving.map(({ path }) => remove(launch.disk, path))),
    remarks: keepsIndex ? ['The old MEMORY.md stays, since its front matter was not merged.'] : [],
  };
}

async function planTransfer(launch: ClaudeLaunch, from: MemoryStore, into: MemoryStore): Promise<Partial<Draft>> {
  const { disk } = launch;
  const { files, gaps } = await walkFolder(disk, from.folder, { takesFile: () => true });
  if (gaps[0]) throw new Refusal(`Not all of ${gaps[0].folder} can be moved: ${gaps[0].reason}.`);
  // The old note is removed, so only an exact copy may stand in for it.
  const merging = { disk, from, into, isSame: sameContent };
  const { destinations, copies, theirs, remarks } = await copyNotes(merging);
  const index = await planIndex(merging, theirs);
  const known = new Set([from.indexPath, ...from.notes.map(({ path }) => path)]);
  const others = await flatMapAsync(files, ({ path }) => (known.has(path) ? [] : copyOtherFile(merging, path)));
  const merged = index.changes?.[0]?.after ?? (await textOf(disk, into.indexPath));
  const departure = await planDeparture(launch, from, files, typeof merged === 'string' ? merged : '');
  const copied = new Set(copies.map(({ path }) => path));
  const alreadyThere = [...destinations].filter(([, { path }]) => !copied.has(path)).map(([{ path }]) => ({ path }));
  const intent: Intent = {
    drops: [...alreadyThere, ...entriesInBoth(from, into)],
    // Links follow a note that got another name, and entries come under the other index's title.
    rewords: [...known].map((path) => ({ path })),
    refiles: [{ path: from.indexPath }],
  };
  return extended({ changes: copies, remarks, intent }, index, { changes: others }, departure);
}

export async function planMoveMemory(launch: ClaudeLaunch, given: string): Promise<Draft> {
  const { disk, autoMemory } = launch;
  const folder = disk.paths.resolve(launch.folder, given);
  const written = new PathNames(launch).absolute(folder);
  await assertSuitable(launch, folder, written);
  const [from, into] = [await loadStore(disk, autoMemory.folder), await loadStore(disk, folder)];
  const isLinked = disk.paths.same((await disk.locate(from.folder)).realPath, (await disk.locate(folder)).realPath);
  const transfer = isLinked ? {} : await planTransfer(launch, from, into);
  const layer = layerOf(launch, 'local');
  const settings = await editLayer(launch, layer, (text) => setKey(text, SETTING, written));
  const isRemoval = ({ after }: FileChange): number => Number(after === undefined);
  const loadsToday = launch.loaded.some(({ source }) => source.path === from.indexPath);
  const sideEffects: string[] = [];
  const present = count(into.notes.length, 'Markdown file');
  if (!into.index && into.notes.some(({ type }) => !type))
    sideEffects.push(`${written} has ${present} and no MEMORY.md. Claude would take them for notes.`);
  if ((await sharingOf(launch, layer.path)) === 'tracked')
    sideEffects.push(`Git tracks ${shortName(launch, layer.path)}, so teammates would get this setting too.`);
  return {
    title: `Move auto memory to ${written}`,
    changes: [...(transfer.changes ?? []), ...settings].sort((a, b) => isRemoval(a) - isRemoval(b)),
    remarks: [...(transfer.remarks ?? []), 'Sync that folder, and run the same command on your other machine.'],
    sideEffects,
    intent: {
      ...transfer.intent,
      loads: loadsToday ? [{ path: into.indexPath }] : [],
      mayChange: [from.indexPath, into.indexPath],
    },
  };
}
