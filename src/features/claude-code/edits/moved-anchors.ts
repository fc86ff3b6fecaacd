// Where a file's anchors, as in `#api`, are after parts of it have moved, and the links of other files to them.
import { editOf } from '../../../analysis/edits/file-changes';
import { holds } from '../../../analysis/edits/spans';
import { firstThatExists, linkTextEdits } from '../../../analysis/references/moved-references';
import {
  readingsOf,
  readProjectFile,
  type ReferringFile,
  referringFiles,
} from '../../../analysis/references/referring-files';
import type { WholeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { groupBy, uniqueBy } from '../../../base/collections';
import type { Span, TextEdit } from '../../../base/text';
import { type Outline, parseOutline, type Section } from '../../../formats/markdown-outline';
import { writeReference } from '../../../formats/references';
import type { FileChange } from '../../../model/plan';
import { isUtf8 } from '../../../workspace/file-system';
import { topFolderOf } from '../../../workspace/site';

/** By its old name in lower case, each anchor's file and name. Paths are real ones. */
export type Anchors = ReadonlyMap<string, { readonly path: string; readonly name: string }>;

export interface Departure {
  readonly span: Span;
  /** The real path of the file that the text goes to. Absent for text that is removed. */
  readonly to?: string;
  /** The text that the file at `to` has already. */
  readonly present?: string;
  /** A line that takes the place of the text, under the heading that it began with, which stays too. */
  readonly pointer?: string;
}

const HTML_ANCHOR = /<a (?:id|name)=["']([^"'<>\s]+)/g;
const FRAGMENT = /#[^\s`)>"']+/y;

const slugOf = ({ title }: Section): string =>
  title
    .toLowerCase()
    .replace(/\]\([^()]*\)|<\/?[a-z][^<>]*>|[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** As GitHub and VS Code make them: a second "Setup" is `setup-1`. */
function namesOf(sections: readonly Section[]): Map<Section, string> {
  const alike = [...groupBy(sections, slugOf)];
  return new Map(alike.flatMap(([slug, all]) => all.map((it, index) => [it, index ? `${slug}-${index}` : slug])));
}

export function placeAnchors(
  from: string,
  source: string,
  { sections }: Outline,
  pieces: readonly Departure[],
): Anchors {
  const pieceAt = (span: Span): Departure | undefined => pieces.find((it) => holds(it.span, span));
  const stays = ({ start, heading }: Section): boolean => {
    const piece = pieceAt(heading);
    return !piece || (!!piece.pointer && piece.span.start === start);
  };
  const oldNames = namesOf(sections);
  const anchors = new Map<string, { path: string; name: string }>();
  const place = (path: string, headings: readonly Section[]): void => {
    for (const [section, name] of namesOf(headings)) {
      const old = oldNames.get(section);
      if (!old) continue;
      anchors.set(old, { path, name });
      anchors.set(encodeURI(old).toLowerCase(), { path, name: encodeURI(name) });
    }
  };
  place(from, sections.filter(stays));
  for (const [to, [first]] of groupBy(pieces, (it) => it.to)) {
    const arriving = sections.filter(({ heading }) => pieceAt(heading)?.to === to);
    if (to) place(to, [...(parseOutline(first.present ?? '')?.sections ?? []), ...arriving]);
  }
  for (const { 1: name = '', index } of source.matchAll(HTML_ANCHOR))
    anchors.set(name.toLowerCase(), { path: pieceAt({ start: index, end: index + 1 })?.to ?? from, name });
  return anchors;
}

/** The file and the fragment that a link to `fragment`, such as `#api`, has to name. Its spelling is kept. */
export function findAnchor(anchors: Anchors, fragment: string): { path: string; fragment: string } | undefined {
  const old = fragment.slice(1).toLowerCase();
  const anchor = anchors.get(old);
  return anchor && { path: anchor.path, fragment: anchor.name.toLowerCase() === old ? fragment : `#${anchor.name}` };
}

async function followLinks(
  { disk }: ClaudeLaunch,
  file: ReferringFile,
  from: string,
  anchors: Anchors,
): Promise<TextEdit[]> {
  const { paths } = disk;
  const edits: TextEdit[] = [];
  for (const reference of file.references.possible) {
    const { start, end } = reference.span;
    FRAGMENT.lastIndex = end;
    const [fragment = ''] = FRAGMENT.exec(file.text.source) ?? [];
    const now = findAnchor(anchors, fragment);
    const reading = now && (await firstThatExists(disk, readingsOf(paths, file, reference)));
    if (!reading || !paths.same((await disk.locate(reading.target)).realPath, from)) continue;
    if (!file.references.isReal(reference)) continue;
    if (now.fragment !== fragment) edits.push({ start: end, end: end + fragment.length, text: now.fragment });
    if (now.path === from) continue;
    edits.push({ start, end, text: writeReference(reference, paths.relative(reading.base, now.path)) });
    if (reference.kind === 'link')
      edits.push(...linkTextEdits(paths, file, reference, reading, (it) => (it === reading.target ? now.path : it)));
  }
  return uniqueBy(edits, ({ start }) => start);
}

/** An earlier move may have made such a page, with links back to the file. */
async function pagesNamedIn(launch: ClaudeLaunch, file: ReferringFile): Promise<ReferringFile[]> {
  const { disk } = launch;
  const pages: ReferringFile[] = [];
  for (const reference of file.references.possible.filter(({ path }) => path.endsWith('.md'))) {
    const reading = await firstThatExists(disk, readingsOf(disk.paths, file, reference));
    if (reading) pages.push(...(await readProjectFile(launch, reading.target, disk.paths.parent(reading.target))));
  }
  return pages.filter(({ path }) => disk.paths.contains(topFolderOf(launch), path));
}

/** The changes of the other instruction texts, and of the pages that the file at `from` names. */
export async function followAnchors(inventory: WholeInventory, from: string, anchors: Anchors): Promise<FileChange[]> {
  const { launch } = inventory;
  const texts = await referringFiles(inventory, inventory.folders);
  const { paths } = launch.disk;
  const own = texts.find(({ path }) => paths.same(path, from));
  const pages = own ? await pagesNamedIn(launch, own) : [];
  const changes: FileChange[] = [];
  for (const file of uniqueBy([...texts, ...pages], ({ path }) => paths.key(path))) {
    const edits = file !== own && isUtf8(file.text) ? await followLinks(launch, file, from, anchors) : [];
    if (edits.length) changes.push(editOf(file.path, file.text.source, edits));
  }
  return changes;
}
