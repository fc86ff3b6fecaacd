// The globs in code spans that matched source files once, and match none today.
import { readGlob } from '../../formats/references';
import { saysItIsGone } from '../../formats/removal-words';
import { removedNamesOf } from '../../workspace/git/history';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isIgnored } from './dead-ends';
import type { DeadReference } from './dead-reference';
import type { ReferringFile } from './referring-files';
import { SOURCE_FILE } from './relied-on';

export async function findDeadGlobs(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  const dead: DeadReference[] = [];
  const tracked = await trackedFiles(site);
  const resolve = (name: string): string => site.disk.paths.resolve(topFolderOf(site), name);
  for (const { span, folder, pattern } of file.references.snippets.flatMap(readGlob)) {
    if (!file.bases.length || !SOURCE_FILE.test(span.text) || !tracked.has(resolve(folder))) continue;
    if (tracked.entries.some(({ name }) => pattern.test(name))) continue;
    const former = (await removedNamesOf(site)).find((name) => pattern.test(name));
    if (!former || saysItIsGone(file.text.source, span) || (await isIgnored(site, resolve(former)))) continue;
    dead.push({ file, spans: [span], isDoubtful: true, message: `No file matches ${span.text} any more.` });
  }
  return dead;
}
