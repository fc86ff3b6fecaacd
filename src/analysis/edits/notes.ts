import { asAgentIndex, readIndex } from '../../assistants/claude-code/memory/index-text';
import { type MemoryStore, type Note, noteOfLink, type NoteType } from '../../assistants/claude-code/memory/store';
import { Refusal } from '../../base/refusal';
import { applyEdits, lineAround, type TextEdit } from '../../base/text';
import { parseDocument } from '../../formats/document';
import { writeFields } from '../../formats/fields';
import { findFrontMatter } from '../../formats/front-matter';
import { findNoteLinks, type NoteLink } from '../../formats/note-links';
import type { FileChange, Draft } from '../../model/plan';
import type { Disk } from '../../workspace/disk';
import { appendTo, contentOf, create, editOf, rewrite } from './file-changes';
import { markdownName } from './names';

const HOOK_LENGTH = 120;

export const linkTarget = (relative: string): string =>
  relative.replace(/[ ()<>#]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

export function indexLine({
  relative,
  stem,
  name = stem,
  description,
}: Pick<Note, 'relative' | 'stem' | 'name' | 'description'>): string {
  const characters = [...(description ?? '')];
  const hook =
    characters.length > HOOK_LENGTH ? `${characters.slice(0, HOOK_LENGTH).join('').trimEnd()}…` : description;
  return `- [${name.replace(/[[\]\\]/g, '\\$&')}](${linkTarget(relative)})${hook ? ` — ${hook}` : ''}`;
}

/** Appends to the index. A first MEMORY.md ends the made-up index, so it also lists the notes that are already there. */
export async function addToIndex(
  disk: Disk,
  store: MemoryStore,
  lines: readonly string[],
): Promise<Pick<Draft, 'changes' | 'remarks'>> {
  const all = [...new Set([...(store.index ? [] : store.notes.map(indexLine)), ...lines])];
  const change = await rewrite(disk, store.indexPath, (text) => (all.length ? appendTo(text, all.join('\n')) : text));
  const document = await parseDocument({ source: change.after as string });
  const isCut = readIndex(store.agent ? asAgentIndex(document) : document).cut;
  return {
    changes: [change],
    remarks: isCut
      ? ['The end of MEMORY.md falls below the cut, so Claude will not see what was added. Shorten the index.']
      : [],
  };
}

export interface NewNote {
  readonly name: string;
  readonly type: NoteType;
  readonly text: string;
}

export async function planRemember(disk: Disk, store: MemoryStore, { name, type, text }: NewNote): Promise<Draft> {
  const relative = markdownName(name);
  const stem = relative.slice(0, -3);
  const description = text.replace(/\s+/g, ' ').trim();
  const note = await create(
    disk,
    disk.paths.child(store.folder, relative),
    `${writeFields({ name: stem, description, metadata: { type } })}\n${text.trim()}\n`,
  );
  const title = stem.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
  const { changes, remarks } = await addToIndex(disk, store, [indexLine({ relative, stem, name: title, description })]);
  return { title: `Remember ${stem}`, changes: [note, ...changes], remarks };
}

type LinkEditor = (link: NoteLink, file: { readonly path: string; readonly source: string }) => TextEdit | undefined;

function editsOfLinksTo(
  disk: Disk,
  store: MemoryStore,
  note: Note,
  file: { path: string; source: string },
  edit: LinkEditor,
): TextEdit[] {
  return findNoteLinks(file.source).flatMap(
    (link) => (noteOfLink(disk, store.notes, file.path, link) === note && edit(link, file)) || [],
  );
}

/** Edits every link to `note` in the index and in the other notes. */
function editLinksTo(disk: Disk, store: MemoryStore, note: Note, edit: LinkEditor): FileChange[] {
  const files = [
    { path: store.indexPath, source: store.index?.document.source },
    ...store.notes.filter((other) => other !== note),
  ];
  return files.flatMap(({ path, source = '' }) => {
    const edits = editsOfLinksTo(disk, store, note, { path, source }, edit);
    return edits.length ? [editOf(path, source, edits)] : [];
  });
}

/** Takes a link out: its whole line if that is the index's entry for it alone, else only the link around its label. */
export function unlink(link: NoteLink, source: string, inIndex: boolean): TextEdit {
  const { start, end, next } = lineAround(source, link.span.start);
  const isEntry =
    /^\s*([-*+]|\d+\.)?[\s*]*$/.test(source.slice(start, link.span.start)) &&
    findNoteLinks(source.slice(start, end)).length === 1;
  if (inIndex && isEntry) return { start, end: next, text: '' };
  return {
    ...link.span,
    text:
      link.kind === 'name'
        ? link.target
        : source.slice(link.span.start + 1, source.lastIndexOf('](', link.targetSpan.start)),
  };
}

async function removalOf(disk: Disk, { path, isLink }: Note): Promise<FileChange> {
  if (isLink) throw new Refusal(`${path} is a link, which undo could not bring back. Change it in a terminal.`);
  const before = await contentOf(disk, path);
  if (before === undefined) throw new Refusal(`${path} is gone.`);
  return { path, before };
}

export async function planForget(disk: Disk, store: MemoryStore, note: Note): Promise<Draft> {
  // In a note, a [[name]] without a note is no mistake, so it stays.
  const unlinked = editLinksTo(disk, store, note, (link, { path, source }) =>
    path === store.indexPath || link.kind === 'file' ? unlink(link, source, path === store.indexPath) : undefined,
  );
  return { title: `Forget ${note.stem}`, changes: [...unlinked, await removalOf(disk, note)] };
}

/** A `name` that is an identifier follows the file; one that is a title stays. */
function renameField({ source = '', name }: Note, stem: string): TextEdit[] {
  const block = findFrontMatter(source)?.span;
  const field =
    block && /^(name:[ \t]*["']?)([\p{L}\p{M}\p{N}_.-]+)["']?[ \t]*$/dmu.exec(source.slice(block.start, block.end));
  const [start, end] = field?.indices?.[2] ?? [];
  if (!block || start === undefined || end === undefined || field?.[2] !== name) return [];
  const needsQuotes = !/["']$/.test(field?.[1] ?? '') && !/^\p{L}[\p{L}\p{N}_. -]*$/u.test(stem);
  return [{ start: block.start + start, end: block.start + end, text: needsQuotes ? JSON.stringify(stem) : stem }];
}

export async function planRename(disk: Disk, store: MemoryStore, note: Note, name: string): Promise<Draft> {
  const fileName = markdownName(name);
  const stem = fileName.slice(0, -3);
  if (store.notes.some((other) => other !== note && other.name === stem))
    throw new Refusal(`Another note is already named ${stem}.`);
  const path = disk.paths.child(disk.paths.parent(note.path), fileName);
  const removal = await removalOf(disk, note);
  const field = renameField(note, stem);
  const relink: LinkEditor = (link, file) => {
    if (link.kind === 'file')
      return { ...link.targetSpan, text: linkTarget(disk.paths.relative(disk.paths.parent(file.path), path)) };
    return field.length || link.target !== note.name ? { ...link.targetSpan, text: stem } : undefined;
  };
  const { before = '' } = removal;
  const after =
    typeof before === 'string'
      ? applyEdits(before, [
          ...field,
          ...editsOfLinksTo(disk, store, note, { path: note.path, source: before }, relink),
        ])
      : before;
  return {
    title: `Rename ${note.stem} to ${stem}`,
    changes: [await create(disk, path, after), ...editLinksTo(disk, store, note, relink), removal],
  };
}
