// Where git cannot make a symbolic link, as on Windows by default, it writes a file that holds the link's target.
import type { Loaded, Skipped, Stack } from '../model/stack';
import type { Disk } from '../workspace/disk';
import { PathNames } from '../workspace/path-names';
import type { Site } from '../workspace/site';
import { TEXT } from '../workspace/text-reader';

/** Git ends it with no line break. */
const BARE_PATH = /^[^\s@]{1,300}$/;

/** The file that `path` was meant to link to, if its whole text, `source`, is that of such a link. */
export async function findTextLinkTarget(disk: Disk, path: string, source: string): Promise<string | undefined> {
  if (!BARE_PATH.test(source)) return undefined;
  const targetPath = disk.paths.resolve(disk.paths.parent(path), source);
  const target = await disk.locate(targetPath);
  return target.kind === 'file' && !disk.paths.same(target.realPath, path) ? targetPath : undefined;
}

export const textLinkSentence = (reader: string, source: string): string =>
  `This looks like a link that was checked out as text: ${reader} gets the words "${source}", not that file.`;

async function findTarget(disk: Disk, { path, text, isFile }: Loaded): Promise<string | undefined> {
  if (!isFile || !BARE_PATH.test(text.trim())) return undefined;
  const { value: file } = await disk.read(path, TEXT);
  return file && findTextLinkTarget(disk, path, file.source);
}

function withFlaw(link: Loaded): Loaded {
  const sentence = `${link.why.sentence}; it looks like a link that was checked out as text`;
  return { ...link, why: { ...link.why, short: 'link as text', sentence } };
}

function rowOfTarget(names: PathNames, link: Loaded, path: string): Skipped {
  const sentence = `${names.path(link.path)} looks like a link to it that was checked out as text, so only its name is sent`;
  const why = { code: 'link-as-text', short: 'link as text', sentence, place: { path: link.path, line: 1 } };
  return { path, name: names.path(path), scope: link.scope, kind: link.kind, why, isFile: true, isMistake: true };
}

/** Marks each such link, and names it as the cause for a target that does not load. */
export async function withTextLinksNamed(site: Site, stack: Stack): Promise<Stack> {
  const { disk } = site;
  let { loaded, notLoaded } = stack;
  for (const link of stack.loaded) {
    const target = await findTarget(disk, link);
    if (!target) continue;
    loaded = loaded.map((entry) => (entry === link ? withFlaw(link) : entry));
    const isTarget = ({ path }: Loaded | Skipped): boolean => disk.paths.same(path, target);
    if ([...loaded, ...stack.undetermined].some(isTarget)) continue;
    notLoaded = [rowOfTarget(new PathNames(site), link, target), ...notLoaded.filter((entry) => !isTarget(entry))];
  }
  return { ...stack, loaded, notLoaded };
}
