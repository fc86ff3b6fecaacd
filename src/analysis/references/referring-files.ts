import type { Inventory } from '../../assistants/assistant';
import type { Instruction, NoteFile } from '../../assistants/inventory';
import { memoize } from '../../base/cache';
import { uniqueBy } from '../../base/collections';
import type { Paths } from '../../base/paths';
import { type Reference, References } from '../../formats/references';
import type { FileText } from '../../workspace/file-system';
import { type Site, topFolderOf } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';
import { type InstructionText, listInstructionTexts } from './instruction-texts';

/** A text that is written for an assistant, with the things that it names. */
export interface ReferringFile {
  /** Its real path. */
  readonly path: string;
  readonly text: FileText;
  readonly references: References;
  /** The links of an index are its entries, which have a finding and edits of their own. */
  readonly isIndex?: boolean;
  readonly isNote?: boolean;
  /** Such as `.claude/skills/`, for a text that no inventory lists. */
  readonly place?: string;
  /** The real path of the skill's folder, for a skill's Markdown. */
  readonly skillFolder?: string;
  /** The project's folders that its paths may start from, the nearest first. None if it serves other projects too. */
  readonly bases: readonly string[];
}

/** One way to read a reference. */
export interface Reading {
  readonly base: string;
  readonly target: string;
}

const referencesIn = memoize((text: FileText) => new References(text.source));

/** From `folder` up to the top of the project. */
function foldersUpFrom(launch: Site, folder: string): string[] {
  const { paths } = launch.disk;
  const top = topFolderOf(launch);
  return paths.contains(top, folder) ? [top, ...paths.below(top, folder)].reverse() : [];
}

async function read({ disk }: Site, file: string, bases: readonly string[]): Promise<ReferringFile[]> {
  const { realPath: path } = await disk.locate(file);
  const text = (await disk.read(path, TEXT)).value;
  return text ? [{ path, text, bases, references: referencesIn(text) }] : [];
}

/** A file that speaks for `folder` of the project. */
export const readProjectFile = (launch: Site, file: string, folder: string): Promise<ReferringFile[]> =>
  read(launch, file, foldersUpFrom(launch, folder));

async function ofInstruction(launch: Site, { source, document, when }: Instruction): Promise<ReferringFile[]> {
  const isProse = launch.disk.paths.extension(source.path) === '.md' && document && !document.isWithheld;
  if (!isProse || when === 'never' || source.scope === 'auto-memory' || source.scope === 'managed') return [];
  return read(launch, source.path, source.scope === 'user' ? [] : foldersUpFrom(launch, source.folder));
}

async function ofNote(launch: Site, { path, isIndex, servesOtherProjects }: NoteFile): Promise<ReferringFile[]> {
  const files = await read(launch, path, servesOtherProjects ? [] : foldersUpFrom(launch, launch.folder));
  return files.map((file) => ({ ...file, isIndex, isNote: true }));
}

/** One that a link brings in from outside the project is not the project's to mend. */
async function ofText(launch: Site, text: InstructionText): Promise<ReferringFile[]> {
  const { disk } = launch;
  const files = await readProjectFile(launch, text.path, text.owner);
  const skillFolder = text.skillFolder && (await disk.locate(text.skillFolder)).realPath;
  return files
    .filter(({ path }) => disk.paths.contains(topFolderOf(launch), path) && !path.includes('node_modules'))
    .map((file) => ({ ...file, place: text.place, skillFolder }));
}

/**
 * The index of references: one assistant's instructions and notes, and the skills, commands, subagents and other
 * assistants' files of the project. `folders` are those below the launch folder that may hold instructions.
 */
export async function referringFiles(
  { launch, instructions, notes }: Inventory,
  folders: readonly string[] = [],
): Promise<ReferringFile[]> {
  const files: ReferringFile[] = [];
  for (const instruction of instructions) files.push(...(await ofInstruction(launch, instruction)));
  for (const note of (await notes?.()) ?? []) files.push(...(await ofNote(launch, note)));
  for (const text of await listInstructionTexts(launch, folders)) files.push(...(await ofText(launch, text)));
  return uniqueBy(files, ({ path }) => path);
}

/** The likeliest first. An assistant tries a link from the project's root too, as it does a path in a code span. */
export function readingsOf(paths: Paths, file: ReferringFile, { kind, path, under = '' }: Reference): Reading[] {
  if (file.isIndex && kind === 'link') return [];
  const nearby = [paths.parent(file.path), ...(file.skillFolder ? [file.skillFolder] : [])];
  const fromBases = (bases: readonly string[]): Reading[] =>
    [...new Set(bases)].map((base) => ({ base, target: paths.resolve(base, `./${path}`) }));
  if (path.startsWith('/')) return fromBases(file.bases.slice(-1));
  // From some folder above, a path with too few `../` would be right by chance.
  const bases = path.startsWith('../') ? file.bases.slice(0, 1) : file.bases;
  if (kind === 'link') return fromBases([...nearby, ...bases]);
  if (!file.bases.length) return [];
  // A tree's first line may be the name of the project itself.
  const drawnFolders = under ? [under, under.slice(under.indexOf('/') + 1)] : [''];
  const starts = [...file.bases, ...nearby];
  return fromBases(drawnFolders.flatMap((folder) => starts.map((base) => paths.resolve(base, `./${folder}`))));
}
