import type { Switch } from '../entries';
import type { ClaudeConfig } from '../settings/configuration';
import { type Setting, topSetting } from '../settings/layers';

/** A setting that counts only when the organisation sets it. */
export const managedSetting = ({ layers }: ClaudeConfig, ...keys: string[]): Setting | undefined =>
  topSetting(
    layers.filter(({ scope }) => scope === 'managed'),
    ...keys,
  );

/** The policy that leaves `part` to plugins and the organisation, if there is one. */
export function pluginOnlyPolicy(configuration: ClaudeConfig, part: 'skills' | 'agents' | 'hooks'): Switch | undefined {
  const name = 'strictPluginOnlyCustomization';
  const setting = managedSetting(configuration, name);
  if (!setting) return undefined;
  const { value, place } = setting;
  return value === true || (Array.isArray(value) && value.includes(part)) ? { name, place } : undefined;
}
