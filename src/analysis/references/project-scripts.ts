// The project's files of scripts, and what their history says.
import { memoize } from '../../base/cache';
import { getOrMake } from '../../base/collections';
import { leafOfName } from '../../base/paths';
import { SCRIPT_FILES, type ScriptFileKind, type Scripts } from '../../formats/script-files';
import { pastTextsOf, removedNamesOf } from '../../workspace/git/history';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isInPackage } from './instruction-texts';

export interface ScriptFile extends Scripts {
  readonly path: string;
}

async function readScriptFile({ disk }: Site, kind: ScriptFileKind, path: string): Promise<ScriptFile | undefined> {
  const scripts = (await disk.read(path, SCRIPT_FILES[kind].reader)).value;
  return scripts && { ...scripts, path };
}

/** Those that a runner may take in `folder`: its own, then those above it. Undefined if one does not parse. */
export async function findScriptFilesFrom(
  site: Site,
  kind: ScriptFileKind,
  folder: string,
): Promise<ScriptFile[] | undefined> {
  const { disk } = site;
  const top = topFolderOf(site);
  const files: ScriptFile[] = [];
  for (const above of [top, ...disk.paths.below(top, folder)].reverse()) {
    const entry = (await disk.list(above))?.find(({ name }) => SCRIPT_FILES[kind].name.test(name));
    if (!entry) continue;
    const file = await readScriptFile(site, kind, disk.paths.child(above, entry.name));
    if (!file) return undefined;
    files.push(file);
  }
  return files;
}

const pathsByKind = memoize<Tracked, Map<ScriptFileKind, string[]>>(() => new Map());

export async function readAllScriptFiles(site: Site, kind: ScriptFileKind): Promise<ScriptFile[]> {
  const tracked = await trackedFiles(site);
  const { name: whole, part } = SCRIPT_FILES[kind];
  const isOfKind = (name: string): boolean => whole.test(name) || !!part?.test(name);
  const paths = getOrMake(pathsByKind(tracked), kind, () =>
    tracked.entries.filter(({ name }) => isOfKind(leafOfName(name))).map((it) => tracked.pathOf(it)),
  );
  const files = await Promise.all(paths.map((path) => readScriptFile(site, kind, path)));
  return files.filter((file) => !!file);
}

const wordsOf = (name: string): string => name.replace(/[:_.]/g, '-');

/** The one new name that runs what `name` ran, or that only joins its words otherwise. */
function successorOf(name: string, before: Scripts, after: Scripts): string | undefined {
  const body = before.bodies.get(name);
  const heirs = [...after.bodies]
    .filter(([other]) => !before.bodies.has(other))
    .filter(([other, itsBody]) => (body && itsBody === body) || wordsOf(other) === wordsOf(name));
  return heirs.length === 1 ? heirs[0]?.[0] : undefined;
}

/** What became of a script that `file` lacks today. Undefined if the history does not show that it had it. */
export async function findFateOfScript(
  site: Site,
  kind: ScriptFileKind,
  file: ScriptFile,
  name: string,
): Promise<{ renamedTo?: string } | undefined> {
  const { read } = SCRIPT_FILES[kind];
  const texts = await pastTextsOf(site, file.path);
  for (const [index, text] of texts.entries()) {
    const before = text.includes(name) ? await read(text) : undefined;
    if (!before?.bodies.has(name)) continue;
    const after = (await read(texts[index - 1] ?? '')) ?? file;
    const successor = successorOf(name, before, after) ?? successorOf(name, before, file);
    return { renamedTo: successor && file.bodies.has(successor) ? successor : undefined };
  }
  return undefined;
}

/** Each takes its own runs of git, so only those that left last are read. */
const MAX_REMOVED_FILES = 5;

const removedByKind = memoize<readonly string[], Map<ScriptFileKind, string[]>>(() => new Map());

function removedScriptFiles(removed: readonly string[], kind: ScriptFileKind): string[] {
  const isOfKind = (name: string): boolean => SCRIPT_FILES[kind].name.test(leafOfName(name));
  return getOrMake(removedByKind(removed), kind, () =>
    removed.filter((name) => isOfKind(name) && !isInPackage(name)).slice(0, MAX_REMOVED_FILES),
  );
}

/** The name of a removed file that had the script to the end, such as a Makefile that gave way to a justfile. */
export async function findRemovedHome(
  site: Site,
  kind: ScriptFileKind,
  name: string,
  mayLieIn: (folder: string) => boolean,
): Promise<string | undefined> {
  const { read } = SCRIPT_FILES[kind];
  const tracked = await trackedFiles(site);
  for (const former of removedScriptFiles(await removedNamesOf(site), kind)) {
    const path = site.disk.paths.resolve(topFolderOf(site), former);
    if (tracked.has(path) || !mayLieIn(site.disk.paths.parent(path))) continue;
    const last = (await pastTextsOf(site, path)).find(Boolean);
    if (last?.includes(name) && (await read(last))?.bodies.has(name)) return former;
  }
  return undefined;
}
