// Finds text that a file repeats from another one, which loads whenever it does.
import { type Instruction, loadingFiles, type Parsed } from '../../../assistants/inventory';
import { memoize } from '../../../base/cache';
import { getOrMake } from '../../../base/collections';
import { byCodeUnit } from '../../../base/text';
import { generatedIn, isGeneratedFile } from '../../../formats/generated';
import type { MemoryDocument } from '../../../formats/memory-document';
import { type Passage, passagesOf } from '../../../formats/passages';
import { estimateTokens } from '../../../formats/tokens';
import { isShared } from '../../../workspace/git/sharing';
import { matchesFile } from '../../../workspace/patterns/matcher';
import type { Project } from '../../../workspace/scan';
import { holds } from '../../edits/spans';
import { linesOfAll, matcherOf, matchingFiles } from '../../matching-files';
import { isSideFolder } from '../expected-places';
import type { CheckInput } from '../finding';
import { firstMatch } from '../patterns/scoped-files';
import { findRemovable } from './removal';
import { lengthOfAll, roughBlocksOf, SHORTEST_BLOCK } from './rough-blocks';

type Loading = Instruction & Parsed;

export type DuplicateSearch = Pick<CheckInput, 'launch' | 'instructions' | 'search' | 'pacer'>;

export interface Duplicate {
  /** The file that can do without the passages. */
  readonly copy: Loading;
  /** It has them too, and loads for everyone who gets `copy`. */
  readonly keeper: Loading;
  /** Of `copy`, in order. */
  readonly passages: readonly Passage[];
  readonly tokens: number;
}

/** In characters, over all the passages that two files share. */
export const SHORTEST_DUPLICATE = 120;

/** Of the files that hold one block, only the widest are tried, so that the work stays linear. */
const MOST_KEEPERS = 8;

const WIDEST_FIRST: readonly Instruction['when'][] = ['launch', 'folder', 'pattern'];

interface Candidate {
  readonly file: Loading;
  readonly realPath: string;
  readonly isShared: boolean;
  /** People read an imported README, and other assistants an AGENTS.md. They do not get the other copy. */
  readonly hasOtherReaders: boolean;
}

/** Those that share enough text with other files to be worth a closer look. */
async function findSuspects(input: DuplicateSearch): Promise<Loading[]> {
  const files = loadingFiles(input).filter(({ source, cut }) => source.scope !== 'managed' && !cut);
  const holders = new Map<string, number>();
  for (const { document } of files) {
    await input.pacer.pause();
    for (const block of roughBlocksOf(document)) holders.set(block, (holders.get(block) ?? 0) + 1);
  }
  return files.filter(({ document }) => {
    const shared = [...roughBlocksOf(document)].filter((block) => holders.get(block) !== 1);
    return lengthOfAll(shared) >= SHORTEST_DUPLICATE;
  });
}

async function examine({ launch }: DuplicateSearch, file: Loading): Promise<Candidate> {
  const { paths, assistantFiles } = launch.disk;
  const { realPath } = await launch.disk.locate(file.source.path);
  const isForPeople = !!file.source.import && !assistantFiles.isOwn(paths.withSlashes(realPath));
  const hasOtherReaders = isForPeople || paths.name(realPath) === 'AGENTS.md';
  return { file, realPath, hasOtherReaders, isShared: await isShared(launch, realPath) };
}

const byWidth = (a: Candidate, b: Candidate): number =>
  WIDEST_FIRST.indexOf(a.file.when) - WIDEST_FIRST.indexOf(b.file.when) ||
  Number(a.file.source.scope === 'local') - Number(b.file.source.scope === 'local') ||
  a.file.source.folder.length - b.file.source.folder.length ||
  Number(b.hasOtherReaders) - Number(a.hasOtherReaders) ||
  Number(!!a.file.source.import) - Number(!!b.file.source.import) ||
  a.realPath.length - b.realPath.length ||
  byCodeUnit(a.realPath, b.realPath);

const knownCovers = memoize<Project, Map<string, boolean>>(() => new Map());

/** Whether the patterns of `wide` match every file of the project that `narrow` loads with. */
async function patternsCover({ search }: DuplicateSearch, wide: Loading, narrow: Loading): Promise<boolean> {
  if (!search || wide.source.folder !== narrow.source.folder || narrow.when !== 'pattern') return false;
  const { folder } = wide.source;
  const [wideLines = [], narrowLines = []] = [wide, narrow].map(({ document }) => linesOfAll(document.patterns));
  const known = knownCovers(search.project);
  const key = JSON.stringify([search.dialect.name, folder, wideLines, narrowLines]);
  if (!known.has(key)) {
    const wideMatcher = matcherOf(search, folder, wideLines);
    const keep = (file: string): boolean => !matchesFile(wideMatcher, file);
    const missed = await matchingFiles(search, folder, matcherOf(search, folder, narrowLines), { most: 1, keep });
    known.set(key, missed.certain && !missed.files.length && !!(await firstMatch(search, folder, narrowLines)));
  }
  return !!known.get(key);
}

async function loadsWhenever(input: DuplicateSearch, wide: Loading, narrow: Loading): Promise<boolean> {
  if (wide.when === 'pattern') return patternsCover(input, wide, narrow);
  if (wide.when === 'folder' && narrow.when === 'launch') return false;
  return wide.source.scope === 'user' || input.launch.disk.paths.contains(wide.source.folder, narrow.source.folder);
}

/** The user's files serve other projects, and the project's serve other people, so neither replaces the other. */
async function canReplace(input: DuplicateSearch, keeper: Candidate, copy: Candidate): Promise<boolean> {
  const { paths } = input.launch.disk;
  const { scope } = copy.file.source;
  const servesSamePeople =
    scope === 'local' || (scope === keeper.file.source.scope && (keeper.isShared || !copy.isShared));
  const servesSameReaders = !copy.hasOtherReaders || paths.name(keeper.realPath) === paths.name(copy.realPath);
  if (keeper.realPath === copy.realPath || !servesSamePeople || !servesSameReaders) return false;
  return loadsWhenever(input, keeper.file, copy.file);
}

/** A short passage counts only under the same title. */
const keyOf = ({ text, headings }: Passage): string =>
  text.length < SHORTEST_BLOCK ? `${headings.at(-1)}\0${text}` : text;

const keysOf = memoize((document: MemoryDocument) => new Set(passagesOf(document)?.map(keyOf)));

function compare(keeper: Loading, copy: Loading, taken: ReadonlySet<Passage>): Duplicate | undefined {
  // The copy may be what it is generated from, so the next run would lose the text.
  if (isGeneratedFile(keeper.document)) return undefined;
  const isSpare = (passage: Passage): boolean =>
    keysOf(keeper.document).has(keyOf(passage)) &&
    !taken.has(passage) &&
    !generatedIn(copy.document).some((span) => holds(span, passage));
  const passages = findRemovable(copy.document, isSpare);
  const texts = passages.map(({ text }) => text);
  if (lengthOfAll(texts) < SHORTEST_DUPLICATE) return undefined;
  return { copy, keeper, passages, tokens: estimateTokens(texts.join('\n')) };
}

/** Removing all of them at once loses nothing: of two files that load alike, only the later one is a copy. */
export async function findDuplicates(input: DuplicateSearch): Promise<Duplicate[]> {
  const candidates: Candidate[] = [];
  for (const file of await findSuspects(input)) candidates.push(await examine(input, file));
  candidates.sort(byWidth);

  const holders = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    for (const block of roughBlocksOf(candidate.file.document)) {
      const widest = getOrMake(holders, block, () => []);
      if (widest.length < MOST_KEEPERS) widest.push(candidate);
    }
  }

  const duplicates: Duplicate[] = [];
  for (const copy of candidates) {
    await input.pacer.pause();
    // A template has to be whole in the project that it is copied to.
    if (await isSideFolder(input.launch, copy.file.source.folder)) continue;
    const others = new Set([...roughBlocksOf(copy.file.document)].flatMap((block) => holders.get(block) ?? []));
    const taken = new Set<Passage>();
    for (const keeper of [...others].sort(byWidth)) {
      if (!(await canReplace(input, keeper, copy))) continue;
      if (byWidth(copy, keeper) < 0 && (await canReplace(input, copy, keeper))) continue;
      const duplicate = compare(keeper.file, copy.file, taken);
      for (const passage of duplicate?.passages ?? []) taken.add(passage);
      if (duplicate) duplicates.push(duplicate);
    }
  }
  return duplicates;
}
