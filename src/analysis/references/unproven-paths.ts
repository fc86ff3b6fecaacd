// The paths that git never had, and that a text still takes for the project's own.
import { withoutBom } from '../../base/text';
import type { Reference } from '../../formats/references';
import { tellsToCreate } from '../../formats/removal-words';
import { removedNamesOf } from '../../workspace/git/history';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';
import { isMadeByCode } from './command-arguments';
import type { DeadEnd } from './dead-ends';
import { isBesideSkill, isProjectName, MADE_UP_NAME, mayBeGeneric } from './dead-reference';
import { isPlacedElsewhere } from './doubts';
import type { Reading } from './referring-files';
import { type Footing, isPageToRead, isReliedOn, SOURCE_FILE } from './relied-on';
import { endsTrackedPath, formerEndings, skipsFolders, trackedEndings } from './shortened-paths';

/** The reading of which the project has most. */
function findFooting(site: Site, tracked: Tracked, deadEnd: DeadEnd): Reading & { footing: Footing } {
  const { paths } = site.disk;
  const { wholePath, readings, file } = deadEnd;
  const starts = [...file.bases, paths.parent(file.path)];
  const isInFolder = ({ target }: Reading): boolean =>
    !starts.includes(paths.parent(target)) && tracked.has(paths.parent(target));
  const inFolder = readings.find(isInFolder);
  if (inFolder) return { ...inFolder, footing: 'folder' };
  const below = readings.find(({ base, target }) => tracked.has(paths.below(base, target)[0] ?? target));
  if (below) return { ...below, footing: 'above' };
  const folder = wholePath.replace(/\/?[^/]+\/?$/, '');
  const [likeliest = { base: site.folder, target: site.folder }] = readings;
  return { ...likeliest, footing: folder && endsTrackedPath(tracked, folder) ? 'above' : 'none' };
}

/** Also under a longer or a shorter path, as in "Create `web/scripts/a.sh`", then `cd web && sh scripts/a.sh`. */
async function isMadeByText({ file, path, references }: DeadEnd): Promise<boolean> {
  const isCreated = (it: Reference): boolean =>
    it.path.endsWith(`/${path}`) && tellsToCreate(file.text.source, it.span);
  return file.references.possible.some(isCreated) || isMadeByCode(file, references);
}

function mayBeOfProject(site: Site, deadEnd: DeadEnd): boolean {
  const { path, wholePath, file, references, mayBeShort, isAmongLivePaths, isOneOfTooMany } = deadEnd;
  if (!wholePath.includes('/') && mayBeGeneric(file) && !isAmongLivePaths) return false;
  if (isBesideSkill(file) && !isAmongLivePaths) return false;
  // The folder of `out/<name>.md` is mostly made with its first file.
  const isStem = references.every(({ kind, span }) => kind === 'prose' && file.references.snippetAround(span));
  if (isOneOfTooMany || mayBeShort || (isStem && path.endsWith('/'))) return false;
  return !MADE_UP_NAME.test(wholePath) && !isProjectName(site, path.replace(/\/$/, ''));
}

/** A path that starts with a slash is the project's only as a source file deep in a folder that is there. */
const mayBeRoute = ({ path }: DeadEnd, footing: Footing): boolean =>
  path.startsWith('/') && !(footing === 'folder' && SOURCE_FILE.test(path) && path.split('/').length > 3);

/** Whether a folder above it was removed. Any project may have had one at the top, such as `docs`. */
async function hasFormerFolder(site: Site, tracked: Tracked, { readings, file }: DeadEnd): Promise<boolean> {
  const { paths } = site.disk;
  const former = formerEndings(await removedNamesOf(site));
  const isFormer = (it: string): boolean => !tracked.has(it) && former.has(paths.relative(topFolderOf(site), it));
  const skipped = mayBeGeneric(file) ? 1 : 0;
  return readings.some(({ base, target }) => paths.below(base, target).slice(skipped).some(isFormer));
}

/** As `lib/dates` does for `lib/dates.ts`. */
const lacksExtension = ({ entries }: Tracked, path: string): boolean =>
  /\/[^./]+$/.test(path) && entries.some(({ name }) => `/${name}`.includes(`/${path.replace(/^[./]+\//, '')}.`));

/** Whether it names a file of today without its extension, or without some folders on the way. */
function isAbridged(site: Site, tracked: Tracked, path: string): boolean {
  const isFromTop = tracked.has(site.disk.paths.resolve(topFolderOf(site), `./${path.replace(/\/.*/, '')}`));
  return (!isFromTop && skipsFolders(tracked, path)) || lacksExtension(tracked, path);
}

/** A run makes `data/` if a pattern is `api/data/*.csv`, though git does not ignore the path as it is written. */
async function isNamedInIgnoreFile(site: Site, tracked: Tracked, { base, target }: Reading): Promise<boolean> {
  const { disk } = site;
  const missing = disk.paths.below(base, target).find((step) => !tracked.has(step));
  if (!missing || SOURCE_FILE.test(target)) return false;
  for (const name of trackedEndings(tracked).endingIn('.gitignore')) {
    const text = (await disk.read(disk.paths.resolve(topFolderOf(site), name), TEXT)).value?.source ?? '';
    const patterns = withoutBom(text).replace(/^[#!].*/gm, '');
    if (patterns.split(/[/\s]/).includes(disk.paths.name(missing))) return true;
  }
  return false;
}

/** `isDeadElsewhere`: another file has the same path, and is reported for it. */
export async function findByWording(
  site: Site,
  deadEnd: DeadEnd,
  isDeadElsewhere = false,
): Promise<(Reading & { kind: 'page-to-read' | 'wording'; isInFormerFolder: boolean }) | undefined> {
  const { file, wholePath, references } = deadEnd;
  if (!mayBeOfProject(site, deadEnd)) return undefined;
  const tracked = await trackedFiles(site);
  const { footing, ...reading } = findFooting(site, tracked, deadEnd);
  if (mayBeRoute(deadEnd, footing)) return undefined;
  const isToRead = footing === 'folder' && references.some((it) => isPageToRead(file, it));
  const isInFormerFolder = await hasFormerFolder(site, tracked, deadEnd);
  const needsWording = !isToRead && !isDeadElsewhere && !isInFormerFolder;
  if (needsWording && !references.some((it) => isReliedOn(deadEnd, it, footing))) return undefined;
  if (isAbridged(site, tracked, wholePath) || (await isMadeByText(deadEnd))) return undefined;
  if (await isNamedInIgnoreFile(site, tracked, reading)) return undefined;
  if (references.some(({ span }) => isPlacedElsewhere(site, tracked, file, span))) return undefined;
  return { ...reading, isInFormerFolder, kind: isToRead ? 'page-to-read' : 'wording' };
}
