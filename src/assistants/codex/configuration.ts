import { findAsync } from '../../base/collections';
import type { ScopedPath } from '../../model/stack';
import { findGitRoots } from '../../workspace/git/roots';
import type { Site } from '../../workspace/site';
import { type Access, type Barrier, loadAccess } from './access';
import { type Layer, readLayer, type Setting, textList, topSetting } from './layers';
import { codexHomeOf, systemFolderOf } from './layout';
import { distrustOf, trustsConfig } from './trust';
import * as names from './names';

/** A folder that a config.toml is read from, if it has one. Skills and subagents lie beside that. */
export interface ConfigFolder extends ScopedPath {
  readonly isTrusted: boolean;
}

export interface CodexConfig extends Site {
  readonly codexHome: string;
  /** The configuration files in effect. A later one overrides an earlier one. */
  readonly layers: readonly Layer[];
  /** An administrator's `requirements.toml`, if there is one. It has keys of its own. */
  readonly requirements: readonly Layer[];
  /** The project's files that do not count, for want of trust. */
  readonly untrustedLayers: readonly Layer[];
  /** In the order of `layers`. */
  readonly configFolders: readonly ConfigFolder[];
  readonly access: Access;
  readonly distrust?: Setting;
  /** The nearest folder with a root marker. */
  readonly root?: string;
  /** What hides the root's marker from Codex, so that it looks no higher than the launch folder. */
  readonly rootBarrier?: Barrier;
  /** What Codex looks for in each folder of the project, in order. */
  readonly fileNames: readonly string[];
  readonly budget: number;
}

/** The nearest folder, from the launch folder up, with one of `markers` that `counts`. */
function nearestMarked(site: Site, markers: readonly string[], counts: typeof isThere): Promise<string | undefined> {
  const { paths } = site.disk;
  const isMarked = async (folder: string): Promise<boolean> =>
    (await findAsync(markers, (marker) => counts(site, paths.resolve(folder, marker)))) !== undefined;
  return findAsync(paths.lineage(site.folder).reverse(), isMarked);
}

async function isThere({ disk }: Site, path: string): Promise<boolean> {
  return ['file', 'folder', 'special'].includes((await disk.locate(path)).kind);
}

/** A `.git` folder without a HEAD marks the root for AGENTS.md, but not for configuration and trust. */
async function marksConfigRoot(site: Site, marker: string): Promise<boolean> {
  const { disk } = site;
  const isGitFolder = disk.paths.name(marker) === '.git' && (await disk.locate(marker)).kind === 'folder';
  return isThere(site, isGitFolder ? disk.paths.child(marker, 'HEAD') : marker);
}

/** A worktree has the trust of its main checkout. */
async function findRepository(site: Site): Promise<string | undefined> {
  const checkout = await nearestMarked(site, ['.git'], marksConfigRoot);
  return checkout && (await findGitRoots(site.disk, checkout))?.main;
}

interface MachineLayers {
  readonly belowProject: readonly Layer[];
  readonly aboveProject: readonly Layer[];
  readonly requirements: readonly Layer[];
  readonly folders: readonly ConfigFolder[];
}

async function readMachineLayers(site: Site): Promise<MachineLayers> {
  if (site.environment.isImpersonal) return { belowProject: [], aboveProject: [], requirements: [], folders: [] };
  const { paths } = site.disk;
  const managed = (name: string): Promise<Layer[]> =>
    readLayer(site, paths.child(systemFolderOf(site), name), 'managed');
  const user = await readLayer(site, paths.child(codexHomeOf(site), names.CONFIG_TOML), 'user');
  return {
    belowProject: [...(await managed(names.CONFIG_TOML)), ...user],
    aboveProject: paths.platform === 'win32' ? [] : await managed(names.MANAGED_CONFIG_TOML),
    requirements: await managed(names.REQUIREMENTS_TOML),
    folders: [
      { path: systemFolderOf(site), scope: 'managed', isTrusted: true },
      { path: codexHomeOf(site), scope: 'user', isTrusted: true },
    ],
  };
}

async function isProjectConfigFolder(site: Site, path: string): Promise<boolean> {
  const { disk } = site;
  const { kind, realPath } = await disk.locate(path);
  return kind === 'folder' && !disk.paths.same(realPath, (await disk.locate(codexHomeOf(site))).realPath);
}

function fileNamesOf({ disk: { paths } }: Site, layers: readonly Layer[]): string[] {
  const fallbacks = (textList(layers, names.KEYS.fallbackNames) ?? [])
    .map((name) => name.trim())
    .filter((name) => !/^\.{0,2}$/.test(name) && !paths.withSlashes(name).includes('/'));
  return [...new Set([names.OVERRIDE_MD, names.AGENTS_MD, ...fallbacks])];
}

export async function loadConfiguration(site: Site): Promise<CodexConfig> {
  const { disk, folder } = site;
  const { paths } = disk;
  const { belowProject, aboveProject, requirements, folders } = await readMachineLayers(site);
  // A project's own configuration cannot set its root markers or its trust.
  const outer = [...belowProject, ...aboveProject];
  const rootMarkers = textList(outer, names.KEYS.rootMarkers) ?? names.DEFAULT_ROOT_MARKERS;
  const configRoot = (await nearestMarked(site, rootMarkers, marksConfigRoot)) ?? folder;
  const repository = await findRepository(site);

  const configFolders = [...folders];
  const trustedLayers: Layer[] = [];
  const untrustedLayers: Layer[] = [];
  for (const holder of [configRoot, ...paths.below(configRoot, folder)]) {
    const path = paths.child(holder, names.DOT_CODEX);
    if (!(await isProjectConfigFolder(site, path))) continue;
    const isTrusted = site.environment.isImpersonal || trustsConfig(paths, outer, [holder, configRoot, repository]);
    configFolders.push({ path, scope: 'project', isTrusted });
    const own = await readLayer(site, paths.child(path, names.CONFIG_TOML), 'project');
    (isTrusted ? trustedLayers : untrustedLayers).push(...own);
  }

  const layers = [...belowProject, ...trustedLayers, ...aboveProject];
  const budget = topSetting(layers, names.KEYS.budget)?.value;
  const access = await loadAccess(site, [...requirements, ...layers]);
  const root = await nearestMarked(site, rootMarkers, isThere);
  const barriers = root ? await Promise.all(rootMarkers.map((it) => access.barrierAt(paths.resolve(root, it)))) : [];
  return {
    ...site,
    codexHome: codexHomeOf(site),
    layers,
    requirements,
    untrustedLayers,
    configFolders,
    access,
    distrust: distrustOf(paths, layers, [folder, repository]),
    root,
    // A marker that is denied is still seen.
    rootBarrier: barriers.every((barrier) => barrier?.kind === 'outside-profile') ? barriers[0] : undefined,
    fileNames: fileNamesOf(site, layers),
    budget: typeof budget === 'bigint' ? Number(budget) : names.DEFAULT_BUDGET_BYTES,
  };
}
