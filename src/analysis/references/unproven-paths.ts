// The paths that git never had, and that a text still takes for the project's own.
import { isOfAnotherRepository } from '../../formats/other-repositories';
import type { Reference } from '../../formats/references';
import { tellsToCreate } from '../../formats/removal-words';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isMadeByCode } from './command-arguments';
import type { DeadEnd } from './dead-ends';
import { isProjectName, MADE_UP_NAME } from './dead-reference';
import type { Reading } from './referring-files';
import { type Footing, isPageToRead, isReliedOn } from './relied-on';
import { endsTrackedPath, skipsFolders } from './shortened-paths';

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

function mayBeOfProject(site: Site, { path, wholePath, mayBeShort, isOneOfTooMany }: DeadEnd): boolean {
  if (isOneOfTooMany || mayBeShort || path.startsWith('/')) return false;
  return !MADE_UP_NAME.test(wholePath) && !isProjectName(site, path.replace(/\/$/, ''));
}

/** `isDeadElsewhere`: another file has the same path, and is reported for it. */
export async function findByWording(
  site: Site,
  deadEnd: DeadEnd,
  isDeadElsewhere = false,
): Promise<(Reading & { kind: 'page-to-read' | 'wording' }) | undefined> {
  const { file, wholePath, references } = deadEnd;
  if (!mayBeOfProject(site, deadEnd)) return undefined;
  const tracked = await trackedFiles(site);
  const { footing, ...reading } = findFooting(site, tracked, deadEnd);
  const isToRead = footing === 'folder' && references.some((it) => isPageToRead(file, it));
  if (!isToRead && !isDeadElsewhere && !references.some((it) => isReliedOn(deadEnd, it, footing))) return undefined;
  const isFromTop = tracked.has(site.disk.paths.resolve(topFolderOf(site), `./${wholePath.replace(/\/.*/, '')}`));
  if ((!isFromTop && skipsFolders(tracked, wholePath)) || (await isMadeByText(deadEnd))) return undefined;
  const isOwn = (name: string): boolean => isProjectName(site, name) || endsTrackedPath(tracked, name);
  if (references.some(({ span }) => isOfAnotherRepository(file.text, span, isOwn))) return undefined;
  return { ...reading, kind: isToRead ? 'page-to-read' : 'wording' };
}
