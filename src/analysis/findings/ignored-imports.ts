import { DOCUMENT } from '../../formats/document-reader';
import { pathSpan } from '../../formats/mentions';
import type { Site } from '../../workspace/site';
import { type Occurrence, where } from './finding';

/** For an assistant that follows no `@` import: those in the file at `path`, but for the files that it gets anyway. */
export async function findIgnoredImports(
  { disk, home }: Site,
  assistantName: string,
  path: string,
  loadedPaths: readonly string[],
): Promise<Occurrence[]> {
  const { paths } = disk;
  const document = (await disk.read(path, DOCUMENT)).value;
  if (!document?.mentions.length) return [];
  const folder = paths.parent((await disk.locate(path)).realPath);
  const loaded = await Promise.all(loadedPaths.map((it) => disk.locate(it)));
  const found: Occurrence[] = [];
  for (const mention of document.mentions.filter(({ flaw }) => !flaw)) {
    const written = mention.path.replace(/^~(?=\/)/, () => home);
    const target = await disk.locate(paths.resolve(folder, written));
    if (target.kind !== 'file' || loaded.some(({ realPath }) => paths.same(realPath, target.realPath))) continue;
    found.push({
      ...where(path, document, pathSpan(mention)),
      message: `${assistantName} does not follow imports: it gets the name ${mention.path}, and none of that file's text.`,
      decision: { key: path },
    });
  }
  return found;
}
