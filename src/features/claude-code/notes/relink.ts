// Keeps the links of a memory folder right when its notes get other names or places.
import {
  indexLinks,
  linkedPaths,
  type MemoryStore,
  type Note,
  noteOfLink,
} from '../../../assistants/claude-code/memory/store';
import type { TextEdit } from '../../../base/text';
import { findFrontMatter } from '../../../formats/front-matter';
import { findBareNames, findNoteLinks, isBare, type NoteLink } from '../../../formats/note-links';
import type { Disk } from '../../../workspace/disk';
import { linkTarget } from './notes';
import { quoted } from '../../../analysis/edits/replace-patterns';

/** Where a note goes, and the `name` that it has there. */
export interface Destination {
  readonly path: string;
  readonly name?: string;
}

/** A note or the index, which is read at `path` and written at `newPath`. */
export interface LinkingFile {
  readonly path: string;
  readonly newPath: string;
  readonly source: string;
}

/** Bare file names count in the index alone: in a note, one may as well name a file of the project. */
export function linksToNotes(
  disk: Disk,
  store: MemoryStore,
  { path, source }: Pick<LinkingFile, 'path' | 'source'>,
): { link: NoteLink; note: Note }[] {
  const links = path === store.indexPath ? indexLinks(source) : findNoteLinks(source);
  return links.flatMap((link) => {
    const note = noteOfLink(disk, store.notes, path, link);
    return note ? [{ link, note }] : [];
  });
}

/** `to`, written in the manner of `written` in a file at `from`. */
function respelled({ paths, home }: Disk, written: string, from: string, to: string): string {
  if (written.startsWith('~') && paths.contains(home, to)) return `~/${paths.relative(home, to)}`;
  return paths.isAbsolute(written) ? paths.withSlashes(to) : paths.relative(paths.parent(from), to);
}

function newTarget(disk: Disk, file: LinkingFile, link: NoteLink, note: Note, to: Destination): string {
  if (link.kind === 'name')
    return link.target === note.name ? (to.name ?? link.target) : disk.paths.name(to.path).slice(0, -3);
  if (linkedPaths(disk, file.newPath, link).includes(to.path)) return link.target;
  return respelled(disk, link.target, file.newPath, to.path);
}

/** A bare name ends at a space or a mark, so a name that has one becomes a link. */
function retargeted(source: string, link: NoteLink, target: string): TextEdit {
  if (link.kind === 'name') return { ...link.targetSpan, text: target };
  if (!isBare(link)) return { ...link.targetSpan, text: linkTarget(target) };
  if (findBareNames(target, [])[0]?.target === target) return { ...link.span, text: target };
  const { start, end } = link.span;
  const backticks = Number(source[start - 1] === '`' && source[end] === '`');
  const written = /[()<>#]/.test(target) ? linkTarget(target) : `<${target}>`;
  return { start: start - backticks, end: end + backticks, text: `[${target}](${written})` };
}

export function relinkEdits(
  disk: Disk,
  store: MemoryStore,
  file: LinkingFile,
  destinations: ReadonlyMap<Note, Destination>,
): TextEdit[] {
  return linksToNotes(disk, store, file).flatMap(({ link, note }) => {
    const destination = destinations.get(note);
    const text = destination ? newTarget(disk, file, link, note, destination) : link.target;
    return text === link.target ? [] : [retargeted(file.source, link, text)];
  });
}

const NAME_FIELD = /^name:[ \t]*(?:"([^"\\\r\n]*)"|'([^'\r\n]*)'|([^\s"'|>][^\r\n]*?))(?:[ \t]+#.*)?[ \t]*$/dm;
const PLAIN_NAME = /^(?!(?:true|false|null|yes|no|on|off)$)\p{L}[\p{L}\p{M}\p{N}_. -]*$/iu;

/** Sets a note's `name`. Empty if it has none that stands on one line. */
export function nameEdits(source: string, name: string): TextEdit[] {
  const block = findFrontMatter(source)?.span;
  const field = block && NAME_FIELD.exec(source.slice(block.start, block.end));
  const [, double, single, plain] = field?.indices ?? [];
  const [start, end] = double ?? single ?? plain ?? [];
  if (!block || start === undefined || end === undefined) return [];
  const quotes = plain ? 0 : 1;
  const text = plain && PLAIN_NAME.test(name) ? name : quoted(name);
  return [{ start: block.start + start - quotes, end: block.start + end + quotes, text }];
}
