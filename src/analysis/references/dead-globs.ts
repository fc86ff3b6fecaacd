// The globs in code spans that matched files once, and match none today.
import { groupBy } from '../../base/collections';
import { readGlob } from '../../formats/plain-globs';
import { allowsAbsence, saysItIsGone } from '../../formats/removal-words';
import { removedNamesOf } from '../../workspace/git/history';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isIgnored } from './dead-ends';
import { type DeadReference, MAX_GUESSES, mayBeGeneric } from './dead-reference';
import type { ReferringFile } from './referring-files';
import { SOURCE_FILE } from './relied-on';
import { endsTrackedPath } from './shortened-paths';

/** Pages and data come and go in a folder such as `.changeset/*.md`, and in those that a skill fills. */
const mayFillAgain = (file: ReferringFile, glob: string): boolean =>
  !SOURCE_FILE.test(glob) && (mayBeGeneric(file) || /\/\*\.\w+$/.test(glob));

export async function findDeadGlobs(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  if (!file.bases.length) return [];
  const { source } = file.text;
  const tracked = await trackedFiles(site);
  const globs = file.references.snippets.flatMap(readGlob).slice(0, MAX_GUESSES);
  const dead: DeadReference[] = [];
  for (const [glob, uses] of groupBy(globs, ({ span }) => span.text)) {
    const [first] = uses;
    // A folder that is gone has a finding of its own.
    if (!first || mayFillAgain(file, glob) || !endsTrackedPath(tracked, first.folder)) continue;
    if (tracked.entries.some(({ name }) => first.pattern.test(name))) continue;
    const former = (await removedNamesOf(site)).find((name) => first.pattern.test(name));
    if (!former || (await isIgnored(site, site.disk.paths.resolve(topFolderOf(site), former)))) continue;
    const spans = uses.map(({ span }) => span).filter((it) => !saysItIsGone(source, it) && !allowsAbsence(source, it));
    dead.push({ file, spans, isDoubtful: true, message: `No file matches ${glob} any more.` });
  }
  return dead;
}
