import { memoize } from '../../../base/cache';
import { valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { DOCUMENT } from '../../../formats/document-reader';
import { FIELDS, findMarkdownFiles } from '../../../formats/markdown-files';
import type { MemoryDocument } from '../../../formats/memory-document';
import { findBareNames, findNoteLinks, type NoteLink } from '../../../formats/note-links';
import type { Disk } from '../../../workspace/disk';
import type { ClaudeLaunch } from '../launch';
import { agentMemoryRoot } from '../listings/subagent-memory';
import type { AgentMemoryScope } from '../listings/subagents';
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

async function readNote(disk: Disk, folder: string, path: string, isLink: boolean, hasRoom: boolean): Promise<Note> {
  const { source, fields = {} } = (hasRoom ? (await disk.read(path, FIELDS)).value : undefined) ?? {};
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

/** The paths that a link to a file may mean in the file `from`: as written, or percent-decoded. */
export function linkedPaths({ paths, home }: Disk, from: string, { target }: Pick<NoteLink, 'target'>): string[] {
  const decode = (escapes: string): string => new URLSearchParams(`x=${escapes}`).get('x') ?? escapes;
  const decoded = target.replace(/(%[\dA-F]{2})+/gi, decode);
  return [target, decoded].map((spelling) =>
    /^~[\\/]/.test(spelling)
      ? paths.resolve(home, `.${spelling.slice(1)}`)
      : paths.resolve(paths.parent(from), spelling),
  );
}

const notesByPathOn = memoize((paths: Disk['paths']) =>
  memoize((notes: readonly Note[]) => new Map(notes.map((note) => [paths.key(note.path), note]))),
);

export function noteOfLink(disk: Disk, notes: readonly Note[], from: string, link: NoteLink): Note | undefined {
  if (link.kind === 'name')
    return notes.find(({ name }) => name === link.target) ?? notes.find(({ stem }) => stem === link.target);
  const byPath = notesByPathOn(disk.paths)(notes);
  return linkedPaths(disk, from, link)
    .map((path) => byPath.get(disk.paths.key(path)))
    .find(Boolean);
}

/** All that may lead from an index to a note, in order. Claude reads it as text, so a bare file name does as well as a link. */
export function indexLinks(text: string): NoteLink[] {
  const links = findNoteLinks(text);
  return [...links, ...findBareNames(text, links)].sort((a, b) => a.span.start - b.span.start);
}

const notesOf = (disk: Disk, notes: readonly Note[], from: string, links: readonly NoteLink[]): Note[] =>
  links.flatMap((link) => noteOfLink(disk, notes, from, link) ?? []);

/** The notes that `note` links to. */
export const linkedFrom = (disk: Disk, notes: readonly Note[], { path, source = '' }: Note): Note[] =>
  notesOf(disk, notes, path, findNoteLinks(source));

/** `first`, and every note that links lead to from there. */
export function reachedFrom(disk: Disk, notes: readonly Note[], first: readonly Note[]): Set<Note> {
  const reached = new Set(first);
  for (const note of reached) for (const next of linkedFrom(disk, notes, note)) reached.add(next);
  return reached;
}

export async function loadStore(disk: Disk, folder: string, agent?: MemoryStore['agent']): Promise<MemoryStore> {
  const source = indexSource(disk, folder, agent ? 'agent-memory' : 'auto-memory');
  const files = (await findMarkdownFiles(disk, folder)).filter(({ path }) => disk.paths.name(path) !== INDEX_NAME);
  const notes: Note[] = [];
  let characters = 0;
  for (const { path, isLink } of files) {
    const note = await readNote(disk, folder, path, isLink, characters <= LIMITS.stackCharacters);
    characters += note.source?.length ?? 0;
    notes.push(note);
  }
  const parsed = (await disk.read(source.path, DOCUMENT)).value;
  const document = parsed && (agent ? asAgentIndex(parsed) : parsed);
  const entry = await indexEntry(disk, source);

  const namedIn = (text = ''): Note[] => notesOf(disk, notes, source.path, indexLinks(text));
  const indexed = namedIn(entry && 'text' in entry ? entry.text : undefined);
  for (const note of namedIn(document?.text)) note.reach = 'below-cut';
  for (const note of reachedFrom(disk, notes, indexed)) note.reach = 'linked';
  for (const note of indexed) note.reach = 'indexed';
  return { folder, indexPath: source.path, agent, index: document && { ...readIndex(document), document }, notes };
}

/** The project's auto memory first, then each subagent's. */
export async function loadStores(launch: ClaudeLaunch): Promise<[MemoryStore, ...MemoryStore[]]> {
  const { disk } = launch;
  const subagents: MemoryStore[] = [];
  for (const scope of AGENT_SCOPES) {
    const root = agentMemoryRoot(launch, scope);
    for (const { name, kind } of (await disk.list(root)) ?? []) {
      const folder = disk.paths.child(root, name);
      if (kind === 'folder' && !subagents.some((store) => store.folder === folder))
        subagents.push(await loadStore(disk, folder, { name, scope }));
    }
  }
  return [await loadStore(disk, launch.autoMemory.folder), ...subagents];
}

/** The store that `path` lies in, without loading any for a file that lies in none. */
export async function storeHolding(launch: ClaudeLaunch, path: string): Promise<MemoryStore | undefined> {
  const { paths } = launch.disk;
  const roots = [launch.autoMemory.folder, ...AGENT_SCOPES.map((scope) => agentMemoryRoot(launch, scope))];
  if (!roots.some((root) => paths.contains(root, path))) return undefined;
  return (await loadStores(launch)).findLast(({ folder }) => paths.contains(folder, path));
}
