import { getOrMake, groupBy } from '../../../base/collections';
import type { WrittenPattern } from '../../../formats/memory-document';
import { anchored } from '../../../formats/pattern-flaws';
import { isAnchored, isNegative, listOf, literalPattern } from '../../../formats/scope';
import { fatesOf } from '../../../workspace/git/history';
import { isMatch } from '../../../workspace/patterns/gitignore-list';
import type { Site } from '../../../workspace/site';
import { replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles, type Search } from '../../matching-files';
import { type Check, type Fix, fix, inEach, type Occurrence, type Parsed, perDocument, where } from '../finding';
import { FilesOutOfSight } from './files-out-of-sight';
import { flawOf } from './flaw-in-project';
import { firstMatch, fullScanFor, scopedFiles } from './scoped-files';

const NEVER_MATCHED = 'has no files';

/** This many rules of one folder that never matched are a kit, installed ahead of the code that they are for. */
const KIT_SIZE = 5;

/** One rule or skill, and all that its patterns can be tried on. */
interface Trial {
  readonly file: Parsed;
  readonly base: string;
  readonly site: Site;
  readonly search: Search;
  readonly outOfSight: FilesOutOfSight;
}

/** Why a pattern matches nothing. */
interface Diagnosis {
  readonly pattern: WrittenPattern;
  /** A sentence. */
  readonly why: string;
  readonly fixes: Fix[];
}

interface Move {
  readonly from: string;
  readonly to: string;
}

function rewritten({ file }: Trial, id: string, pattern: WrittenPattern, text: string | undefined): Fix[] {
  if (text === undefined) return [];
  const { source, document } = file;
  return fix(id, `Change to ${text}`, source.path, document.source, replacePattern(document, pattern, text));
}

/** The steps of a line before its first wildcard. */
const literalStartOf = (line: string): string =>
  (/^\/?((?:[^*?[\\/]+(?:\/|$))*)/.exec(line)?.[1] ?? '').replace(/\/$/, '');

/** Where git says that the folder or file at the start of `line` went. */
async function moveOf({ site, base }: Trial, line: string): Promise<Move | undefined> {
  const { paths } = site.disk;
  const from = literalStartOf(line);
  const path = paths.resolve(base, from);
  const renamedTo = from && (await fatesOf(site, [path])).get(path)?.renamedTo;
  return renamedTo && paths.contains(base, renamedTo) ? { from, to: paths.relative(base, renamedTo) } : undefined;
}

/** The pattern after the move, if the old path stands in it whole, or differs from the new one in an arm of its braces. */
function following({ text }: WrittenPattern, { from, to }: Move): string | undefined {
  const bare = text.replace(/^\//, '');
  if (`${bare}/`.startsWith(`${from}/`)) return anchored(literalPattern(to) + bare.slice(from.length));
  const [, before = '', arms = '', after = ''] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(bare) ?? [];
  if (!arms || !to.startsWith(before)) return undefined;
  const moved = arms.split(',').map((arm) => (before + arm.trim() === from ? to.slice(before.length) : arm));
  return moved.join() === arms ? undefined : anchored(`${before}{${moved.join()}}${after}`);
}

async function onceMatched(trial: Trial, pattern: WrittenPattern): Promise<Diagnosis | undefined> {
  const former = await trial.outOfSight.formerMatch(trial.base, pattern.lines);
  if (!former) return undefined;
  for (const line of pattern.lines) {
    const move = await moveOf(trial, line);
    if (!move) continue;
    const fixes = rewritten(trial, 'follow-move', pattern, following(pattern, move));
    return { pattern, why: `${move.from} was moved to ${move.to}.`, fixes };
  }
  return { pattern, why: `It once matched ${former}.`, fixes: [] };
}

/** A package's rule that names its files from the top of the project. */
async function startsTooHigh(trial: Trial, pattern: WrittenPattern): Promise<Diagnosis | undefined> {
  const { search, base } = trial;
  const folder = search.paths.relative(search.project.root, base);
  const namedFromTheTop = pattern.lines.map((line) => (isAnchored(line) ? line : `/${line}`));
  const startsWithFolder = pattern.text.startsWith(`${folder}/`);
  if (!startsWithFolder || !(await firstMatch(search, search.project.root, namedFromTheTop))) return undefined;
  const text = pattern.text
    .slice(folder.length)
    .replace(/^\/(?=\*\*\/)/, '')
    .replace(/^\/\*\*$/, '**/*');
  const fixes = rewritten(trial, 'drop-base-folder', pattern, text);
  return { pattern, why: `Its patterns start at ${folder}/, not at the top of the project.`, fixes };
}

/** A pattern that leaves out the folder which its files are in. */
async function startsTooLow(trial: Trial, pattern: WrittenPattern): Promise<Diagnosis | undefined> {
  for (const line of pattern.lines.filter(isAnchored)) {
    const start = literalStartOf(line);
    const deeper = start && (await firstMatch(trial.search, trial.base, [`**/${line.replace(/^\//, '')}`]));
    if (!deeper) continue;
    const folder = deeper.slice(0, `${deeper}/`.toLowerCase().indexOf(`/${start.toLowerCase()}/`));
    const text = `${literalPattern(folder)}/${pattern.text.replace(/^\//, '')}`;
    const fixes = rewritten(trial, 'add-base-folder', pattern, text);
    return { pattern, why: `It would match ${deeper} if it started at ${folder}/.`, fixes };
  }
  return undefined;
}

async function diagnosisOf(trial: Trial, patterns: readonly WrittenPattern[]): Promise<Diagnosis | undefined> {
  for (const diagnose of [startsTooHigh, onceMatched, startsTooLow]) {
    for (const pattern of patterns) {
      const diagnosis = await diagnose(trial, pattern);
      if (diagnosis) return diagnosis;
    }
  }
  return undefined;
}

async function matchesNothing(trial: Trial, patterns: readonly WrittenPattern[]): Promise<Occurrence[]> {
  const { source, document } = trial.file;
  const diagnosis = await diagnosisOf(trial, patterns);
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

/** The part of a line that names a folder, if it names one. */
function folderPartOf(pattern: WrittenPattern, line: string): string | undefined {
  const whole = pattern.text.endsWith('/**') ? `${line}/` : line;
  const folder = whole.slice(0, whole.lastIndexOf('/') + 1).replace(/(\/\*+)+\/$/, '/');
  if (!/[^*/]/.test(folder)) return undefined;
  return isAnchored(line) && !isAnchored(folder) ? `/${folder}` : folder;
}

async function goneFolder(trial: Trial, pattern: WrittenPattern, line: string): Promise<Occurrence | undefined> {
  const { file, base, search, outOfSight } = trial;
  const folder = folderPartOf(pattern, line);
  if (!folder || (await firstMatch(search, base, [folder])) || (await outOfSight.mayMatch(base, folder)))
    return undefined;
  // Git tells a folder that is gone from one that is only foreseen.
  const hasHistory = await outOfSight.hasHistory();
  const former = await outOfSight.formerMatch(base, [line]);
  if (hasHistory && !former) return undefined;

  const name = folder.replace(/^\/|\/$/g, '');
  const place = { ...where(file.source.path, file.document, pattern.span), about: folder };
  const move = await moveOf(trial, line);
  if (!move) return { ...place, message: `There is no folder ${name}${former ? ' any more' : ''}.` };
  const isStillMatched = isMatch(listOf(file.document.patterns).decide(`${former}`.replace(move.from, () => move.to)));
  if (isStillMatched) return { ...place, message: `${move.from} was moved to ${move.to}, which is matched anyway.` };
  return {
    ...place,
    severity: 'warning',
    message: `${move.from} was moved to ${move.to}, and this no longer loads for its files.`,
    fixes: () => rewritten(trial, 'follow-move', pattern, following(pattern, move)),
  };
}

async function goneFolders(trial: Trial, patterns: readonly WrittenPattern[]): Promise<Occurrence[]> {
  const occurrences: Occurrence[] = [];
  for (const pattern of patterns) {
    for (const line of pattern.lines) {
      const occurrence = await goneFolder(trial, pattern, line);
      if (occurrence) occurrences.push(occurrence);
    }
  }
  return occurrences;
}

async function mayMatchSomething(
  { search, base, outOfSight }: Trial,
  patterns: readonly WrittenPattern[],
): Promise<boolean> {
  for (const pattern of patterns) {
    const { files, certain } = await matchingFiles(search, base, listOfOne(pattern), { most: 1 });
    if (files.length || !certain) return true;
  }
  for (const line of patterns.flatMap(({ lines }) => lines)) {
    if (await outOfSight.mayMatch(base, line)) return true;
  }
  return false;
}

const outOfSightOf = new WeakMap<Search, FilesOutOfSight>();

const checkFile = perDocument(async (file: Parsed, subject): Promise<Occurrence[]> => {
  const search = fullScanFor(subject, file);
  if (!search?.project.complete) return [];
  const site = subject.launch;
  const outOfSight = getOrMake(outOfSightOf, search, () => new FilesOutOfSight(site, search));
  const trial = { file, base: file.source.folder, site, search, outOfSight };
  const positive = file.document.patterns.filter((pattern) => !isNegative(pattern));
  const sound: WrittenPattern[] = [];
  for (const pattern of positive) if (!(await flawOf(subject, file, pattern))) sound.push(pattern);
  // A misspelt pattern has a finding of its own, and may be all that is wrong.
  const isAlive = sound.length < positive.length || (await mayMatchSomething(trial, sound));
  return isAlive ? goneFolders(trial, sound) : matchesNothing(trial, sound);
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
  summary: 'A rule or skill matches no file, or names a folder that is gone.',
  help: `A rule or skill that matches no file at all gets one finding. It is a warning if git shows that it once matched, or if it would from another base folder: the patterns of \`apps/web/.claude/rules\` start at \`apps/web\`. Otherwise it is information. Where ${KIT_SIZE} or more of one folder never matched, as in a starter kit, the first speaks for all and the others are hints.

While it matches something, spare patterns such as \`*.{ts,tsx,mts}\` are no mistake. Only a folder that is gone is reported then, as a warning if it was moved and its files lost the rule.

Your user rules serve other projects too, and are left out. So is a pattern that leads to what git ignores, into a link or a submodule, or outside a sparse checkout.`,
  fixes: [
    { id: 'drop-base-folder', safe: true, summary: "Takes the rule's own folder out of the pattern." },
    { id: 'add-base-folder', safe: false, summary: 'Puts the folder of a matching file before the pattern.' },
    { id: 'follow-move', safe: false, summary: 'Changes the pattern to where git says that the files went.' },
  ],
  async find(subject) {
    const files = await scopedFiles(subject);
    return withKitsSummedUp(files, await inEach(files, subject, checkFile));
  },
};
