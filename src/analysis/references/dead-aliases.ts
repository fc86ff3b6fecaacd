// Paths behind an alias such as `@/`, or behind the name of one of the project's packages, that lead nowhere.
import { memoize } from '../../base/cache';
import { groupBy } from '../../base/collections';
import { type Alias, ALIAS_FILE, type AliasedPath, ALIASES, findAliasedPaths } from '../../formats/path-aliases';
import { allowsAbsence, forbids, knowsItIsAbsent, tellsOfRemoval, tellsToCreate } from '../../formats/removal-words';
import { fatesOf, removedNamesOf } from '../../workspace/git/history';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isIgnored } from './dead-ends';
import { type DeadReference, MADE_UP_NAME, mayBeGeneric } from './dead-reference';
import { readAllScriptFiles } from './project-scripts';
import type { ReferringFile } from './referring-files';
import { endsTrackedPath, formerEndings } from './shortened-paths';

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.mts', '.js', '.jsx', '.mjs', '.json', '.vue', '.svelte', '.astro'];

/** An import may leave the extension out, or write `.js` for `.ts`. */
const spellingsOf = (path: string): string[] => [path, ...EXTENSIONS.map((it) => path.replace(/(\.m?jsx?)?$/, it))];

const aliasFilesOf = memoize((tracked: Tracked) =>
  tracked.entries.filter(({ name }) => ALIAS_FILE.test(name)).map((entry) => tracked.pathOf(entry)),
);

/** Of a package, only `src/` counts, since its `exports` may lead any other name anywhere. */
async function readAliases(site: Site): Promise<Alias[]> {
  const { disk } = site;
  const { paths } = disk;
  const aliases: Alias[] = [];
  for (const path of aliasFilesOf(await trackedFiles(site))) {
    for (const { prefix, folder } of (await disk.read(path, ALIASES)).value ?? []) {
      aliases.push({ prefix, folder: paths.resolve(paths.parent(path), folder) });
    }
  }
  for (const { packageName, path } of await readAllScriptFiles(site, 'package')) {
    if (packageName) aliases.push({ prefix: `${packageName}/src/`, folder: paths.child(paths.parent(path), 'src') });
  }
  return aliases.filter(({ folder }) => paths.contains(topFolderOf(site), folder));
}

/** Where the path should be. None if it is there, may be generated, or has no known alias. */
async function findMissingTargets(site: Site, aliases: readonly Alias[], path: string): Promise<string[]> {
  const tracked = await trackedFiles(site);
  const targets: string[] = [];
  for (const { prefix, folder } of aliases.filter((alias) => path.startsWith(alias.prefix))) {
    const rest = path.slice(prefix.length);
    // A bundler may give the same alias to another folder.
    if (spellingsOf(rest).some((it) => endsTrackedPath(tracked, it))) return [];
    const target = site.disk.paths.resolve(folder, `./${rest}`);
    for (const it of spellingsOf(target)) if (tracked.isKeptElsewhere(it) || (await site.disk.exists(it))) return [];
    if (await isIgnored(site, target)) return [];
    targets.push(target);
  }
  return targets;
}

function isMeant({ text: { source }, references }: ReferringFile, { span }: AliasedPath): boolean {
  const excuses = [tellsOfRemoval, knowsItIsAbsent, tellsToCreate, forbids];
  return !excuses.some((says) => says(source, span)) && references.isInCode(span);
}

interface Fate {
  readonly words: string;
  readonly lastCommit?: string;
}

async function describeFate(site: Site, targets: readonly string[]): Promise<Fate | undefined> {
  const nameOf = (path: string): string => site.disk.paths.relative(topFolderOf(site), path);
  const former = formerEndings(await removedNamesOf(site));
  const target = targets.flatMap(spellingsOf).find((it) => former.has(nameOf(it)));
  const fate = target && (await fatesOf(site, [target])).get(target);
  if (!target || !fate) return undefined;
  const { renamedTo, lastCommit } = fate;
  return {
    words: `${nameOf(target)}, which was ${renamedTo ? `renamed to ${nameOf(renamedTo)}` : 'removed'}`,
    lastCommit,
  };
}

/** Code samples import what never was, so an import counts only where most others exist. `@/lib` may be any project's. */
function isStated(file: ReferringFile, { path, span, isImport }: AliasedPath, isAmongLive: boolean): boolean {
  if (isImport && (!isAmongLive || mayBeGeneric(file))) return false;
  return /^@.*\/.*[/.]/.test(path) && !MADE_UP_NAME.test(path) && !allowsAbsence(file.text.source, span);
}

export async function findDeadAliases(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  const { paths } = site.disk;
  const uses = file.bases.length ? file.references.snippets.flatMap(findAliasedPaths) : [];
  if (!uses.length) return [];
  const aliases = await readAliases(site);
  const tracked = await trackedFiles(site);
  const dead: DeadReference[] = [];
  const known = groupBy(
    uses.filter(({ path }) => aliases.some(({ prefix }) => path.startsWith(prefix))),
    (use) => use.path,
  );
  const missing: { path: string; group: AliasedPath[]; targets: string[] }[] = [];
  for (const [path, group] of known) {
    const targets = await findMissingTargets(site, aliases, path);
    if (targets.length) missing.push({ path, group, targets });
  }
  const isAmongLive = known.size >= 2 * missing.length;
  for (const { path, group, targets } of missing) {
    const places = group.filter((use) => isMeant(file, use));
    if (!places.length) continue;
    const spans = places.map(({ span }) => span);
    const fate = await describeFate(site, targets);
    const isDoubtful = !fate || (mayBeGeneric(file) && places.every(({ isImport }) => isImport));
    // Another package may give the same alias to a folder of its own.
    const near = targets.find((it) => paths.contains(file.bases[0] ?? it, it) && tracked.has(paths.parent(it)));
    if (fate)
      dead.push({ file, spans, isDoubtful, lastCommit: fate.lastCommit, message: `${path} stands for ${fate.words}.` });
    else if (near && places.some((use) => isStated(file, use, isAmongLive))) {
      const message = `${path} stands for ${paths.relative(topFolderOf(site), near)}, which is not there.`;
      dead.push({ file, spans, isDoubtful, message });
    }
  }
  return dead;
}
