import { create, editOf, remove } from '../../../analysis/edits/file-changes';
import type { Note } from '../../../assistants/claude-code/memory/store';
import { Refusal } from '../../../base/refusal';
import { applyEdits, type Span, type TextEdit } from '../../../base/text';
import { parseOutline } from '../../../formats/markdown-outline';
import { labelSpan } from '../../../formats/note-links';
import type { Draft } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { looseName, markdownName, titleOf } from '../edits/names';
import type { StoredNote } from './notes';
import { type LinkingFile, linksToNotes, nameEdits, relinkEdits } from './relink';

const isIdentifier = (name: string): boolean => /^[\p{L}\p{M}\p{N}_.-]+$/u.test(name);

/** What `title` becomes if it only spells the note's old name. A title in other words is its author's, and stays. */
function retitled(title: string, note: Note, stem: string): string {
  const oldNames = note.name && isIdentifier(note.name) ? [note.stem, note.name] : [note.stem];
  const literal = oldNames.find((name) => title.replace(/^`|(\.md)?`?$/g, '') === name);
  if (literal) return title.replace(literal, () => stem);
  return oldNames.some((name) => looseName(name) === looseName(title)) ? titleOf(stem) : title;
}

function titleEdits(source: string, span: Span | undefined, note: Note, stem: string): TextEdit[] {
  if (!span) return [];
  const title = source.slice(span.start, span.end);
  const text = retitled(title, note, stem);
  return text === title ? [] : [{ ...span, text }];
}

function firstHeadingOf(source: string): Span | undefined {
  const first = parseOutline(source)?.sections[0];
  const start = first?.title ? source.indexOf(first.title, first.heading.start) : -1;
  return first && start >= 0 && start < first.heading.end ? { start, end: start + first.title.length } : undefined;
}

export async function planRename(disk: Disk, { store, note }: StoredNote, newName: string): Promise<Draft> {
  const fileName = markdownName(newName);
  const stem = fileName.slice(0, -3);
  if (store.notes.some((other) => other !== note && other.name === stem))
    throw new Refusal(`Another note is already named ${stem}.`);
  const path = disk.paths.child(disk.paths.parent(note.path), fileName);
  const removal = await remove(disk, note.path);
  const source = typeof removal.before === 'string' ? removal.before : '';

  const wanted = note.name && retitled(note.name, note, stem);
  const fieldEdits = wanted && wanted !== note.name ? nameEdits(source, wanted) : [];
  const destinations = new Map([[note, { path, name: fieldEdits.length ? wanted : note.name }]]);
  const linkEdits = (file: LinkingFile): TextEdit[] => [
    ...relinkEdits(disk, store, file, destinations),
    ...linksToNotes(disk, store, file)
      .filter((it) => it.note === note)
      .flatMap(({ link }) => titleEdits(file.source, labelSpan(file.source, link), note, stem)),
  ];

  const ownEdits = [
    ...fieldEdits,
    ...titleEdits(source, firstHeadingOf(source), note, stem),
    ...linkEdits({ path: note.path, newPath: path, source }),
  ];
  const created = await create(disk, path, source ? applyEdits(source, ownEdits) : removal.before);
  const neighbours = [
    { path: store.indexPath, source: store.index?.document.source },
    ...store.notes.filter((other) => other !== note),
  ];
  const relinked = neighbours.flatMap(({ path: at, source: text = '' }) => {
    const edits = linkEdits({ path: at, newPath: at, source: text });
    return edits.length ? [editOf(at, text, edits)] : [];
  });
  return {
    title: `Rename ${note.stem} to ${stem}`,
    changes: [{ ...created, mode: removal.mode }, ...relinked, removal],
    intent: { rewords: [removal, ...relinked].map((change) => ({ path: change.path })) },
  };
}
