// The hooks that Claude Code would run. We never run one.
import { asRecord, flatMapAsync, isRecord, uniqueBy, valueAt } from '../../../base/collections';
import type { Hook, Place } from '../../../model/stack';
import { PathNames } from '../../../workspace/path-names';
import type { ClaudeLaunch } from '../launch';
import { type ClaudeConfig, managedSetting, pluginOnlyPolicy, variableOn } from '../settings/configuration';
import { type Layer, placeIn, topSetting } from '../settings/layers';
import { declaredParts } from './plugins/manifest';
import type { Plugin } from './plugins/plugin';
import { readHookFiles } from './plugins/plugin-hooks';
import { loadPlugins } from './plugins/plugins';

export interface ActiveHook {
  readonly event: string;
  /** As it is written. Its command, address and headers may hold a key: never show them. */
  readonly handler: Readonly<Record<string, unknown>>;
  readonly matcher: unknown;
  /** Where it stands in its event's list, and in its group's `hooks`. */
  readonly groupIndex: number;
  readonly handlerIndex: number;
  readonly place: Place;
  readonly plugin?: Plugin;
}

/** The events at which a hook's output can reach the model, in the order of a conversation. */
const CONTEXT_EVENTS = [
  'Setup',
  'SessionStart',
  'UserPromptSubmit',
  'UserPromptExpansion',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PostToolBatch',
  'SubagentStart',
  'SubagentStop',
  'Stop',
];

const HANDLER_TYPES: readonly unknown[] = ['command', 'http', 'mcp_tool', 'prompt', 'agent'];

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function hooksIn(table: unknown, placeOf: (event: string) => Place, plugin?: Plugin): ActiveHook[] {
  return Object.entries(asRecord(table)).flatMap(([event, groups]) => {
    const handlers = listIn(groups).flatMap((group, groupIndex) =>
      listIn(valueAt(group, 'hooks')).flatMap((handler, handlerIndex) => {
        if (!isRecord(handler) || !HANDLER_TYPES.includes(handler.type)) return [];
        return { handler, matcher: valueAt(group, 'matcher'), groupIndex, handlerIndex };
      }),
    );
    if (!handlers.length) return [];
    const place = placeOf(event);
    return handlers.map((it) => ({ ...it, event, place, plugin }));
  });
}

const hooksOfLayer = (layer: Layer): ActiveHook[] =>
  hooksIn(layer.values.hooks, (event) => ({ path: layer.path, line: placeIn(layer, ['hooks', event]).line }));

async function hooksOfPlugin({ disk }: ClaudeConfig, plugin: Plugin): Promise<ActiveHook[]> {
  const inFiles = (await readHookFiles(disk, plugin)).map((file) => file.at('hooks'));
  const tables = [...inFiles, ...declaredParts(plugin, 'hooks')];
  return tables.flatMap((table) => hooksIn(table.value, (event) => table.at(event).place(), plugin));
}

/** Only the organisation can switch off its own hooks. */
function whoseHooksRun(config: ClaudeConfig): 'all' | 'managed' | 'none' {
  const isPolicy = (name: string): boolean => managedSetting(config, name)?.value === true;
  if (isPolicy('disableAllHooks') || variableOn(config, 'CLAUDE_CODE_SIMPLE')) return 'none';
  if (isPolicy('allowManagedHooksOnly') || variableOn(config, 'CLAUDE_CODE_SAFE_MODE')) return 'managed';
  return topSetting(config.layers, 'disableAllHooks')?.value === true ? 'managed' : 'all';
}

/** The hooks of the settings and of enabled plugins, for every event. */
export async function activeHooks(launch: ClaudeLaunch): Promise<ActiveHook[]> {
  const whose = whoseHooksRun(launch);
  if (whose === 'none') return [];
  const layersRun = whose === 'all' && !pluginOnlyPolicy(launch, 'hooks');
  const layers = launch.layers.filter(({ scope }) => layersRun || scope === 'managed');
  const plugins = (await loadPlugins(launch)).filter(
    ({ cause, scope }) => !cause && (whose === 'all' || scope === 'managed'),
  );
  return [...layers.flatMap(hooksOfLayer), ...(await flatMapAsync(plugins, (plugin) => hooksOfPlugin(launch, plugin)))];
}

/** One for each event and file. */
export async function contextHooks(launch: ClaudeLaunch): Promise<Hook[]> {
  const names = new PathNames(launch);
  const active = await activeHooks(launch);
  const hooks = CONTEXT_EVENTS.flatMap((event) => active.filter((hook) => hook.event === event));
  return uniqueBy(hooks, ({ event, place }) => `${event} ${place.path}`).map(({ event, place, plugin }) => ({
    event,
    origin: plugin ? `plugin ${plugin.name}` : names.path(place.path),
    place,
  }));
}
