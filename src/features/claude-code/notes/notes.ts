// Adding to a memory folder.
import { appendTo, create, textOf, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { asAgentIndex, readIndex } from '../../../assistants/claude-code/memory/index-text';
import type { MemoryStore, Note, NoteType } from '../../../assistants/claude-code/memory/store';
import { parseDocument } from '../../../formats/document';
import { writeFields } from '../../../formats/fields';
import type { Draft } from '../../../model/plan';
import type { Cut } from '../../../model/stack';
import type { Disk } from '../../../workspace/disk';
import { markdownName, titleOf } from '../edits/names';

export interface StoredNote<Store extends MemoryStore = MemoryStore> {
  readonly store: Store;
  readonly note: Note;
}

const HOOK_LENGTH = 120;

export const linkTarget = (relative: string): string =>
  relative.replace(/[ ()<>#]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

function hookOf(description: string): string {
  const characters = [...description];
  return characters.length > HOOK_LENGTH ? `${characters.slice(0, HOOK_LENGTH).join('').trimEnd()}…` : description;
}

export function indexLine(note: Pick<Note, 'relative' | 'stem' | 'name' | 'description'>): string {
  const label = (note.name ?? note.stem).replace(/[[\]\\]/g, '\\$&');
  const hook = note.description ? ` — ${hookOf(note.description)}` : '';
  return `- [${label}](${linkTarget(note.relative)})${hook}`;
}

/** Where Claude Code would stop reading, if `source` were the store's index. */
export async function cutOfIndex({ agent }: MemoryStore, source: string): Promise<Cut | undefined> {
  const document = await parseDocument({ source });
  return readIndex(agent ? asAgentIndex(document) : document).cut;
}

type IndexChange = Pick<Draft, 'changes' | 'remarks'>;

/** A first MEMORY.md ends the made-up index, so it starts with the notes that are already there. */
export async function extendIndex(
  disk: Disk,
  store: MemoryStore,
  extend: (text: string) => string,
): Promise<IndexChange> {
  const before = await textOf(disk, store.indexPath);
  const start = before ?? store.notes.map((note) => `${indexLine(note)}\n`).join('');
  const after = extend(start);
  const implied = before === undefined ? start : undefined;
  const isCut = await cutOfIndex(store, after);
  return {
    changes: after === before ? [] : [{ path: store.indexPath, before, after, implied }],
    remarks: isCut
      ? ['The end of MEMORY.md falls below the cut, so Claude will not see all of it. Shorten the index.']
      : [],
  };
}

export function addToIndex(disk: Disk, store: MemoryStore, line: string): Promise<IndexChange> {
  const isImplied = !store.index && store.notes.map(indexLine).includes(line);
  return extendIndex(disk, store, (text) => (isImplied ? text : withoutNewFrontMatter(text, appendTo(text, line))));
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
  const frontMatter = writeFields({ name: stem, description, metadata: { type } });
  const note = await create(disk, disk.paths.child(store.folder, relative), `${frontMatter}\n${text.trim()}\n`);
  const line = indexLine({ relative, stem, name: titleOf(stem), description });
  const { changes, remarks } = await addToIndex(disk, store, line);
  return { title: `Remember ${stem}`, changes: [note, ...changes], remarks, intent: { mayChange: [store.indexPath] } };
}
