// One plugin, as its folder describes it.
import { LIMITS } from '../../../../base/limits';
import type { Place, Scope } from '../../../../model/stack';
import type { Disk } from '../../../../workspace/disk';
import type { PassedCopyCause, PluginCause } from '../causes';
import { type JsonValue, readJson } from './json-file';
import { conflictOf, countDeclaredParts, type Described, findManifestProblem, MANIFEST_PATH } from './manifest';
import { findHooksProblem } from './plugin-hooks';

export interface PluginFiles extends Described {
  /** What its skills and subagents are prefixed with. */
  readonly name: string;
  readonly folder: string;
  /** The folder that its links must stay in. */
  readonly boundary: string;
  readonly version?: string;
  /** Why it does not load. */
  readonly cause?: PluginCause;
}

/** Another copy of a plugin, which one might take for the live one. */
export interface PassedCopy {
  readonly folder: string;
  readonly cause: PassedCopyCause;
}

export interface Plugin extends PluginFiles {
  /** `name@marketplace` */
  readonly id: string;
  /** Whose settings switch it on or off. */
  readonly scope: Scope;
  readonly place: Place;
  /** Its own SKILL.md is then a plain skill. */
  readonly isInSkillsFolder?: true;
  readonly passedCopies?: readonly PassedCopy[];
}

export const PAST_LIMIT = { kind: 'undetermined', limit: 'plugins' } as const;

async function findFlaw(disk: Disk, plugin: PluginFiles): Promise<PluginCause | undefined> {
  if (countDeclaredParts(plugin) > LIMITS.plugins) return PAST_LIMIT;
  const inManifest = plugin.manifest && ((await findManifestProblem(plugin.manifest)) ?? conflictOf(plugin));
  if (inManifest) return { kind: 'invalid-manifest', ...inManifest };
  const inHooks = await findHooksProblem(disk, plugin);
  return inHooks && { kind: 'invalid-plugin-hooks', ...inHooks };
}

export const readManifest = (disk: Disk, folder: string): Promise<JsonValue | undefined> =>
  readJson(disk, disk.paths.resolve(folder, MANIFEST_PATH));

/** `written` is its marketplace's entry. Of one with a wrong value, only the name counts. */
export async function readPlugin(disk: Disk, folder: string, written?: JsonValue): Promise<PluginFiles> {
  const manifest = await readManifest(disk, folder);
  const entry = written && !(await findManifestProblem(written)) ? written : undefined;
  const name = manifest?.at('name').text ?? written?.at('name').text ?? disk.paths.name(folder);
  const plugin = { name, folder, boundary: folder, manifest, entry, version: manifest?.at('version').text };
  return { ...plugin, cause: await findFlaw(disk, plugin) };
}
