import { rewrite } from '../../../analysis/edits/file-changes';
import { addToList, removeFromList, setKey } from '../../../analysis/edits/json-edits';
import { keepOutOfGit } from '../../../analysis/edits/keep-private';
import { shortName } from '../../../analysis/edits/short-name';
import { canExclude } from '../../../assistants/claude-code/describe';
import type { Source, Switch } from '../../../assistants/claude-code/entries';
import { excludeFilter } from '../../../assistants/claude-code/filters/excludes';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { INDEX_NAME } from '../../../assistants/claude-code/names';
import { type Layer, type LayerScope, stringsIn } from '../../../assistants/claude-code/settings/layers';
import { filterAsync } from '../../../base/collections';
import { listed } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Draft, FileChange } from '../../../model/plan';

export const EXCLUDES = 'claudeMdExcludes';

/** The layer to write for a scope: of two local files, the one that wins. */
export function layerOf({ layers }: ClaudeLaunch, scope: LayerScope): Layer {
  const layer = layers.findLast((it) => it.scope === scope);
  if (!layer) throw new Refusal(`There are no ${scope} settings here.`);
  return layer;
}

export async function editLayer(
  launch: ClaudeLaunch,
  { path, scope, file }: Layer,
  change: (text: string) => string,
): Promise<FileChange[]> {
  const { paths } = launch.disk;
  const problem = file?.problems[0];
  if (problem)
    throw new Refusal(
      `Claude Code ignores ${shortName(launch, path)}, because ${problem.message} (line ${problem.line}). Fix that first.`,
    );
  const edit = await rewrite(launch.disk, path, change);
  const isNewAndPrivate = scope === 'local' && edit.before === undefined;
  return [...(isNewAndPrivate ? await keepOutOfGit(launch, [path], paths.parent(paths.parent(path))) : []), edit];
}

/** What keeps auto memory from following a value in `layer`, if anything does. */
function overriding({ autoMemory, layers }: ClaudeLaunch, layer: Layer, enabled: boolean): Switch | undefined {
  const { decidedBy } = autoMemory;
  if (!decidedBy || autoMemory.enabled === enabled) return undefined;
  const deciding = layers.findIndex(({ path }) => path === decidedBy.place?.path);
  return decidedBy.name !== 'autoMemoryEnabled' || deciding > layers.indexOf(layer) ? decidedBy : undefined;
}

const stateName = (enabled: boolean): string => (enabled ? 'on' : 'off');

interface AutoMemorySetting {
  readonly scope: 'local' | 'user';
  readonly enabled: boolean;
}

export async function planAutoMemory(launch: ClaudeLaunch, { scope, enabled }: AutoMemorySetting): Promise<Draft> {
  const layer = layerOf(launch, scope);
  const by = overriding(launch, layer, enabled);
  const where = by?.place ? shortName(launch, by.place.path) : 'the environment';
  const overridden = by && `Auto memory stays ${stateName(!enabled)} here: ${by.name} in ${where} overrides that.`;
  // The user's setting still counts in other projects.
  if (overridden && scope === 'local') throw new Refusal(overridden);
  const isSet = layer.values.autoMemoryEnabled === enabled;
  return {
    title: `Turn auto memory ${stateName(enabled)} for ${scope === 'local' ? 'this project' : 'all projects'}`,
    changes: isSet ? [] : await editLayer(launch, layer, (text) => setKey(text, 'autoMemoryEnabled', enabled)),
    remarks: [overridden ?? `Auto memory is ${isSet ? 'already' : 'now'} ${stateName(enabled)}.`],
    intent: { mayChange: [launch.disk.paths.child(launch.autoMemory.folder, INDEX_NAME)] },
  };
}

/** Only an absolute path matches, and Claude Code takes an exact one literally, brackets and all. */
export async function planExclude(launch: ClaudeLaunch, source: Source): Promise<Draft> {
  const { paths } = launch.disk;
  if (!canExclude(source)) throw new Refusal('Claude Code does not let managed files or auto memory be excluded.');
  const isExcluded = launch.excluded([source.path])?.kind === 'excluded';
  const add = (text: string): string => addToList(text, EXCLUDES, paths.withSlashes(source.path));
  return {
    title: `Exclude ${paths.name(source.path)}`,
    changes: isExcluded ? [] : await editLayer(launch, layerOf(launch, 'local'), add),
    remarks: isExcluded ? [`${shortName(launch, source.path)} is already excluded.`] : [],
    intent: { stops: [source.path] },
  };
}

/** Whether this one entry of `claudeMdExcludes` would exclude a file. */
export async function excluderOf(
  launch: ClaudeLaunch,
  layer: Layer,
  pattern: string,
): Promise<(path: string) => boolean> {
  const filter = await excludeFilter({ ...launch, layers: [{ ...layer, values: { [EXCLUDES]: [pattern] } }] });
  return (path) => filter([path])?.kind === 'excluded';
}

function patternsExcluding(launch: ClaudeLaunch, layer: Layer, { path, linkPath = path }: Source): Promise<string[]> {
  const patterns = stringsIn(layer, EXCLUDES).map(({ text }) => text);
  return filterAsync(patterns, async (pattern) => [path, linkPath].some(await excluderOf(launch, layer, pattern)));
}

/** Takes out every entry of the user's that excludes the file. */
export async function planInclude(launch: ClaudeLaunch, source: Source): Promise<Draft> {
  const changes: FileChange[] = [];
  const sideEffects: string[] = [];
  for (const layer of launch.layers) {
    const patterns = await patternsExcluding(launch, layer, source);
    if (!patterns.length) continue;
    const place = `${listed(patterns)} in ${shortName(launch, layer.path)}`;
    if (layer.scope === 'project' || layer.scope === 'managed')
      throw new Refusal(`It is excluded for everyone, by ${place}. Personal settings cannot take that back.`);
    const without = (text: string): string => patterns.reduce((rest, it) => removeFromList(rest, EXCLUDES, it), text);
    changes.push(...(await editLayer(launch, layer, without)));
    const servesOtherProjects = layer.scope === 'user' && patterns.some((it) => !launch.disk.paths.isAbsolute(it));
    if (servesOtherProjects) sideEffects.push(`${place} counted for your other projects too.`);
  }
  return {
    title: `Stop excluding ${launch.disk.paths.name(source.path)}`,
    changes,
    sideEffects,
    intent: { loads: [{ path: source.path, mayMatchNothing: true }] },
  };
}
