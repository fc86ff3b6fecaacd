// The permission profile in force, as a list of rules about paths.
// Import this with `await import()`: few configurations have a profile.
import { isRecord } from '../../base/collections';
import type { Site } from '../../workspace/site';
import {
  failureAt,
  type Layer,
  namesUnder,
  pathIn,
  type Setting,
  type StartFailure,
  textSetting,
  topSetting,
} from './layers';
import { KEYS } from './names';

export interface PathRule {
  /** Absolute. A rule that denies may have a glob. */
  readonly path: string;
  readonly isGlob: boolean;
  readonly denies: boolean;
  readonly by: Setting;
}

export interface Profile {
  /** Absent if everything can be read. */
  readonly rules?: readonly PathRule[];
  readonly chosenBy?: Setting;
  readonly failure?: StartFailure;
}

const EXTENDABLE = [':read-only', ':workspace'];
const BUILT_IN = [...EXTENDABLE, ':danger-full-access'];
const ACCESS: readonly unknown[] = ['read', 'write', 'deny', 'none'];
const SYSTEM_FOLDERS = ['/bin', '/sbin', '/usr', '/etc', '/lib', '/lib64', '/nix/store'];
const GLOB = /[*?[\]]/;

class InvalidProfile extends Error {
  constructor(
    readonly setting: Setting,
    problem: string,
  ) {
    super(problem);
  }
}

/** The profile and those that it extends, the most basic one first. */
function lineageOf(layers: readonly Layer[], chosenBy: Setting<string>): string[] {
  const defined = namesUnder(layers, KEYS.profiles);
  const names: string[] = [];
  let link: Setting<string> | undefined = chosenBy;
  while (link) {
    const name: string = link.value;
    const problem = `\`${link.keys.join('.')}\` names`;
    if (names.includes(name)) throw new InvalidProfile(link, `${problem} a profile that leads back to this one`);
    if (![...defined, ...EXTENDABLE].includes(name))
      throw new InvalidProfile(link, `${problem} no profile that it can use`);
    names.unshift(name);
    link = textSetting(layers, KEYS.profiles, name, 'extends');
  }
  return names;
}

/** The entries of one table of these profiles. A later profile's entry replaces an earlier one's. */
function entriesOf(layers: readonly Layer[], profiles: readonly string[], table: string): Map<string, Setting> {
  const entries = new Map<string, Setting>();
  for (const profile of profiles) {
    for (const key of namesUnder(layers, KEYS.profiles, profile, table)) {
      const setting = topSetting(layers, KEYS.profiles, profile, table, key);
      if (setting) entries.set(key, setting);
    }
  }
  return entries;
}

/** Codex ignores a special name that it does not know. */
function foldersMeant(site: Site, key: string, by: Setting, workspaceRoots: readonly string[]): readonly string[] {
  const { disk, folder, environment } = site;
  const special = new Map([
    [':root', disk.paths.lineage(folder).slice(0, 1)],
    [':minimal', SYSTEM_FOLDERS],
    [':workspace_roots', workspaceRoots],
    [':project_roots', workspaceRoots],
    [':slash_tmp', ['/tmp']],
    [':tmpdir', environment.variables.TMPDIR ? [environment.variables.TMPDIR] : []],
  ]);
  if (key.startsWith(':')) return special.get(key) ?? [];
  if (disk.paths.isAbsolute(key) || /^~(?:$|[\\/])/.test(key)) return [pathIn(site, by.layer, key)];
  throw new InvalidProfile(by, `the path \`${key}\` must be absolute, or start with \`~/\` or \`:\``);
}

function rulesOf(site: Site, key: string, by: Setting, workspaceRoots: readonly string[]): PathRule[] {
  const folders = foldersMeant(site, key, by, workspaceRoots);
  return Object.entries(isRecord(by.value) ? by.value : { '.': by.value }).flatMap(([inner, access]) => {
    if (!ACCESS.includes(access))
      throw new InvalidProfile(by, `the access to \`${key}\` must be "read", "write" or "deny"`);
    const denies = access === 'deny' || access === 'none';
    const plain = (path: string): string => (denies ? path : path.replace(/[\\/]\*\*$/, ''));
    const isGlob = GLOB.test(plain(key)) || GLOB.test(plain(inner));
    if (isGlob && !denies)
      throw new InvalidProfile(by, `a glob in \`${key}\` can only deny, unless it is a final \`/**\``);
    return folders.map((folder) => ({ path: plain(site.disk.paths.resolve(folder, inner)), isGlob, denies, by }));
  });
}

function compile(site: Site, layers: readonly Layer[], chosenBy: Setting<string>): PathRule[] {
  const profiles = lineageOf(layers, chosenBy);
  const addedRoots = [...entriesOf(layers, profiles, 'workspace_roots')].filter(([, { value }]) => value === true);
  const roots = [site.folder, ...addedRoots.map(([path]) => pathIn(site, undefined, path))];
  const entries = entriesOf(layers, profiles, 'filesystem');
  entries.delete('glob_scan_max_depth');
  const extendsBuiltIn = profiles.some((name) => EXTENDABLE.includes(name));
  if (extendsBuiltIn && !entries.has(':root')) entries.set(':root', { ...chosenBy, value: 'read' });
  return [...entries].flatMap(([key, by]) => rulesOf(site, key, by, roots));
}

/** The last layer that chooses a profile or a `sandbox_mode` decides between the two. */
export function resolveProfile(site: Site, layers: readonly Layer[]): Profile {
  const deciding = layers.findLast((layer) => topSetting([layer], KEYS.profile) ?? topSetting([layer], 'sandbox_mode'));
  const chosenBy = deciding && textSetting([deciding], KEYS.profile);
  const profiles = topSetting(layers, KEYS.profiles);
  try {
    // The project alone does not tell: a person's own configuration may choose one.
    if (!deciding && profiles && namesUnder(layers, KEYS.profiles).length && !site.environment.isImpersonal) {
      throw new InvalidProfile(profiles, `there are permission profiles, and no \`${KEYS.profile}\` chooses one`);
    }
    return chosenBy && !BUILT_IN.includes(chosenBy.value) ? { chosenBy, rules: compile(site, layers, chosenBy) } : {};
  } catch (error) {
    if (!(error instanceof InvalidProfile)) throw error;
    return { failure: failureAt(error.setting, error.message) };
  }
}
