// Paths that miss a file of today by their letter case, or by their number of `../`.
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import type { DeadEnd } from './dead-ends';
import { FILE_IN_FOLDER } from './dead-reference';
import type { Evidence } from './path-evidence';
import type { Reading } from './referring-files';
import { trackedEndings } from './shortened-paths';

const STEPS_UP = /^(\.\.\/)+/;

/** A single word, such as `Tests/`, is often a title or the name of a module. */
const TELLING_FOLDER = /\w[/.].+\/$/;

async function findOtherCase(site: Site, { kind, path, wholePath, readings }: DeadEnd): Promise<Evidence | undefined> {
  const isFolderByItsPath = kind === 'code' && TELLING_FOLDER.test(path);
  if (kind !== 'link' && !FILE_IN_FOLDER.test(wholePath) && !isFolderByItsPath) return undefined;
  const { paths } = site.disk;
  const top = topFolderOf(site);
  const tracked = trackedEndings(await trackedFiles(site));
  for (const reading of readings) {
    const name = tracked.inOtherCase(paths.relative(top, reading.target));
    if (name) return { ...reading, kind: 'letter-case', newTarget: paths.resolve(top, name) };
  }
  return undefined;
}

/** A link or a page with too many `../`, which leaves the project on its way to one of the project's own files. */
async function findOvershot(site: Site, path: string, { base, target }: Reading): Promise<Evidence | undefined> {
  const top = topFolderOf(site);
  const name = path.replace(STEPS_UP, '');
  if (site.disk.paths.contains(top, target) || !FILE_IN_FOLDER.test(name)) return undefined;
  const meant = site.disk.paths.resolve(top, name);
  return (await trackedFiles(site)).has(meant) ? { kind: 'wording', base, target: meant, newTarget: meant } : undefined;
}

/** A link with too few `../`, to a file that lies from some folder further up. */
async function findUndershot(site: Site, path: string, reading: Reading): Promise<Evidence | undefined> {
  const { paths } = site.disk;
  const name = path.replace(STEPS_UP, '');
  if (name === path || !FILE_IN_FOLDER.test(name)) return undefined;
  const tracked = await trackedFiles(site);
  const above = paths.lineage(paths.resolve(reading.base, path.slice(0, -name.length)));
  const [meant, ...others] = above.map((folder) => paths.resolve(folder, name)).filter((it) => tracked.has(it));
  return meant && !others.length ? { ...reading, kind: 'link', newTarget: meant } : undefined;
}

export async function findMisspelling(site: Site, deadEnd: DeadEnd): Promise<Evidence | undefined> {
  const { kind, path, readings } = deadEnd;
  const otherCase = await findOtherCase(site, deadEnd);
  const [reading] = readings;
  if (otherCase || !reading) return otherCase;
  if (kind === 'link') return (await findOvershot(site, path, reading)) ?? findUndershot(site, path, reading);
  return path.endsWith('.md') ? findOvershot(site, path, reading) : undefined;
}
