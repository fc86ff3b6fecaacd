// Where a plugin's hooks stand, and the mistakes in them that cost the whole plugin.
import { isRecord } from '../../../../base/collections';
import type { Disk } from '../../../../workspace/disk';
import { loadShapes } from '../../settings/settings-file';
import type { WrongValue } from '../../settings/settings-shape';
import { describeFlaw, findWrongHooks } from '../../settings/wrong-values';
import { firstVoiding, itemsOf, type JsonValue, type Problem, problemAt, readJson } from './json-file';
import { declaredParts, type Described } from './manifest';

type InFolder = Described & { readonly folder: string };

export async function readHookFiles(disk: Disk, plugin: InFolder): Promise<JsonValue[]> {
  const written = declaredParts(plugin, 'hooks').flatMap(({ text }) => text ?? []);
  const paths = new Set(['hooks/hooks.json', ...written].map((path) => disk.paths.resolve(plugin.folder, path)));
  return (await Promise.all([...paths].map(async (path) => (await readJson(disk, path)) ?? []))).flat();
}

const voids = ({ consequence }: WrongValue): boolean => consequence === 'voids';

async function findFileProblem(file: JsonValue): Promise<Problem | undefined> {
  const shapes = await loadShapes();
  if (!isRecord(file.value)) {
    const holdsHooks = findWrongHooks({ list: file.value }, shapes).some(voids);
    return holdsHooks ? problemAt(file, 'it must be an object with "hooks"') : undefined;
  }
  if (!isRecord(file.value.hooks ?? {})) return problemAt(file.at('hooks'), '"hooks" must be an object of events');
  return firstVoiding(file, findWrongHooks(file.value, shapes));
}

async function findInlineProblem(table: JsonValue): Promise<Problem | undefined> {
  const wrong = findWrongHooks({ hooks: table.value }, await loadShapes()).find(voids);
  return wrong && problemAt(table.at(...wrong.keys.slice(1)), describeFlaw(wrong));
}

/** As in settings, Claude Code would rather load nothing than lose a `PreToolUse` or `PermissionRequest` hook. */
export async function findHooksProblem(disk: Disk, plugin: InFolder): Promise<Problem | undefined> {
  const inline = itemsOf(plugin.manifest?.at('hooks')).filter(({ value }) => isRecord(value));
  const files = await readHookFiles(disk, plugin);
  return (await Promise.all([...inline.map(findInlineProblem), ...files.map(findFileProblem)])).find(Boolean);
}
