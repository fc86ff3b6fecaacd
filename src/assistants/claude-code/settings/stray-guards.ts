// Claude Code ignores a whole settings file if a `PreToolUse` or `PermissionRequest` hook is misplaced, such as outside
// `hooks`. The generated shapes cannot express that.
import { isRecord, valueAt } from '../../../base/collections';
import type { KeyPath, Shapes, WrongValue } from './settings-shape';

const GUARD_EVENTS = ['PreToolUse', 'PermissionRequest'];
/** How far below a key Claude Code looks. */
const DEPTH = 3;
/** The keys under these are the user's own names, and are not looked at. */
export const NAME_TABLES = [
  'env',
  'pluginConfigs',
  'modelSettings',
  'mcpServers',
  'managedMcpServers',
  'extraKnownMarketplaces',
  'additionalMarketplaces',
];

const isFilled = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : (value ?? null) !== null);

function holdsGuardEvent(value: unknown, depth = DEPTH): boolean {
  if (typeof value !== 'object' || !value || depth < 0) return false;
  if (GUARD_EVENTS.some((event) => isFilled(valueAt(value, event)))) return true;
  return Object.values(value).some((inner) => holdsGuardEvent(inner, depth - 1));
}

/** `{ "matcher": …, "hooks": […] }`. Outside an event's key, it may have been meant for a guarding event. */
function isHookGroup(value: unknown): boolean {
  const hooks = valueAt(value, 'hooks');
  return Array.isArray(hooks) && hooks.some(isRecord);
}

function strayInHooks(hooks: unknown, isEvent: (key: string) => boolean): KeyPath[] {
  if (Array.isArray(hooks)) return hooks.flat().some(isRecord) ? [['hooks']] : [];
  if (!isRecord(hooks)) return [];
  if (isHookGroup(hooks) && !Object.keys(hooks).some(isEvent)) return [['hooks']];
  return Object.entries(hooks)
    .filter(([key, value]) => holdsGuardEvent(value) || (!isEvent(key) && isHookGroup(value)))
    .map(([key]) => ['hooks', key]);
}

export function findStrayGuards(
  settings: Record<string, unknown>,
  shapes: Shapes,
  passedOver: string[] = [],
): WrongValue[] {
  const hooks = shapes[shapes.at(-1)?.accepts.object?.keys?.hooks ?? -1];
  const isEvent = (key: string): boolean => valueAt(hooks?.accepts.object?.keys, key) !== undefined;
  const isStray = (key: string, value: unknown): boolean => {
    if (GUARD_EVENTS.includes(key)) return isFilled(value);
    return holdsGuardEvent(value) || (!isEvent(key) && [value].flat().some(isHookGroup));
  };
  const outside = Object.entries(settings)
    .filter(([key, value]) => key !== 'hooks' && !passedOver.includes(key) && isStray(key, value))
    .map(([key]) => [key]);
  const strays = [...strayInHooks(settings.hooks, isEvent), ...outside];
  return strays.map((keys) => ({ keys, flaw: { kind: 'stray-guard' }, consequence: 'voids' }));
}
