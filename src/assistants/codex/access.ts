// Codex reads a project's instructions and skills inside its sandbox, so its permission profile can keep them from it.
import { flatMapAsync } from '../../base/collections';
import type { Site } from '../../workspace/site';
import { type Layer, type Setting, type StartFailure, topSetting } from './layers';
import { KEYS } from './names';

/** What is outside the profile seems not to exist. What is denied is there, and cannot be opened. */
export interface Barrier {
  readonly kind: 'outside-profile' | 'denied';
  readonly by: Setting;
}

export interface Access {
  readonly failure?: StartFailure;
  barrierAt(path: string): Promise<Barrier | undefined>;
}

const UNLIMITED: Access = { barrierAt: () => Promise.resolve(undefined) };

export async function loadAccess(site: Site, layers: readonly Layer[]): Promise<Access> {
  if (!topSetting(layers, KEYS.profile) && !topSetting(layers, KEYS.profiles)) return UNLIMITED;
  const { rules, chosenBy, failure } = (await import('./permission-profile')).resolveProfile(site, layers);
  if (!rules || !chosenBy) return { ...UNLIMITED, failure };
  const { disk } = site;
  const { paths } = disk;
  const globs = await flatMapAsync(rules, async ({ path, isGlob, by }) =>
    isGlob ? [{ test: (await import('../../formats/shell-glob')).shellGlob(paths.withSlashes(path)), by }] : [],
  );
  const resolved = await flatMapAsync(rules, async (rule) =>
    rule.isGlob ? [] : [{ ...rule, path: await disk.realPathOf(rule.path) }],
  );
  // The deepest rule decides, and of two for one path the one that denies.
  const ordered = resolved.sort((a, b) => a.path.length - b.path.length || Number(a.denies) - Number(b.denies));

  function judge(path: string): Barrier | undefined {
    const covering = ordered.filter((rule) => paths.contains(rule.path, path));
    if (covering.every(({ denies }) => denies)) return chosenBy && { kind: 'outside-profile', by: chosenBy };
    const deepest = covering.at(-1);
    const denial = deepest?.denies ? deepest : globs.find(({ test }) => test(paths.withSlashes(path)) === true);
    return denial && { kind: 'denied', by: denial.by };
  }
  return { barrierAt: async (path) => judge(path) ?? judge(await disk.realPathOf(path)) };
}
