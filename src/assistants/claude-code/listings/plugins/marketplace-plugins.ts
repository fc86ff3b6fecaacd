// The plugin behind an id such as `kit@shop`, with the copies that one might take for it,
// or the step at which Claude Code loses it.
import { topFolderOf } from '../../../../workspace/site';
import type { ClaudeConfig } from '../../settings/configuration';
import type { PluginCause } from '../causes';
import { CATALOG_PATH, entryNamed, NO_MARKETPLACES, placeInMarketplace } from './catalog';
import { type Choice, disabledBy, splitId } from './choices';
import { findInstalls, type Install, liveInstall, loadInstalls } from './installs';
import { type JsonValue, readJson } from './json-file';
import { banOn, type Marketplace, openMarketplace } from './marketplaces';
import { type PassedCopy, type Plugin, readManifest, readPlugin } from './plugin';
import { cacheFolder } from './plugins-folder';

type Found = Omit<Plugin, 'id' | 'scope' | 'place'>;

const numbersOf = (version = ''): number[] => /^v?(\d+)\.(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];

/** False where either is no version number, such as a commit. */
function isNewer(version: string, than: string): boolean {
  const others = numbersOf(than);
  const differences = numbersOf(version).map((number, index) => number - (others[index] ?? Infinity));
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}

/** Updating a marketplace leaves the installed copies as they are. */
async function findNewerCopy(
  { disk }: ClaudeConfig,
  { catalog, folder: top }: Marketplace,
  entry: JsonValue,
  live: Pick<Install, 'folder' | 'version'>,
): Promise<PassedCopy[]> {
  const source = placeInMarketplace(catalog, entry);
  const folder = disk.paths.resolve(top, source ?? '');
  const manifest = source ? await readManifest(disk, folder) : undefined;
  const version = manifest?.at('version').text ?? entry.at('version').text;
  if (!version || !live.version || !isNewer(version, live.version)) return [];
  return [{ folder, cause: { kind: 'older-copy-live', version, live: live.folder, liveVersion: live.version } }];
}

/** The first record that fits the repository wins, even over the one that was made for this very checkout. */
function ownCheckoutsCopy(config: ClaudeConfig, live: Install, installs: readonly Install[]): PassedCopy[] {
  const { paths } = config.disk;
  const isForThisCheckout = ({ project }: Install): boolean => !!project && paths.same(project, topFolderOf(config));
  const own = installs.find((it) => isForThisCheckout(it) && it.contents === 'files');
  if (!own || isForThisCheckout(live) || paths.same(own.folder, live.folder)) return [];
  return [{ folder: own.folder, cause: { kind: 'other-copy-live', live: live.folder, owner: live.project } }];
}

/** A marketplace that was added from one checkout is read from there in every other. */
async function findCopyInProject(
  config: ClaudeConfig,
  { catalog, folder: owner }: Marketplace,
  live: string,
): Promise<PassedCopy[]> {
  const { disk } = config;
  const top = topFolderOf(config);
  const own = await readJson(disk, disk.paths.resolve(top, CATALOG_PATH));
  if (own?.at('name').value !== catalog.at('name').value) return [];
  if (disk.paths.same(await disk.realPathOf(owner), top)) return [];
  const folder = disk.paths.resolve(top, disk.paths.relative(owner, live));
  return (await disk.exists(folder)) ? [{ folder, cause: { kind: 'other-copy-live', live, owner } }] : [];
}

function causeOfNoCopy(installs: readonly Install[]): PluginCause {
  const own = installs.find(({ appliesHere }) => appliesHere);
  if (own) return { kind: 'plugin-files-missing', folder: own.folder, isEmpty: own.contents === 'empty' };
  const [other] = installs;
  return other ? { kind: 'installed-elsewhere', project: other.project } : { kind: 'not-installed' };
}

/** A marketplace on this disk is used in place. A plugin of any other runs from its installed copy. */
async function readListed(config: ClaudeConfig, id: string, marketplace: Marketplace): Promise<Found | PluginCause> {
  const { disk } = config;
  const entry = entryNamed(marketplace.catalog, splitId(id).name);
  if (!entry) return { kind: 'not-in-catalog', catalog: marketplace.catalog.path };

  const source = marketplace.isOnThisDisk && placeInMarketplace(marketplace.catalog, entry);
  if (source) {
    const folder = disk.paths.resolve(marketplace.folder, source);
    if (!(await disk.list(folder))) return { kind: 'plugin-files-missing', folder, isEmpty: false };
    const passedCopies = await findCopyInProject(config, marketplace, folder);
    return { ...(await readPlugin(disk, folder, entry)), boundary: marketplace.folder, passedCopies };
  }

  const { problem } = await loadInstalls(config);
  if (problem) return { kind: 'invalid-install-record', ...problem };
  const installs = await findInstalls(config, id);
  const live = liveInstall(installs);
  if (!live) return causeOfNoCopy(installs);
  const plugin = await readPlugin(disk, live.folder, entry);
  const version = plugin.version ?? live.version;
  const newer = await findNewerCopy(config, marketplace, entry, { folder: live.folder, version });
  return { ...plugin, version, passedCopies: [...ownCheckoutsCopy(config, live, installs), ...newer] };
}

/** Empty for one that is switched off and could not load anyway. */
export async function findMarketplacePlugin(config: ClaudeConfig, id: string, choice: Choice): Promise<Plugin[]> {
  const { name, marketplace: marketplaceName } = splitId(id);
  if (NO_MARKETPLACES.includes(marketplaceName)) return [];
  const chosen = { id, scope: choice.scope, place: choice.place };
  const lost = (cause: PluginCause): Plugin[] => {
    const folder = cacheFolder(config, id);
    return choice.isOn ? [{ ...chosen, name, folder, boundary: folder, cause }] : [];
  };
  const marketplace = await openMarketplace(config, marketplaceName);
  if ('kind' in marketplace) return lost(marketplace);
  const found = await readListed(config, id, marketplace);
  if ('kind' in found) return lost(found);
  const cause = disabledBy(choice) ?? banOn(config, marketplace.source) ?? found.cause;
  return [{ ...chosen, ...found, cause }];
}
