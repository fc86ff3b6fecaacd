import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { projectName, projectsFolder } from '../../assistants/claude-code/memory/auto-memory';
import { loadStore, type MemoryStore, type Note, noteOfLink } from '../../assistants/claude-code/memory/store';
import { Refusal } from '../../base/refusal';
import { applyEdits, withoutBom } from '../../base/text';
import { markdownFilesIn } from '../../formats/markdown-files';
import { findNoteLinks } from '../../formats/note-links';
import { type Content, type FileChange, type Draft, sameContent } from '../../model/plan';
import { contentOf, textOf } from './file-changes';
import { addToIndex, indexLine, linkTarget } from './notes';

export interface OtherMemory {
  readonly folder: string;
  /** The project's path as Claude Code mangles it. */
  readonly name: string;
  readonly files: number;
  readonly modified: number;
}

/** The memory folders of other paths: those that end in this project's name first, then the newest. */
export async function findOtherMemories(launch: ClaudeLaunch): Promise<OtherMemory[]> {
  const { disk, autoMemory, projectRoot } = launch;
  const found: OtherMemory[] = [];
  for (const { name } of (await disk.list(projectsFolder(launch))) ?? []) {
    const folder = disk.paths.resolve(projectsFolder(launch), name, 'memory');
    const files = disk.paths.same(folder, autoMemory.folder) ? [] : await markdownFilesIn(disk, folder);
    const times = await Promise.all(files.map(async ({ path }) => (await disk.locate(path)).modified));
    if (files.length) found.push({ folder, name, files: files.length, modified: Math.max(...times) });
  }
  const sameName = ({ name }: OtherMemory): number =>
    Number(name.endsWith(`-${projectName(disk.paths.name(projectRoot))}`));
  return found.sort((a, b) => sameName(b) - sameName(a) || b.modified - a.modified);
}

/** A note that was recovered before may link to the new names. */
const withOldLinks = (content: Content | undefined): Content | undefined =>
  typeof content === 'string' ? content.replace(/-recovered(-\d+)?(?=\.md[#)])/g, '') : content;

/** Copies another folder's notes and index lines in. A note whose name is taken by other text gets a new name. */
export async function planRecover({ disk }: ClaudeLaunch, into: MemoryStore, folder: string): Promise<Draft> {
  const { paths } = disk;
  const from = await loadStore(disk, folder);
  const places = new Map<Note, string>();
  for (const note of from.notes) {
    const content = await contentOf(disk, note.path);
    for (let attempt = 0; !places.has(note); attempt++) {
      const relative = attempt
        ? `${note.relative.slice(0, -3)}-recovered${attempt > 1 ? `-${attempt}` : ''}.md`
        : note.relative;
      const present = await contentOf(disk, paths.resolve(into.folder, relative));
      const reserved = attempt > 0 && from.notes.some((other) => paths.same(other.relative, relative));
      if (!reserved && (present === undefined || sameContent(withOldLinks(present), withOldLinks(content))))
        places.set(note, relative);
    }
  }
  const relink = (path: string, text: string): string =>
    applyEdits(
      text,
      findNoteLinks(text).flatMap((link) => {
        const note = link.kind === 'file' ? noteOfLink(disk, from.notes, path, link) : undefined;
        const place = note && places.get(note);
        return place && place !== note.relative
          ? [{ ...link.targetSpan, text: linkTarget(paths.relative(paths.parent(path), paths.resolve(folder, place))) }]
          : [];
      }),
    );

  const copies: FileChange[] = [];
  for (const [note, relative] of places) {
    const [path, content] = [paths.resolve(into.folder, relative), await contentOf(disk, note.path)];
    if (!(await disk.exists(path)))
      copies.push({ path, after: typeof content === 'string' ? relink(note.path, content) : content });
  }
  const oldIndex = await textOf(disk, from.indexPath);
  const linesOf = (text: string): string[] => withoutBom(text).trimEnd().split(/\r?\n/);
  const present = new Set(into.index ? linesOf(into.index.document.source) : []);
  const offered =
    oldIndex === undefined
      ? [...places].map(([note, relative]) => indexLine({ ...note, relative }))
      : linesOf(relink(from.indexPath, oldIndex));
  const missing = offered.filter((line) => line.trim() && !present.has(line));
  if (!copies.length && !missing.length) throw new Refusal('Everything in that folder is already here.');
  const index = missing.length
    ? await addToIndex(disk, into, [offered.filter((line) => !line.trim() || !present.has(line)).join('\n')])
    : { changes: [] };
  const renamed = [...places].filter(([note, relative]) => note.relative !== relative).map(([, relative]) => relative);
  return {
    title: `Recover ${copies.length} ${copies.length === 1 ? 'note' : 'notes'}`,
    changes: [...copies, ...index.changes],
    remarks: [
      ...(renamed.length ? [`Names that were taken got a new one: ${renamed.join(', ')}.`] : []),
      ...(index.remarks ?? []),
    ],
  };
}
