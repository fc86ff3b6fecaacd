// Which plugins the settings switch on or off.
import { asRecord } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import type { Place, Scope, ScopedPath } from '../../../../model/stack';
import type { ClaudeLaunch } from '../../launch';
import { placeIn } from '../../settings/layers';
import type { PluginCause } from '../causes';
import { readJson } from './json-file';

const ADDED_SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];

/** An entry of `enabledPlugins`. */
export interface Choice {
  readonly isOn: boolean;
  readonly scope: Scope;
  readonly place: Place;
}

export type Choices = ReadonlyMap<string, Choice>;

/** One file's `enabledPlugins`. */
interface Table extends ScopedPath {
  readonly value: unknown;
  placeOf(id: string): Place;
}

/** In rising precedence. Of an added folder's settings only `enabledPlugins` counts, and below all others. */
async function readTables({ disk, layers, addedFolders }: ClaudeLaunch): Promise<Table[]> {
  const tables: Table[] = [];
  for (const path of addedFolders.flatMap((it) => ADDED_SETTINGS.map((name) => disk.paths.resolve(it, name)))) {
    const table = (await readJson(disk, path))?.at('enabledPlugins');
    if (table) tables.push({ path, scope: 'project', value: table.value, placeOf: (id) => table.at(id).place() });
  }
  for (const layer of layers) {
    const { path, scope, values } = layer;
    tables.push({ path, scope, value: values.enabledPlugins, placeOf: (id) => placeIn(layer, ['enabledPlugins', id]) });
  }
  return tables;
}

/** If a settings file names more plugins than our limit, gives that file instead. */
export async function readChoices(launch: ClaudeLaunch): Promise<Choices | ScopedPath> {
  const choices = new Map<string, Choice>();
  for (const table of await readTables(launch)) {
    const entries = Object.entries(asRecord(table.value));
    if (entries.length > LIMITS.plugins) return table;
    for (const [id, value] of entries)
      choices.set(id, { isOn: value === true, scope: table.scope, place: table.placeOf(id) });
  }
  return choices;
}

export function splitId(id: string): { name: string; marketplace: string } {
  const name = id.replace(/@[^@]*$/, '');
  return { name, marketplace: id.slice(name.length + 1) };
}

export function disabledBy(choice: Choice | undefined): PluginCause | undefined {
  if (!choice || choice.isOn) return undefined;
  return { kind: 'switched-off', by: { name: 'enabledPlugins', place: choice.place } };
}
