// The copies of a plugin that one might take for the live one.
import { topFolderOf } from '../../../../workspace/site';
import type { ClaudeConfig } from '../../settings/configuration';
import { CATALOG_PATH, placeInMarketplace } from './catalog';
import type { Install } from './installs';
import { type JsonValue, readJson } from './json-file';
import type { Marketplace } from './marketplaces';
import { type PassedCopy, readManifest } from './plugin';

const numbersOf = (version = ''): number[] => /^v?(\d+)\.(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];

/** False where either is no version number, such as a commit. */
function isNewer(version: string, than: string): boolean {
  const others = numbersOf(than);
  const differences = numbersOf(version).map((number, index) => number - (others[index] ?? Infinity));
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}

/** Updating a marketplace leaves the installed copies as they are. */
export async function findNewerCopy(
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
export function ownCheckoutsCopy(
  configuration: ClaudeConfig,
  live: Install,
  installs: readonly Install[],
): PassedCopy[] {
  const { paths } = configuration.disk;
  const isForThisCheckout = ({ project }: Install): boolean =>
    !!project && paths.same(project, topFolderOf(configuration));
  const own = installs.find((it) => isForThisCheckout(it) && it.contents === 'files');
  if (!own || isForThisCheckout(live) || paths.same(own.folder, live.folder)) return [];
  return [{ folder: own.folder, cause: { kind: 'other-copy-live', live: live.folder, owner: live.project } }];
}

/** A marketplace that was added from one checkout is read from there in every other. */
export async function findCopyInProject(
  configuration: ClaudeConfig,
  { catalog, folder: owner }: Marketplace,
  live: string,
): Promise<PassedCopy[]> {
  const { disk } = configuration;
  const top = topFolderOf(configuration);
  const own = await readJson(disk, disk.paths.resolve(top, CATALOG_PATH));
  if (own?.at('name').value !== catalog.at('name').value) return [];
  if (disk.paths.same(await disk.realPathOf(owner), top)) return [];
  const folder = disk.paths.resolve(top, disk.paths.relative(owner, live));
  return (await disk.exists(folder)) ? [{ folder, cause: { kind: 'other-copy-live', live, owner } }] : [];
}
