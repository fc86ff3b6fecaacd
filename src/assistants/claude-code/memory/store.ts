import { valueAt } from '../../../base/collections';
import { DOCUMENT } from '../../../formats/document-reader';
import { FIELDS, markdownFilesIn } from '../../../formats/markdown-files';
import type { MemoryDocument } from '../../../formats/memory-document';
import { findNoteLinks, type NoteLink } from '../../../formats/note-links';
import type { Disk } from '../../../workspace/disk';
import type { ClaudeLaunch } from '../launch';
import { agentMemoryRoot, type AgentMemoryScope } from '../listings/subagents';
import { INDEX_NAME, NOTE_TYPES } from '../names';
import { indexEntry, indexSource } from './index-entry';
import { asAgentIndex, type IndexText, readIndex } from './index-text';

export type NoteType = (typeof NOTE_TYPES)[number];

export interface Note {
  readonly path: string;
  /** From the memory folder. */
  readonly relative: string;
  /** The file name without `.md`. */
  readonly stem: string;
  readonly name?: string;
  readonly type?: NoteType;
  readonly description?: string;
  readonly modified: number;
  /** Absent if it cannot be read. */
  readonly source?: string;
  readonly isLink: boolean;
  /** How Claude can come to it: by the part of the index that loads, through another note, or not at all. */
  reach: 'indexed' | 'linked' | 'below-cut' | 'unlisted';
}

/** A folder of notes and its index. */
export interface MemoryStore {
  readonly folder: string;
  readonly indexPath: string;
  readonly agent?: { readonly name: string; readonly scope: AgentMemoryScope };
  readonly index?: IndexText & { readonly document: MemoryDocument };
  readonly notes: readonly Note[];
}

const AGENT_SCOPES = ['project', 'local', 'user'] as const;

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value.replace(/\s+/g, ' ').trim() : undefined;

async function readNote(disk: Disk, folder: string, path: string, isLink: boolean): Promise<Note> {
  const { source, fields = {} } = (await disk.read(path, FIELDS)).value ?? {};
  const type = valueAt(fields, 'metadata', 'type') ?? fields.type;
  return {
    path,
    source,
    isLink,
    relative: disk.paths.relative(folder, path),
    stem: disk.paths.name(path).slice(0, -3),
    name: textOf(fields.name),
    type: NOTE_TYPES.find((known) => known === type),
    description: textOf(fields.description),
    modified: (await disk.locate(path)).modified,
    reach: 'unlisted',
  };
}

/** The paths that a `[Title](file.md)` link in the file `from` may mean: as written, or percent-decoded. */
export function linkedPaths({ paths }: Disk, from: string, { target }: NoteLink): string[] {
  const decoded = target.replace(
    /(%[\dA-F]{2})+/gi,
    (escapes) => new URLSearchParams(`x=${escapes}`).get('x') ?? escapes,
  );
  return [target, decoded].map((spelling) => paths.resolve(paths.parent(from), spelling));
}

export function noteOfLink(disk: Disk, notes: readonly Note[], from: string, link: NoteLink): Note | undefined {
  if (link.kind === 'name')
    return notes.find(({ name }) => name === link.target) ?? notes.find(({ stem }) => stem === link.target);
  const meant = linkedPaths(disk, from, link);
  return notes.find(({ path }) => meant.some((it) => disk.paths.same(it, path)));
}

/** Claude reads the index as text, so a bare file name leads it to a note as well as a link does. */
function notesNamedIn(disk: Disk, notes: readonly Note[], from: string, text: string): Note[] {
  const words = new Set(text.split(/[\s`'"*<>()[\]:,;]+/).map((word) => word.replace(/^\.\/|\.$/g, '')));
  const linked = findNoteLinks(text).flatMap((link) => noteOfLink(disk, notes, from, link) ?? []);
  return [...linked, ...notes.filter(({ relative }) => words.has(relative))];
}

export async function loadStore(disk: Disk, folder: string, agent?: MemoryStore['agent']): Promise<MemoryStore> {
  const source = indexSource(disk, folder, agent ? 'agent-memory' : 'auto-memory');
  const files = (await markdownFilesIn(disk, folder)).filter(({ path }) => disk.paths.name(path) !== INDEX_NAME);
  const notes: Note[] = [];
  for (const { path, isLink } of files) notes.push(await readNote(disk, folder, path, isLink));
  const parsed = (await disk.read(source.path, DOCUMENT)).value;
  const document = parsed && (agent ? asAgentIndex(parsed) : parsed);
  const entry = await indexEntry(disk, source);

  for (const note of notesNamedIn(disk, notes, source.path, document?.text ?? '')) note.reach = 'below-cut';
  const reached = new Set(notesNamedIn(disk, notes, source.path, entry && 'text' in entry ? entry.text : ''));
  for (const note of reached) note.reach = 'indexed';
  for (const { path, source: text = '' } of reached) {
    for (const link of findNoteLinks(text)) {
      const note = noteOfLink(disk, notes, path, link);
      if (note && !reached.has(note)) reached.add(Object.assign(note, { reach: 'linked' }));
    }
  }
  return { folder, indexPath: source.path, agent, index: document && { ...readIndex(document), document }, notes };
}

/** The project's auto memory first, then each subagent's. */
export async function loadStores(launch: ClaudeLaunch): Promise<[MemoryStore, ...MemoryStore[]]> {
  const { disk } = launch;
  const agents: MemoryStore[] = [];
  for (const scope of AGENT_SCOPES) {
    const root = agentMemoryRoot(launch, scope);
    for (const { name, kind } of (await disk.list(root)) ?? []) {
      const folder = disk.paths.child(root, name);
      if (kind === 'folder' && !agents.some((store) => store.folder === folder))
        agents.push(await loadStore(disk, folder, { name, scope }));
    }
  }
  return [await loadStore(disk, launch.autoMemory.folder), ...agents];
}

/** The store that `path` lies in, without loading any for a file that lies in none. */
export async function storeHolding(launch: ClaudeLaunch, path: string): Promise<MemoryStore | undefined> {
  const { paths } = launch.disk;
  const roots = [launch.autoMemory.folder, ...AGENT_SCOPES.map((scope) => agentMemoryRoot(launch, scope))];
  return roots.some((root) => paths.contains(root, path))
    ? (await loadStores(launch)).findLast(({ folder }) => paths.contains(folder, path))
    : undefined;
}
