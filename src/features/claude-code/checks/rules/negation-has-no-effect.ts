import { replacePattern } from '../../../../analysis/edits/replace-patterns';
import {
  type CheckInput,
  fix,
  type Fix,
  inEach,
  type Occurrence,
  perDocument,
  where,
} from '../../../../analysis/findings/finding';
import { flawOf } from '../../../../analysis/findings/patterns/pattern-never-matches';
import { exampleOf, scopedFiles } from '../../../../analysis/findings/patterns/scoped-files';
import { matchingFiles } from '../../../../analysis/matching-files';
import { loadingFiles, type Parsed } from '../../../../assistants/inventory';
import { uniqueBy } from '../../../../base/collections';
import { applyEdits, lineAround, lineEndingOf, type TextEdit } from '../../../../base/text';
import { parseDocument } from '../../../../formats/document';
import type { MemoryDocument, WrittenPattern } from '../../../../formats/memory-document';
import { isAnchored, isNegative, listOf, listOfOne } from '../../../../formats/scope';
import { isMatch } from '../../../../workspace/patterns/gitignore-list';
import type { ClaudeCheck } from '../check';

const MOST_FILES = 500;
const MOST_PATTERNS = 20;

const namesFolder = ({ text }: WrittenPattern): boolean => text.endsWith('/**');

/** Paths that the negation and one of the `positive` patterns would both name. */
function madeUpFiles(positive: readonly WrittenPattern[], negation: WrittenPattern): string[] {
  const taken = positive.slice(0, MOST_PATTERNS);
  const exampleFor = ({ lines }: WrittenPattern): string => exampleOf(lines[0] ?? '');
  const takenFolders = taken.filter(namesFolder).map(exampleFor);
  const takenNames = taken.map((pattern) => (namesFolder(pattern) ? 'x' : exampleFor(pattern).replace(/.*\//, '')));
  const named = negation.lines.slice(0, MOST_PATTERNS).map((line) => exampleOf(line));
  const files = namesFolder(negation)
    ? named.flatMap((folder) => takenNames.map((name) => `${folder}/${name}`))
    : named.flatMap((name) => [name, ...takenFolders.map((folder) => `${folder}/${name}`)]);
  return files.filter((file) => !/[[\\]/.test(file));
}

/** Files that the negation is meant to take back: the project's own, or else made-up ones. */
async function namedFiles({ search }: CheckInput, file: Parsed, negation: WrittenPattern): Promise<readonly string[]> {
  const positive = file.document.patterns.filter((pattern) => !isNegative(pattern));
  const taken = listOf(positive);
  const named = listOfOne(negation);
  const keep = (path: string): boolean => isMatch(taken.decide(path)) && isMatch(named.decide(path));
  const narrower = negation.lines.every(isAnchored) ? named : taken;
  const real = search && (await matchingFiles(search, file.source.folder, narrower, { most: MOST_FILES, keep })).files;
  return real?.length ? real : madeUpFiles(positive, negation).filter(keep);
}

function movedToEnd({ source, patterns }: MemoryDocument, { yamlString }: WrittenPattern): TextEdit[] {
  const line = lineAround(source, yamlString.span.start);
  const last = lineAround(source, patterns.at(-1)?.yamlString.span.end ?? 0);
  const text = source.slice(line.start, line.end);
  if (!/^\s*- /.test(text) || last.start <= line.start) return [];
  return [
    { start: line.start, end: line.next, text: '' },
    { start: last.next, end: last.next, text: text + lineEndingOf(source) },
  ];
}

/** The first of two rewrites after which the rule really leaves `files` alone. */
async function fixesFor(file: Parsed, negation: WrittenPattern, files: readonly string[]): Promise<Fix[]> {
  const { source, document } = file;
  if (!files.length) return [];
  const widened = `${negation.text.replace(/\/(\*\*)?$/, '')}/**/*`;
  const candidates = [
    { title: 'Move it to the end of the list', edits: movedToEnd(document, negation) },
    { title: `Change to ${widened}`, edits: replacePattern(document, negation, widened) },
  ];
  for (const { title, edits } of candidates.filter((candidate) => candidate.edits.length)) {
    const { patterns } = await parseDocument({ source: applyEdits(document.source, edits) });
    const works = patterns.length && !files.some((it) => isMatch(listOf(patterns).decide(it)));
    if (works) return fix('rewrite-negation', title, source.path, document.source, edits);
  }
  return [];
}

function droppedAsTags({ source: { path }, document }: Parsed): Occurrence[] {
  const { source, frontMatter } = document;
  const keyAt = (offset: number): string | undefined =>
    frontMatter?.keys.findLast(({ span }) => span.start < offset)?.name;
  return (frontMatter?.tags ?? [])
    .filter(({ start }) => keyAt(start) === 'paths')
    .map((span) => {
      const quoted = { ...span, text: JSON.stringify(source.slice(span.start, span.end)) };
      return {
        ...where(path, document, span),
        message: 'Without quotes YAML reads this as a tag, so Claude Code drops the pattern.',
        fixes: () => fix('quote-pattern', 'Quote the pattern', path, source, [quoted]),
      };
    });
}

function whyIneffective(
  { patterns }: MemoryDocument,
  negation: WrittenPattern,
  files: readonly string[],
): string | undefined {
  const earlier = patterns.slice(0, patterns.indexOf(negation)).filter((pattern) => !isNegative(pattern));
  if (!earlier.length)
    return 'A ! pattern only takes back what an earlier pattern matched, and none comes before this one.';
  for (const file of files) {
    const verdict = listOf(patterns).decide(file);
    if (isMatch(verdict) && earlier.includes(verdict.owner))
      return `This still loads for ${file}, by ${verdict.owner.text}: ! cannot take back a file in a matched folder, nor a file by naming its folder.`;
  }
  return undefined;
}

const checkFile = perDocument(async (file: Parsed, input): Promise<Occurrence[]> => {
  const { source, document } = file;
  const findings = droppedAsTags(file);
  for (const negation of document.patterns.filter(isNegative)) {
    if (await flawOf(input, file, negation)) continue;
    const files = await namedFiles(input, file, negation);
    const message = whyIneffective(document, negation, files);
    if (!message) continue;
    findings.push({
      ...where(source.path, document, negation.span),
      message,
      decision: { key: source.path },
      fixes: () => fixesFor(file, negation, files),
    });
  }
  return findings;
});

export const negationHasNoEffect: ClaudeCheck = {
  code: 'negation-has-no-effect',
  grade: 'warning',
  needsOnlyItsFile: true,
  summary: 'A ! pattern excludes nothing.',
  help: '`!` cannot exclude files from a folder that an earlier pattern matched. Match the files instead: `src/**/*.ts`, then `!**/*.test.ts`. The `!` pattern must come after the one that it narrows, name files, and be quoted.',
  fixes: [
    { id: 'quote-pattern', safe: true, summary: 'Quotes the pattern.' },
    { id: 'rewrite-negation', safe: false, summary: 'Moves or widens the pattern, if that makes it work.' },
  ],
  async find(input) {
    // A rule whose only pattern was dropped is not scoped.
    const rules = loadingFiles(input).filter(({ source }) => source.viaRules);
    const files = uniqueBy<Parsed>([...rules, ...(await scopedFiles(input))], ({ source }) => source.path);
    return inEach(files, input, checkFile);
  },
};
