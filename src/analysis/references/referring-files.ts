import type { Inventory } from '../../assistants/assistant';
import type { Instruction, NoteFile } from '../../assistants/inventory';
import { memoize } from '../../base/cache';
import { uniqueBy } from '../../base/collections';
import type { Paths } from '../../base/paths';
import { type Reference, References } from '../../formats/references';
import type { FileText } from '../../workspace/file-system';
import type { Site } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';

/** An instruction file or a note, with the paths that it names. */
export interface ReferringFile {
  /** Its real path. */
  readonly path: string;
  readonly text: FileText;
  readonly references: References;
  /** The links of an index are its entries, which have a finding and edits of their own. */
  readonly isIndex?: boolean;
  /** The project's folders that its paths may start from, the nearest first. None if it serves other projects too. */
  readonly bases: readonly string[];
}

/** One way to read a reference. */
export interface Reading {
  readonly base: string;
  readonly target: string;
}

const referencesIn = memoize((text: FileText) => new References(text.source));

const topOf = ({ git, folder }: Site): string => git?.checkout ?? folder;

/** From `folder` up to the top of the project. */
function foldersUpFrom(launch: Site, folder: string): string[] {
  const { paths } = launch.disk;
  const top = topOf(launch);
  return paths.contains(top, folder) ? [top, ...paths.below(top, folder)].reverse() : [];
}

async function read({ disk }: Site, file: string, bases: readonly string[]): Promise<ReferringFile[]> {
  const { realPath: path } = await disk.locate(file);
  const text = (await disk.read(path, TEXT)).value;
  return text ? [{ path, text, bases, references: referencesIn(text) }] : [];
}

export async function ofInstruction(launch: Site, { source, document, when }: Instruction): Promise<ReferringFile[]> {
  const isProse = launch.disk.paths.extension(source.path) === '.md' && document && !document.isWithheld;
  if (!isProse || when === 'never' || source.scope === 'auto-memory' || source.scope === 'managed') return [];
  return read(launch, source.path, source.scope === 'user' ? [] : foldersUpFrom(launch, source.folder));
}

export async function ofNote(launch: Site, { path, isIndex, servesOtherProjects }: NoteFile): Promise<ReferringFile[]> {
  const files = await read(launch, path, servesOtherProjects ? [] : foldersUpFrom(launch, launch.folder));
  return files.map((file) => ({ ...file, isIndex }));
}

export async function referringFiles({ launch, instructions, notes }: Inventory): Promise<ReferringFile[]> {
  const files: ReferringFile[] = [];
  for (const instruction of instructions) files.push(...(await ofInstruction(launch, instruction)));
  for (const note of (await notes?.()) ?? []) files.push(...(await ofNote(launch, note)));
  return uniqueBy(files, ({ path }) => path);
}

/** The likeliest first. An assistant tries a link from the project's root too, as it does a path in a code span. */
export function readingsOf(paths: Paths, file: ReferringFile, { kind, path }: Reference): Reading[] {
  if (file.isIndex && kind === 'link') return [];
  const beside = paths.parent(file.path);
  const fromBases = (bases: readonly string[]): Reading[] =>
    [...new Set(bases)].map((base) => ({ base, target: paths.resolve(base, `./${path}`) }));
  if (path.startsWith('/')) return fromBases(file.bases.slice(-1));
  if (kind === 'link') return fromBases([beside, ...file.bases]);
  return file.bases.length ? fromBases([...file.bases, beside]) : [];
}
