// The files of the instruction folders, which are attached by their patterns.
import { asRecord, flatMapAsync, isRecord, uniqueBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { isAmongRules, kindOf } from './file-kinds';
import { type CopilotFile, isAlwaysAttached, isAttachable, passedOver, readFile, type Workspace } from './files';
import { DEFAULT_SETTINGS } from './settings';

const LOCATIONS = 'chat.instructionsFilesLocations';
const USUAL_LOCATIONS = Object.keys(DEFAULT_SETTINGS[LOCATIONS]);
export const DEEPEST_FOLDER = 5;

type Listed = Pick<CopilotFile, 'path' | 'cause'>;

const isInHome = (location: string): boolean => location.startsWith('~/');

/** The user's come first. A value that is neither true nor false is as good as none. */
function locationsOf({ settings }: Workspace): { location: string; isOn: boolean }[] {
  const given = settings.get(LOCATIONS);
  const switches = new Map(USUAL_LOCATIONS.map((location) => [location, isRecord(given)]));
  for (const [location, value] of Object.entries(asRecord(given))) {
    const word = typeof value === 'string' ? value.trim().toLowerCase() : JSON.stringify(value);
    if (location.trim() && (word === 'true' || word === 'false')) switches.set(location.trim(), word === 'true');
  }
  return [...switches]
    .map(([location, isOn]) => ({ location, isOn }))
    .filter(({ location, isOn }) => isOn || USUAL_LOCATIONS.includes(location))
    .sort((a, b) => Number(isInHome(b.location)) - Number(isInHome(a.location)));
}

function placesOf({ disk: { paths }, home, roots }: Workspace, location: string): string[] {
  if (isInHome(location)) return [paths.resolve(home, `./${location.slice(2)}`)];
  return roots.map((root) => paths.resolve(root, location));
}

/** Links are followed, even in circles, as far down as VS Code looks. One more level shows what it misses. */
async function listFolder(workspace: Workspace, top: string): Promise<Listed[]> {
  const { disk } = workspace;
  const deepest = disk.paths.same(top, workspace.workspace) ? -1 : DEEPEST_FOLDER;
  const found: Listed[] = [];
  let folders = 0;
  async function enter(folder: string, depth: number): Promise<void> {
    if (++folders > LIMITS.folders || found.length > LIMITS.folderEntries) return;
    for (const entry of (await disk.list(folder)) ?? []) {
      const path = disk.paths.child(folder, entry.name);
      const isFolder = (entry.kind === 'link' ? await disk.locate(path) : entry).kind === 'folder';
      if (!isFolder) found.push({ path, cause: depth > DEEPEST_FOLDER ? { kind: 'too-deep' } : undefined });
      else if (depth <= deepest) await enter(path, depth + 1);
    }
  }
  await enter(top, 0);
  const isComplete = folders <= LIMITS.folders && found.length <= LIMITS.folderEntries;
  return isComplete ? found : [...found.slice(0, LIMITS.folderEntries), { path: top, cause: { kind: 'past-limit' } }];
}

async function listPlace(workspace: Workspace, place: string): Promise<Listed[]> {
  const { paths } = workspace.disk;
  const wild = paths.lineage(place).find((step) => /[*?]|\[.*\]|\{.*\}/.test(paths.name(step)));
  if (!wild) {
    const isFile = (await workspace.disk.locate(place)).kind === 'file';
    return isFile ? [{ path: place }] : listFolder(workspace, place);
  }
  const top = paths.parent(wild);
  const pattern = paths.relative(top, place);
  if (pattern === '*') return listFolder(workspace, top);
  const found = await (await import('./search')).searchFiles(workspace, top, pattern);
  const listed: Listed[] = found.paths.map((path) => ({ path }));
  return found.isComplete ? listed : [...listed, { path: top, cause: { kind: 'past-limit' } }];
}

async function judge(workspace: Workspace, { path, cause }: Listed): Promise<CopilotFile> {
  if (cause) return passedOver(workspace, path, cause);
  const slashed = workspace.disk.paths.withSlashes(path);
  if (kindOf(slashed) !== 'instructions') return passedOver(workspace, path, { kind: 'wrong-name' });
  const file = await readFile(workspace, path, isAmongRules(slashed) ? 'paths' : 'applyTo');
  if (!isAttachable(file)) return file;
  if (!isAlwaysAttached(file) && !file.document.patterns.length) return { ...file, cause: { kind: 'no-patterns' } };
  const setting = 'chat.includeApplyingInstructions';
  return workspace.settings.get(setting) ? file : { ...file, cause: { kind: 'only-listed', setting } };
}

/** In VS Code's order, with the Markdown files beside them that it passes over. */
export async function findPatternFiles(workspace: Workspace): Promise<CopilotFile[]> {
  const searched: Listed[][] = [];
  const switchedOff: Listed[][] = [];
  for (const { location, isOn } of locationsOf(workspace)) {
    for (const place of placesOf(workspace, location)) {
      const all = await listPlace(workspace, place);
      const listed = all.filter(({ path, cause }) => /\.md$/i.test(path) || cause?.kind === 'past-limit');
      if (isOn) searched.push(listed);
      else switchedOff.push(listed.map(({ path }) => ({ path, cause: { kind: 'location-off', setting: LOCATIONS } })));
    }
  }
  // What is too deep for one location may be in reach of another.
  const inReachFirst = searched.flat().sort((a, b) => Number(!!a.cause) - Number(!!b.cause));
  const distinct = uniqueBy([...inReachFirst, ...switchedOff.flat()], ({ path }) => path);
  return flatMapAsync(distinct, async (listed) => [await judge(workspace, listed)]);
}
