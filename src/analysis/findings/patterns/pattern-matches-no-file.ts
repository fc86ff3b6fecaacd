import type { Parsed } from '../../../assistants/inventory';
import { groupBy } from '../../../base/collections';
import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored, isNegative } from '../../../formats/scope';
import type { Move } from '../../../model/plan';
import { matchesFile } from '../../../workspace/patterns/matcher';
import { linesOfAll, matcherOf } from '../../matching-files';
import { type Check, inEach, type Marked, type Occurrence, perDocument, where } from '../finding';
import { diagnose, findMove, followMoveFix, type PatternCase } from './diagnosis';
import { FilesOutOfSight } from './files-out-of-sight';
import { flawOf } from './flaw-in-project';
import { firstMatch, fullScanFor, hasFolder, scopedFiles, searchFor } from './scoped-files';

const NEVER_MATCHED = 'has no files';

/** This many rules of one folder that never matched are a kit, installed ahead of the code that they are for. */
const KIT_SIZE = 5;

async function matchesNothing(patternCase: PatternCase, patterns: readonly WrittenPattern[]): Promise<Occurrence[]> {
  const { source, document } = patternCase.file;
  const diagnosis = await diagnose(patternCase, patterns);
  const pattern = diagnosis?.pattern ?? patterns[0];
  if (!pattern) return [];
  return [
    {
      ...where(source.path, document, pattern.span),
      about: diagnosis ? 'lost its files' : NEVER_MATCHED,
      severity: diagnosis ? 'warning' : 'information',
      message: `No file matches these paths, so this never loads. ${diagnosis?.why ?? 'Ignored folders were not searched.'}`,
      fixes: () => diagnosis?.fixes ?? [],
    },
  ];
}

/** The part of a line that names a folder, if it names one, as a line of a .gitignore. */
function folderPartOf(pattern: WrittenPattern, line: string): string | undefined {
  const whole = pattern.text.endsWith('/**') ? `${line}/` : line;
  const folder = whole.slice(0, whole.lastIndexOf('/') + 1).replace(/(\/\*+)+\/$/, '/');
  if (!/[^*/]/.test(folder)) return undefined;
  return isAnchored(line) && !isAnchored(folder) ? `/${folder}` : folder;
}

function afterMove(
  patternCase: PatternCase,
  pattern: WrittenPattern,
  move: Move,
  former: string,
): Omit<Occurrence, keyof Marked> {
  const present = move.to + former.slice(move.from.length);
  const moved = `${move.from} was moved to ${move.to}`;
  const { search, base, file } = patternCase;
  if (matchesFile(matcherOf(search, base, linesOfAll(file.document.patterns)), present))
    return { message: `${moved}, which is matched anyway.` };
  return {
    severity: 'warning',
    message: `${moved}, and this no longer loads for its files.`,
    fixes: () => followMoveFix(patternCase, pattern, move),
  };
}

async function goneFolder(
  patternCase: PatternCase,
  pattern: WrittenPattern,
  line: string,
): Promise<Occurrence | undefined> {
  const { file, base, search, outOfSight } = patternCase;
  const folder = folderPartOf(pattern, line);
  if (!folder || (await hasFolder(search, base, folder)) || (await outOfSight.mayMatch(base, folder))) return undefined;
  // The assistant may look for the folder in other places than git would.
  if (await firstMatch(search, base, [line])) return undefined;
  const former = await outOfSight.formerMatch(base, line);
  // Git tells a folder that is gone from one that is only foreseen.
  if (!former && (await outOfSight.hasHistory())) return undefined;

  const place = { ...where(file.source.path, file.document, pattern.span), about: folder };
  const move = former && (await findMove(patternCase, line, former));
  if (move) return { ...place, ...afterMove(patternCase, pattern, move, former) };
  // A name such as `__tests__`, wherever it may stand, is a convention and not a place.
  if (folder.startsWith('**/')) return undefined;
  return { ...place, message: `There is no folder ${folder.replace(/^\/|\/$/g, '')}${former ? ' any more' : ''}.` };
}

async function goneFolders(patternCase: PatternCase, patterns: readonly WrittenPattern[]): Promise<Occurrence[]> {
  const occurrences: Occurrence[] = [];
  for (const pattern of patterns) {
    for (const line of pattern.lines) {
      const occurrence = await goneFolder(patternCase, pattern, line);
      if (occurrence) occurrences.push(occurrence);
    }
  }
  return occurrences;
}

async function mayMatchSomething(
  { search, base, outOfSight }: PatternCase,
  patterns: readonly WrittenPattern[],
): Promise<boolean> {
  for (const pattern of patterns) {
    const { files, certain } = await searchFor(search, base, pattern.lines);
    if (files.length || !certain) return true;
  }
  for (const line of patterns.flatMap(({ lines }) => lines)) {
    if (await outOfSight.mayMatch(base, line)) return true;
  }
  return false;
}

const checkFile = perDocument(async (file: Parsed, input): Promise<Occurrence[]> => {
  const search = fullScanFor(input, file);
  if (!search?.project.complete) return [];
  const site = input.launch;
  const outOfSight = new FilesOutOfSight(site, search);
  const patternCase = { file, base: file.source.folder, site, search, outOfSight };
  const positive = file.document.patterns.filter((pattern) => !isNegative(pattern));
  const sound: WrittenPattern[] = [];
  for (const pattern of positive) if (!(await flawOf(input, file, pattern))) sound.push(pattern);
  // A misspelt pattern has a finding of its own, and may be all that is wrong.
  const isAlive = sound.length < positive.length || (await mayMatchSomething(patternCase, sound));
  return isAlive ? goneFolders(patternCase, sound) : matchesNothing(patternCase, sound);
});

/** One finding speaks for a kit, and those of its other rules are hints. */
function withKitsSummedUp(files: readonly Parsed[], occurrences: readonly Occurrence[]): Occurrence[] {
  const folders = new Map(files.map(({ source }) => [source.path, source.folder]));
  const groups = groupBy(occurrences, ({ path, about }) => (about === NEVER_MATCHED ? folders.get(path) : undefined));
  return [...groups].flatMap(([folder, group]) => {
    if (folder === undefined || group.length < KIT_SIZE) return group;
    const message = `No file matches these paths, so this never loads. The same goes for ${group.length - 1} others beside it.`;
    return group.map((it, index): Occurrence => (index ? { ...it, severity: 'hint' } : { ...it, message }));
  });
}

export const patternMatchesNoFile: Check = {
  code: 'pattern-matches-no-file',
  grade: 'information',
  isAboutMissingFiles: true,
  summary: 'A rule or skill matches no file, or names a folder that is gone.',
  help: `A rule or skill that matches no file at all gets one finding. It is a warning if git shows that it once matched, or if it would from another base folder: the patterns of \`apps/web/.claude/rules\` start at \`apps/web\`. Otherwise it is information. Where ${KIT_SIZE} or more of one folder never matched, as in a starter kit, the first speaks for all and the others are hints.

While it matches something, spare patterns such as \`*.{ts,tsx,mts}\` are no mistake. Only a folder that is gone is reported then, as a warning if it was moved and its files lost the rule.

Your user rules serve other projects too, and are left out. So is a pattern that leads to what git ignores, into a link or a submodule, or outside a sparse checkout.`,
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
