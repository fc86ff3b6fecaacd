import type { Parsed } from '../../../assistants/inventory';
import { filterAsync, findAsync, flatMapAsync, groupBy } from '../../../base/collections';
import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored, isNegative } from '../../../formats/scope';
import type { Move } from '../../../model/plan';
import { historyGap } from '../../../workspace/git/history';
import { trackedFiles } from '../../../workspace/git/tracked';
import { matchesFile } from '../../../workspace/patterns/matcher';
import { linesOfAll, matcherOf } from '../../matching-files';
import { type Check, inEach, type Occurrence, perDocument, type Problem, where } from '../finding';
import { diagnose, findLostFolder, findMove, followMoveFix } from './diagnosis';
import { formerMatch, mayMatchUnseen } from './files-out-of-sight';
import { flawOf } from './pattern-never-matches';
import { firstMatch, fullScanFor, hasFolder, type PatternCase, scopedFiles, searchFor } from './scoped-files';

const NEVER_MATCHED = 'has no files';

/** This many rules of one folder that never matched are a kit, installed ahead of the code that they are for. */
const KIT_SIZE = 5;

const NEVER_LOADS = 'No file matches these paths, so this never loads.';

const ONE_FILE = /^[^*?[]+\/[^*?[/]+\.\w+$/;

/** It names no place that could be wrong, so its rule only waits for the first such file. */
const KIND_OF_FILE = /^\*\*\/[^/]+$/;

interface Unmatched extends Occurrence {
  /** Why git cannot say whether it once matched. */
  readonly gap?: string;
  /** What is reported in its place, unless it is one of a kit. */
  readonly outsideKit?: Occurrence;
}

const inDoubt = (gap: string): string => `Whether its files were moved or removed could not be checked. ${gap}`;

function lostFiles({ file }: PatternCase, pattern: WrittenPattern, why: string): Occurrence {
  const place = where(file.source.path, file.document, pattern.span);
  return { ...place, about: 'lost its files', severity: 'warning', message: `${NEVER_LOADS} ${why}` };
}

async function lossWithoutHistory(
  patternCase: PatternCase,
  patterns: readonly WrittenPattern[],
  gap: string,
): Promise<Occurrence | undefined> {
  for (const pattern of patterns) {
    const folder = await findLostFolder(patternCase, pattern);
    if (folder) return lostFiles(patternCase, pattern, `There is no folder ${folder}. ${inDoubt(gap)}`);
  }
  return undefined;
}

async function matchesNothing(patternCase: PatternCase, patterns: readonly WrittenPattern[]): Promise<Unmatched[]> {
  const { source, document } = patternCase.file;
  const diagnosis = await diagnose(patternCase, patterns);
  if (diagnosis) return [{ ...lostFiles(patternCase, diagnosis.pattern, diagnosis.why), fixes: () => diagnosis.fixes }];
  if (!patterns[0]) return [];
  const gap = await historyGap(patternCase.launch);
  const message = `${NEVER_LOADS} ${gap ? inDoubt(gap) : 'Ignored folders were not searched.'}`;
  const outsideKit = gap ? await lossWithoutHistory(patternCase, patterns, gap) : undefined;
  const severity = !gap && patterns.every(({ text }) => KIND_OF_FILE.test(text)) ? 'hint' : undefined;
  const place = where(source.path, document, patterns[0].span);
  return [{ ...place, about: NEVER_MATCHED, message, severity, gap, outsideKit }];
}

/** The part of a line that names a folder, if it names one, as a line of a .gitignore. */
function folderPartOf(pattern: WrittenPattern, line: string): string | undefined {
  const whole = pattern.text.endsWith('/**') ? `${line}/` : line;
  const folder = whole.slice(0, whole.lastIndexOf('/') + 1).replace(/(\/\*+)+\/$/, '/');
  if (!/[^*/]/.test(folder)) return undefined;
  return isAnchored(line) && !isAnchored(folder) ? `/${folder}` : folder;
}

function afterMove(patternCase: PatternCase, pattern: WrittenPattern, move: Move, former: string): Problem {
  const present = move.to + former.slice(move.from.length);
  const moved = `${move.from} was moved to ${move.to}`;
  const { search, base, file } = patternCase;
  if (matchesFile(matcherOf(search, base, linesOfAll(file.document.patterns)), present))
    return { message: `${moved}, which is matched anyway.` };
  const message = `${moved}, and this no longer loads for ${ONE_FILE.test(move.from) ? 'it' : 'its files'}.`;
  return { severity: 'warning', message, fixes: () => followMoveFix(patternCase, pattern, move) };
}

async function goneFolder(patternCase: PatternCase, pattern: WrittenPattern, line: string): Promise<Occurrence[]> {
  const { file, base, search, launch } = patternCase;
  const folder = folderPartOf(pattern, line);
  if (!folder || (await hasFolder(search, base, folder)) || (await mayMatchUnseen(patternCase, folder))) return [];
  // The assistant may look for the folder in other places than git would.
  if (await firstMatch(search, base, [line])) return [];
  const former = await formerMatch(patternCase, line);
  const gap = former ? undefined : await historyGap(launch);
  // Git tells a folder that is gone from one that is only foreseen.
  if (!former && !gap && (await trackedFiles(launch)).entries.length) return [];

  const place = { ...where(file.source.path, file.document, pattern.span), about: folder };
  const move = former && (await findMove(patternCase, line, former));
  if (move) return [{ ...place, ...afterMove(patternCase, pattern, move, former) }];
  // A name such as `__tests__`, wherever it may stand, is a convention and not a place.
  if (folder.startsWith('**/')) return [];
  const message = `There is no folder ${folder.replace(/^\/|\/$/g, '')}${former ? ' any more' : ''}.`;
  return [{ ...place, message: gap ? `${message} ${inDoubt(gap)}` : message }];
}

async function goneFile(patternCase: PatternCase, pattern: WrittenPattern, line: string): Promise<Occurrence[]> {
  const { file } = patternCase;
  if (!ONE_FILE.test(line) || (await mayMatchSomething(patternCase, [{ ...pattern, lines: [line] }]))) return [];
  const former = await formerMatch(patternCase, line);
  if (!former) return [];
  const place = { ...where(file.source.path, file.document, pattern.span), about: line };
  const move = await findMove(patternCase, line, former);
  if (move) return [{ ...place, ...afterMove(patternCase, pattern, move, former) }];
  return [{ ...place, severity: 'hint', message: `There is no file ${former} any more.` }];
}

async function gonePart(patternCase: PatternCase, pattern: WrittenPattern, line: string): Promise<Occurrence[]> {
  const folder = await goneFolder(patternCase, pattern, line);
  return folder.length ? folder : goneFile(patternCase, pattern, line);
}

const goneParts = (patternCase: PatternCase, patterns: readonly WrittenPattern[]): Promise<Occurrence[]> =>
  flatMapAsync(patterns, (pattern) => flatMapAsync(pattern.lines, (line) => gonePart(patternCase, pattern, line)));

async function mayMatchSomething(patternCase: PatternCase, patterns: readonly WrittenPattern[]): Promise<boolean> {
  for (const { lines } of patterns) {
    const { files, certain } = await searchFor(patternCase.search, patternCase.base, lines);
    if (files.length || !certain) return true;
  }
  return (await findAsync(linesOfAll(patterns), (line) => mayMatchUnseen(patternCase, line))) !== undefined;
}

const checkFile = perDocument(async (file: Parsed, input): Promise<Unmatched[]> => {
  const search = fullScanFor(input, file);
  if (!search?.project.complete) return [];
  const patternCase = { file, base: file.source.folder, launch: input.launch, search };
  const positive = file.document.patterns.filter((pattern) => !isNegative(pattern));
  const sound = await filterAsync(positive, async (pattern) => !(await flawOf(input, file, pattern)));
  // A misspelt pattern has a finding of its own, and may be all that is wrong.
  const isAlive = sound.length < positive.length || (await mayMatchSomething(patternCase, sound));
  return isAlive ? goneParts(patternCase, sound) : matchesNothing(patternCase, sound);
});

/** One finding speaks for a kit, and those of its other rules are hints. */
function withKitsSummedUp(files: readonly Parsed[], occurrences: readonly Unmatched[]): Occurrence[] {
  const folders = new Map(files.map(({ source }) => [source.path, source.folder]));
  const groups = groupBy(occurrences, ({ path, about }) => (about === NEVER_MATCHED ? folders.get(path) : undefined));
  return [...groups].flatMap(([folder, group]) => {
    if (folder === undefined || group.length < KIT_SIZE) return group.map((it) => it.outsideKit ?? it);
    const [{ gap }] = group;
    const message = `${NEVER_LOADS} The same goes for ${group.length - 1} others beside it.${gap ? ` ${inDoubt(gap)}` : ''}`;
    return group.map((it, index): Occurrence => (index ? { ...it, severity: 'hint' } : { ...it, message }));
  });
}

export const patternMatchesNoFile: Check = {
  code: 'pattern-matches-no-file',
  grade: 'information',
  isAboutMissingFiles: true,
  summary: 'A rule or skill matches no file, or names a folder or file that is gone.',
  help: `It is a warning if git shows that the rule once matched, or if it would match from another folder: the patterns in \`apps/web/.claude/rules\` start at \`apps/web\`. If ${KIT_SIZE} or more rules in a folder never matched, as in a starter kit, all but the first are hints. So is a rule that only waits for a kind of file, such as \`**/*.py\`.

Spare patterns, as in \`*.{ts,tsx,mts}\`, are fine while the rule matches something. User rules are not checked, nor are patterns for ignored files, links, submodules or files outside a sparse checkout. A [shallow clone](ci.md#shallow-clones) lacks the history, and the finding says so.`,
  fixes: [
    { id: 'drop-base-folder', safe: true, summary: "Takes the rule's own folder out of the pattern." },
    { id: 'add-base-folder', safe: false, summary: 'Puts the folder of a matching file before the pattern.' },
    { id: 'follow-move', safe: false, summary: 'Changes the pattern to where git says that the files went.' },
  ],
  async find(input) {
    const files = await scopedFiles(input);
    return withKitsSummedUp(files, await inEach(files, input, checkFile));
  },
};
