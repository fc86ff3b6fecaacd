import { asRecord } from '../../../../base/collections';
import type { ClaudeLaunch } from '../../launch';
import { topSetting } from '../../settings/layers';
import { BUILT_IN_COMMANDS } from '../built-in';
import type { Definition, Unlisted } from '../definition';
import { skillsAtLaunch } from '../skills-at-launch';

/** `lint` for a plugin's `kit:lint`. */
export const shortNameOf = ({ name, plugin }: Definition): string => name.slice(plugin ? plugin.name.length + 1 : 0);

/** The entries of `skillOverrides` that can only mean a plugin's skill, which takes none. */
export async function ignoredOverrides(launch: ClaudeLaunch): Promise<Unlisted[]> {
  const { layers } = launch;
  const { known, scoped } = await skillsAtLaunch(launch);
  const skills = [...known, ...scoped];
  const keys = new Set(layers.flatMap(({ values }) => Object.keys(asRecord(values.skillOverrides))));
  return [...keys].flatMap((key): Unlisted[] => {
    const meant = skills.filter((skill) => skill.name === key || shortNameOf(skill) === key);
    const setting = topSetting(layers, 'skillOverrides', key);
    const [skill] = meant;
    if (!skill || !setting || setting.value === 'on') return [];
    if (BUILT_IN_COMMANDS.includes(key) || meant.some(({ plugin }) => !plugin)) return [];
    const { place, layer } = setting;
    const cause = { kind: 'override-ignored', skill: skill.name, place } as const;
    return [{ kind: 'setting', name: `skillOverrides: ${key}`, path: place.path, scope: layer.scope, cause }];
  });
}
