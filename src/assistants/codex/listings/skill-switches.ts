// The settings that keep a skill out of the list.
import { isRecord } from '../../../base/collections';
import type { CodexConfig } from '../configuration';
import { pathIn, type Setting, topSetting } from '../layers';

type Switch = (name: string, realPath: string) => Setting | undefined;

/** Only your own `[[skills.config]]` counts. An entry names a path or a name, never both, and the last one decides. */
export async function loadSkillSwitch(configuration: CodexConfig): Promise<Switch> {
  const { disk, layers } = configuration;
  const list = topSetting(layers, 'skills', 'include_instructions');
  if (list?.value === false) return () => list;
  const setting = topSetting(
    layers.filter(({ scope }) => scope === 'user'),
    'skills',
    'config',
  );
  if (!setting || !Array.isArray(setting.value)) return () => undefined;
  const rules = await Promise.all(
    setting.value.filter(isRecord).map(async ({ name, path, enabled }) => {
      if (typeof path !== 'string') return { enabled, name: typeof name === 'string' ? name.trim() : undefined };
      if (name !== undefined) return { enabled };
      return { enabled, realPath: (await disk.locate(pathIn(configuration, setting.layer, path))).realPath };
    }),
  );
  return (name, realPath) => {
    const rule = rules.findLast((it) => it.name === name || (it.realPath && disk.paths.same(it.realPath, realPath)));
    return rule?.enabled === false ? setting : undefined;
  };
}
