// Evidence that a text is about one folder.
import { memoize } from '../../../base/cache';
import { groupBy, sum } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';
import { findWords } from '../../../formats/references';
import { estimateTokens } from '../../../formats/tokens';
import { prefixIn } from '../../../workspace/project-folders';
import type { ProjectSearch } from '../../matching-files';
import { hasCommand } from './commands';
import { isForeign } from './language';
import { addressesCallers, anyWord, insists, isForEveryTask, isOrder } from './orders';
import type { Subject } from './subject';
import { nameFor } from './titles';

export interface Place {
  /** From the base folder, ending in a slash. */
  readonly folder: string;
  readonly evidence: string;
}

/** The number of files at and below each folder, by its path from the base folder. */
type Folders = ReadonlyMap<string, number>;

const WIDEST_SHARE = 0.4;
/** As `src/shop/` of a Python project: a folder with nearly all of its parent's files is as wide as the parent. */
const NEARLY_ALL = 0.8;
const LEAST_PASSAGES = 0.6;
/** A long text that names a folder once only mentions it. */
const MOST_TOKENS_PER_NAMING = 200;

/** In words, before the folder that an order is about. */
const LONGEST_OPENING = 5;

const ALL_THE_CODE = /^(?:src|source|lib|app|apps|packages|crates|pkg|internal)\/$/;
/** A text names these to send the reader there, or to have something run or made there. */
const NO_PLACE_OF_WORK = /(?:^|\/)(?:\.[^/]+|docs?|scripts?|bin|tools|examples?|specs?|tests?|__tests__|dist|build)\//i;
/** What a text says of these is for the code that uses them, which lies elsewhere. */
const USED_FROM_ELSEWHERE = anyWord('shared|common|lib|library|libraries|utils?|utilities|helpers?|types|hooks|sdk');
const OFFERED_TO_OTHER_CODE = anyWord('public (?:api|interface)|exports');
/** A rule loads once a file is read, which is too late for a text that says to keep out, or to go there. */
const NEEDED_BEFOREHAND = anyWord(
  "avoid|(?:never|not|n['’]t) (?:\\w+ )?(?:edit|modify|touch|change|read|use|import|add)|deprecated|legacy|generated|" +
    'put|place[ds]?|go(?:es)? (?:in|into|under|to)|belongs?|create|import|imported|reuse|see|refer|instead|' +
    '(?<=^\\W*|[.:] |always )use',
);

/** Such as `Client`, `parse()`, `maxRetries` or `load_user`. */
const NAME_IN_CODE = /`(?:[A-Z][a-z]\w*|[a-z]+[A-Z_]\w*|[\w.]+\([^`]*\))`/;

/** Code in any folder may call what a text describes, and a rule would be out of sight there. */
const describesCode = (passage: Passage): boolean => NAME_IN_CODE.test(passage.text) && !isOrder(passage);

const foldersAbove = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

const knownFolders = memoize<ProjectSearch, Map<string, Folders>>(() => new Map());

function countFiles(search: ProjectSearch, base: string): Folders {
  const known = knownFolders(search).get(base);
  if (known) return known;
  const counts = new Map<string, number>();
  for (const folder of search.project.folders) {
    const prefix = prefixIn(search.paths, base, folder);
    if (prefix === undefined) continue;
    for (const above of ['', ...foldersAbove(prefix)])
      counts.set(above, (counts.get(above) ?? 0) + folder.files.length);
  }
  knownFolders(search).set(base, counts);
  return counts;
}

const pathsIn = (text: string): string[] =>
  findWords({ text, start: 0, end: text.length }).map(({ path }) => path.replace(/^\.\/|\.$/g, ''));

/** The folders that a passage names, or names something in. Neither a command's arguments nor a page to read count. */
function foldersNamedIn(passage: Passage, folders: Folders): string[] {
  if (passage.kind === 'code') return [];
  const prose = passage.text.replace(/`[^`]*`/g, (code) => (code.includes(' ') ? '' : code));
  const paths = pathsIn(prose).filter((path) => !/\.mdx?$/i.test(path));
  return [...new Set(paths.flatMap((path) => foldersAbove(`${path}/`)))].filter((it) => folders.get(it));
}

function isNarrow(folder: string, folders: Folders): boolean {
  const share = (whole: string): number => (folders.get(folder) ?? 0) / (folders.get(whole) ?? 1);
  const isAllTheCode = foldersAbove(folder).some((it) => ALL_THE_CODE.test(it) && share(it) > NEARLY_ALL);
  return share('') > 0 && share('') <= WIDEST_SHARE && !isAllTheCode && !NO_PLACE_OF_WORK.test(folder);
}

/** By its path, as in "Web layer (`web/`)", or by its name alone if the text confirms that. */
function placeInTitle(title: string, named: readonly string[], folders: Folders): Place | undefined {
  const [path, ...others] = pathsIn(title).map((it) => it.replace(/\/?$/, '/'));
  const isMeant = (folder: string): boolean => `/${folder}`.endsWith(`/${path ?? `${nameFor(title)}/`}`);
  const fitting = path && folders.has(path) ? [path] : [...new Set(path ? folders.keys() : named)].filter(isMeant);
  const [folder] = fitting;
  return folder && fitting.length === 1 && !others.length
    ? { folder, evidence: `Its heading names ${folder}.` }
    : undefined;
}

function placeInPassages(passages: readonly Passage[], named: readonly string[]): Place | undefined {
  const least = Math.max(
    passages.length * LEAST_PASSAGES,
    sum(passages, ({ text }) => estimateTokens(text)) / MOST_TOKENS_PER_NAMING,
  );
  const common = [...groupBy(named, (it) => it)].filter(([, namings]) => namings.length >= least);
  const [deepest] = common.sort(([a], [b]) => b.length - a.length);
  if (!deepest) return undefined;
  const [folder, { length }] = deepest;
  return { folder, evidence: `${length} of its ${passages.length} passages are about ${folder}.` };
}

/** "Files in db/ are never edited" binds db/. "Requests must go through api/" binds the code outside it. */
function hasAsSubject(passage: Passage, folder: string): boolean {
  const at = passage.text.indexOf(folder);
  const opening = passage.text.slice(0, at);
  return at >= 0 && opening.split(' ').length <= LONGEST_OPENING && !isOrder({ ...passage, text: opening });
}

/** The names of the folders beside it and beside those above it, such as "frontend" for `backend/src/`. */
function namesBeside(folder: string, folders: Folders): string[] {
  const own = ['', ...foldersAbove(folder)];
  const parentOf = (path: string): string => foldersAbove(path).at(-2) ?? '';
  const others = [...folders.keys()].filter((it) => !own.includes(it));
  const beside = others.filter((it) => parentOf(it) !== folder && own.includes(parentOf(it)));
  return beside.filter((it) => !NO_PLACE_OF_WORK.test(it)).map((it) => it.slice(parentOf(it).length, -1).toLowerCase());
}

/** As in "a new address of the frontend needs an entry here", which is needed during work on the frontend. */
function speaksOf({ text }: Passage, names: readonly string[]): boolean {
  const words = new Set(text.toLowerCase().split(/[^\w/.-]+|\.(?!\w)/));
  return names.some((name) => words.has(name));
}

export function findPlace(search: ProjectSearch, base: string, { title, above, passages }: Subject): Place | undefined {
  if (passages.some((it) => isForEveryTask(it) || isForeign(it.text))) return undefined;
  // Running a command reads no file, so it would load no rule.
  if (passages.some(hasCommand) || NEEDED_BEFOREHAND.test(title)) return undefined;
  if (passages.some((it) => describesCode(it) || addressesCallers(it))) return undefined;
  const folders = countFiles(search, base);
  const namings = passages.map((passage) => ({ passage, named: foldersNamedIn(passage, folders) }));
  const allNamed = namings.flatMap(({ named }) => named);
  const titled = placeInTitle(title, allNamed, folders);
  const place = titled ?? placeInPassages(passages, allNamed);
  if (!place || !isNarrow(place.folder, folders) || [...above, ...(titled ? [] : [title])].some(insists))
    return undefined;
  if (USED_FROM_ELSEWHERE.test(`${title} ${place.folder}`)) return undefined;
  if ([title, ...above].some((it) => OFFERED_TO_OTHER_CODE.test(it))) return undefined;
  const neighbours = namesBeside(place.folder, folders);
  const isNeededElsewhere = ({ passage, named }: (typeof namings)[number]): boolean => {
    const isAboutAnother = named.some((it) => !it.startsWith(place.folder) && !place.folder.startsWith(it));
    if (isAboutAnother || speaksOf(passage, neighbours)) return true;
    if (named.includes(place.folder) && NEEDED_BEFOREHAND.test(passage.text)) return true;
    return !titled && isOrder(passage) && !hasAsSubject(passage, place.folder);
  };
  const subsections = [...groupBy(namings, ({ passage }) => passage.headings).values()];
  const isAllAboutIt = titled ?? subsections.every((it) => it.some(({ named }) => named.includes(place.folder)));
  return isAllAboutIt && !namings.some(isNeededElsewhere) ? place : undefined;
}
