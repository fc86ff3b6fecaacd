// The plugin behind an id such as `kit@shop`, or the step at which Claude Code loses it.
import type { ClaudeConfig } from '../../settings/configuration';
import type { PluginCause } from '../causes';
import { entryNamed, placeInMarketplace } from './catalog';
import { type Choice, disabledBy, splitId } from './choices';
import { findInstalls, type Install, loadInstalls } from './installs';
import type { JsonValue } from './json-file';
import { NO_MARKETPLACES } from './marketplace-names';
import { banOn, type Marketplace, openMarketplace } from './marketplaces';
import { findCopyInProject, findNewerCopy, ownCheckoutsCopy } from './passed-copies';
import { type Plugin, readPlugin } from './plugin';
import { pluginsFolder } from './plugins-folder';

type Found = Omit<Plugin, 'id' | 'scope' | 'place'>;

function causeOfNoCopy(installs: readonly Install[]): PluginCause {
  const own = installs.find(({ appliesHere }) => appliesHere);
  if (own) return { kind: 'plugin-files-missing', folder: own.folder, isEmpty: own.contents === 'empty' };
  const [other] = installs;
  return other ? { kind: 'installed-elsewhere', project: other.project } : { kind: 'not-installed' };
}

async function readInstalled(
  configuration: ClaudeConfig,
  id: string,
  marketplace: Marketplace,
  entry: JsonValue,
): Promise<Found | PluginCause> {
  const { problem } = await loadInstalls(configuration);
  if (problem) return { kind: 'invalid-install-record', ...problem };
  const installs = await findInstalls(configuration, id);
  const live = installs.find(({ appliesHere, contents }) => appliesHere && contents === 'files');
  if (!live) return causeOfNoCopy(installs);
  const plugin = await readPlugin(configuration.disk, live.folder, entry);
  const version = plugin.version ?? live.version;
  const passedCopies = [
    ...ownCheckoutsCopy(configuration, live, installs),
    ...(await findNewerCopy(configuration, marketplace, entry, { folder: live.folder, version })),
  ];
  return { ...plugin, version, passedCopies };
}

/** A marketplace on this disk is used in place. A plugin of any other runs from its installed copy. */
async function readListed(
  configuration: ClaudeConfig,
  id: string,
  marketplace: Marketplace,
): Promise<Found | PluginCause> {
  const { disk } = configuration;
  const { catalog } = marketplace;
  const entry = entryNamed(catalog, splitId(id).name);
  if (!entry) return { kind: 'not-in-catalog', catalog: catalog.path };
  const source = marketplace.isOnThisDisk && placeInMarketplace(catalog, entry);
  if (!source) return readInstalled(configuration, id, marketplace, entry);
  const folder = disk.paths.resolve(marketplace.folder, source);
  if (!(await disk.list(folder))) return { kind: 'plugin-files-missing', folder, isEmpty: false };
  const passedCopies = await findCopyInProject(configuration, marketplace, folder);
  return { ...(await readPlugin(disk, folder, entry)), boundary: marketplace.folder, passedCopies };
}

/** Empty for one that is switched off and could not load anyway. */
export async function findMarketplacePlugin(
  configuration: ClaudeConfig,
  id: string,
  choice: Choice,
): Promise<Plugin[]> {
  const { name, marketplace: marketplaceName } = splitId(id);
  if (NO_MARKETPLACES.includes(marketplaceName)) return [];
  const chosen = { id, scope: choice.scope, place: choice.place };
  const lost = (cause: PluginCause): Plugin[] => {
    const folder = configuration.disk.paths.resolve(pluginsFolder(configuration), `cache/${marketplaceName}/${name}`);
    return choice.isOn ? [{ ...chosen, name, folder, boundary: folder, cause }] : [];
  };
  const marketplace = await openMarketplace(configuration, marketplaceName);
  if ('kind' in marketplace) return lost(marketplace);
  const found = await readListed(configuration, id, marketplace);
  if ('kind' in found) return lost(found);
  return [
    { ...chosen, ...found, cause: disabledBy(choice) ?? banOn(configuration, marketplace.source) ?? found.cause },
  ];
}
