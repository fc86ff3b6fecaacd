import { filterAsync } from '../../../base/collections';
import type { MemoryDocument, Mention } from '../../../formats/memory-document';
import { pathSpan, writeImport } from '../../../formats/mentions';
import type { Disk } from '../../../workspace/disk';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';
import type { Cause, ImportMistake } from '../entries';
import { isImportable } from '../import-target';
import { IMPORTABLE_EXTENSIONS } from '../names';
import { DOCUMENT_NAME, type Guess, guessesFor } from './import-guesses';

export interface Importer {
  readonly disk: Disk;
  readonly realFolder: string;
  /** The folder that the importing file applies to. */
  readonly ownerFolder: string;
  readonly document: MemoryDocument;
  /** Where a path that is written in this file leads. */
  readonly targetOf: (path: string) => string;
}

/** A file that a mention was meant to import, and why it does not. */
export interface Meant {
  readonly path: string;
  readonly cause: Cause;
}

/** Nobody writes a document's name in these ways as prose, so they are mistakes even if no such file exists. */
const SURE_MISTAKES: readonly ImportMistake[] = ['variable', 'keyword', 'wildcard'];

const PACKAGE_NAME = /^@([\w-]+)\/[\w-]+[,.;:)]?\s?$/;

const MOST_FILES_OF_WILDCARD = 50;

function standsAlone(source: string, { span }: Mention): boolean {
  const before = source.slice(Math.max(0, span.start - 2), span.start);
  return /(^|\n)\uFEFF?$/.test(before) && /^(\r?\n|$)/.test(source.slice(span.end, span.end + 2));
}

/** `@types/node` or `@acme/reviewers`, where no folder has that name: by far the commonest, and no guess could find a file. */
async function namesPackage({ disk, realFolder, document }: Importer, { span, flaw }: Mention): Promise<boolean> {
  const scope = PACKAGE_NAME.exec(document.source.slice(span.start, span.end + 1))?.[1];
  return !!scope && !flaw && !(await disk.exists(disk.paths.child(realFolder, scope)));
}

/** Whether a mention that names no file was meant as an import. `@types/node`, `@team` and `@/components/Button.tsx` were not. */
async function looksLikeImport({ disk, realFolder, document }: Importer, mention: Mention): Promise<boolean> {
  const { path } = mention;
  if (mention.flaw || /[*<>{}$|]|^\.+$/.test(path)) return false;
  if (DOCUMENT_NAME.test(path) || /^(\.\.?|~)\//.test(path)) return true;
  if (!IMPORTABLE_EXTENSIONS.has(disk.paths.extension(path)) || path.startsWith('/')) return false;
  if (standsAlone(document.source, mention)) return true;
  const firstFolder = /^[^/]+(?=\/)/.exec(path)?.[0];
  return !!firstFolder && (await disk.locate(disk.paths.resolve(realFolder, firstFolder))).kind === 'folder';
}

/** `path` with each name spelt as the disk has it. */
async function spellingOnDisk({ disk, targetOf }: Importer, path: string): Promise<string> {
  let spelt = '';
  for (const name of path.split('/')) {
    const listing = await disk.list(targetOf(spelt || '.'));
    const names = listing?.map((entry) => entry.name) ?? [];
    const other = names.includes(name) ? name : names.find((it) => it.toLowerCase() === name.toLowerCase());
    spelt += `${other ?? name}/`;
  }
  return spelt.slice(0, -1);
}

const findCheckoutsAbove = (disk: Disk, folder: string): Promise<string[]> =>
  filterAsync(disk.paths.lineage(folder), (above) => disk.exists(disk.paths.child(above, '.git')));

/** Guesses that take the mention's word as it is, and look for it elsewhere. */
async function placeGuesses(importer: Importer, mention: Mention, isImport: boolean): Promise<Guess[]> {
  const { disk, realFolder, ownerFolder } = importer;
  const { paths } = disk;
  const namesFile = !mention.flaw && !!paths.extension(mention.path) && !mention.path.startsWith('/');
  if (!isImport && !namesFile) return [];
  const span = pathSpan(mention);
  const written = mention.path.replace(/^\/+/, '');
  // In `apps/web/CLAUDE.md`, `@apps/web/notes.md` is written from the folder above `apps`.
  const named = paths.lineage(ownerFolder).filter((folder) => written.startsWith(`${paths.name(folder)}/`));
  const tops = isImport && written.includes('/') ? await findCheckoutsAbove(disk, ownerFolder) : [];
  const fromOtherBases = [ownerFolder, ...named.map((folder) => paths.parent(folder)), ...tops].map((base): Guess => ({
    mistake: 'base-folder',
    path: paths.relative(realFolder, paths.resolve(base, written)),
    span,
  }));
  if (!isImport) return fromOtherBases;
  const path = await spellingOnDisk(importer, mention.path);
  return [{ mistake: 'letter-case', path, span }, ...fromOtherBases];
}

/** The documents that a wildcard in the last name of `pattern` would stand for. */
async function expand({ disk, targetOf }: Importer, pattern: string): Promise<string[]> {
  const prefix = pattern.slice(0, pattern.lastIndexOf('/') + 1);
  if (!DOCUMENT_NAME.test(pattern)) return [];
  const list = new GitignoreList([{ text: pattern.slice(prefix.length), owner: pattern }]);
  const listing = await disk.list(targetOf(prefix || '.'));
  const matching = listing?.filter(({ name, kind }) => kind !== 'folder' && isMatch(list.decide(name))) ?? [];
  return matching.length > MOST_FILES_OF_WILDCARD ? [] : matching.map(({ name }) => prefix + name);
}

async function filesMeantBy(importer: Importer, guess: Guess): Promise<Meant[]> {
  const { disk, targetOf } = importer;
  const { mistake, span, before = '', after = '' } = guess;
  const guessed = mistake === 'wildcard' ? await expand(importer, guess.path) : [guess.path];
  const existing = await filterAsync(guessed, async (path) => (await disk.locate(targetOf(path))).kind === 'file');
  if (!existing.length && SURE_MISTAKES.includes(mistake) && DOCUMENT_NAME.test(guess.path)) {
    return [{ path: targetOf(guess.path), cause: { kind: 'import-mistake', mistake } }];
  }
  const repair = { ...span, text: before + existing.map(writeImport).join(' ') + after };
  return existing.map(targetOf).map((path) => ({
    path,
    cause: isImportable(disk.paths, path) ? { kind: 'import-mistake', mistake, repair } : { kind: 'file-type' },
  }));
}

/** For a mention that imports nothing: the files that were meant. None if it is only prose. */
export async function explainDeadMention(importer: Importer, mention: Mention): Promise<Meant[]> {
  const { disk, realFolder, ownerFolder, document } = importer;
  if (await namesPackage(importer, mention)) return [];
  const isImport = await looksLikeImport(importer, mention);
  const guesses = [
    ...guessesFor(document.source, mention, disk.paths.relative(realFolder, ownerFolder)),
    ...(await placeGuesses(importer, mention, isImport)),
  ];
  for (const guess of guesses.filter(({ path }) => path)) {
    const meant = await filesMeantBy(importer, guess);
    if (meant.length) return meant;
  }
  const path = importer.targetOf(mention.path);
  const isFolder = !mention.flaw && (await disk.locate(path)).kind === 'folder';
  // In `@src/*` Markdown can take the star for emphasis.
  const endsInSlash = mention.path.endsWith('/') && document.source[mention.span.end] !== '*';
  if (isFolder && (isImport || endsInSlash)) return [{ path, cause: { kind: 'folder' } }];
  return isImport ? [{ path, cause: { kind: 'missing' } }] : [];
}
