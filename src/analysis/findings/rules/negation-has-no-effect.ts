import { applyEdits, lineAround, lineEndingOf, type TextEdit } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import type { MemoryDocument, WrittenPattern } from '../../../formats/memory-document';
import { isNegative, listOf } from '../../../formats/scope';
import { isMatch } from '../../../workspace/patterns/gitignore-list';
import { replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles } from '../../matching-files';
import {
  type Check,
  type Fix,
  fix,
  inEach,
  loadingFiles,
  type Occurrence,
  perDocument,
  type Readable,
  type Subject,
  where,
} from '../finding';
import { flawOf } from './pattern-never-matches';

const MOST_EXAMPLES = 2000;

const exampleOf = (line: string): string =>
  line
    .replace(/^!?\/?/, '')
    .replaceAll('**/', '')
    .replace(/\*+|\?/g, 'x')
    .replace(/\/$/, '');

/** Files that the negation names: the project's own, or else paths made up from the patterns. */
async function namedFiles(
  { search }: Subject,
  { source, document }: Readable,
  negation: WrittenPattern,
): Promise<readonly string[]> {
  const isTaken = listOf(document.patterns.filter((it) => !isNegative(it)));
  const keep = (file: string): boolean => isMatch(isTaken.decide(file));
  const real =
    search && (await matchingFiles(search, source.folder, listOfOne(negation), { most: MOST_EXAMPLES, keep })).files;
  if (real?.length) return real;
  const [named, taken] = [
    negation.lines.slice(0, 20).map(exampleOf),
    document.patterns.filter((it) => !isNegative(it)).slice(0, 20),
  ];
  const takenFolders = taken.filter(({ text }) => text.endsWith('/**')).map(({ lines }) => exampleOf(lines[0] ?? ''));
  const takenNames = taken.map(({ text, lines }) =>
    text.endsWith('/**') ? 'x' : exampleOf(lines[0] ?? '').replace(/.*\//, ''),
  );
  const made = named.flatMap((path) =>
    negation.text.endsWith('/**')
      ? takenNames.map((name) => `${path}/${name}`)
      : [path, ...takenFolders.map((folder) => `${folder}/${path}`)],
  );
  return made.filter((file) => !/[[\\]/.test(file) && keep(file) && isMatch(listOfOne(negation).decide(file)));
}

function movedToEnd({ source, patterns }: MemoryDocument, { yamlString }: WrittenPattern): TextEdit[] {
  const [line, last] = [
    lineAround(source, yamlString.span.start),
    lineAround(source, patterns.at(-1)?.yamlString.span.end ?? 0),
  ];
  const text = source.slice(line.start, line.end);
  return /^\s*- /.test(text) && last.start > line.start
    ? [
        { start: line.start, end: line.next, text: '' },
        { start: last.next, end: last.next, text: text + lineEndingOf(source) },
      ]
    : [];
}

/** The first of two rewrites after which the rule really leaves `files` alone. */
async function fixesFor(
  { source: { path }, document }: Readable,
  negation: WrittenPattern,
  files: readonly string[],
): Promise<Fix[]> {
  const widened = `${negation.text.replace(/\/(\*\*)?$/, '')}/**/*`;
  const candidates = [
    ['Move it to the end of the list', movedToEnd(document, negation)],
    [`Change to ${widened}`, replacePattern(document, negation, widened)],
  ] as const;
  for (const [title, edits] of candidates) {
    const { patterns } = await parseDocument({ source: applyEdits(document.source, edits) });
    if (
      edits.length &&
      files.length &&
      patterns.length &&
      !files.some((file) => isMatch(listOf(patterns).decide(file)))
    )
      return fix('rewrite-negation', title, path, document.source, edits);
  }
  return [];
}

const checkFile = perDocument(async (file, subject): Promise<Occurrence[]> => {
  const {
    source: { path },
    document,
  } = file;
  const { patterns, source, frontMatter } = document;
  const keyAt = (offset: number): string | undefined =>
    frontMatter?.keys.findLast(({ span }) => span.start < offset)?.name;
  const findings: Occurrence[] = (frontMatter?.tags ?? [])
    .filter(({ start }) => keyAt(start) === 'paths')
    .map((span) => ({
      ...where(path, document, span),
      message: 'Without quotes YAML reads this as a tag, so Claude Code drops the pattern.',
      fixes: () =>
        fix('quote-pattern', 'Quote the pattern', path, source, [
          { ...span, text: JSON.stringify(source.slice(span.start, span.end)) },
        ]),
    }));
  for (const [index, negation] of patterns.entries()) {
    if (!isNegative(negation) || (await flawOf(subject, file, negation))) continue;
    const earlier = patterns.slice(0, index).filter((it) => !isNegative(it));
    const files = await namedFiles(subject, file, negation);
    const kept = files
      .map((name) => ({ name, verdict: listOf(patterns).decide(name) }))
      .find(({ verdict }) => isMatch(verdict) && earlier.includes(verdict.owner));
    if (earlier.length && !kept) continue;
    const message =
      kept && isMatch(kept.verdict)
        ? `The rule still loads for ${kept.name}, by ${kept.verdict.owner.text}: ! cannot take back a file in a matched folder, nor a file by naming its folder.`
        : 'A ! pattern only takes back what an earlier pattern matched, and none comes before this one.';
    findings.push({
      ...where(path, document, negation.span),
      message,
      fixes: () => fixesFor(file, negation, files),
    });
  }
  return findings;
});

export const negationHasNoEffect: Check = {
  code: 'negation-has-no-effect',
  grade: 'warning',
  summary: 'A ! pattern takes nothing back.',
  help: "A `!` pattern takes nothing back: an earlier pattern matched the files' folder, it names a folder and not files, it comes first, or it has no quotes and YAML reads it as a tag. A fix is offered if quoting, moving or widening it makes it work. For a matched folder, match the files instead: `src/**/*.ts`, then `!**/*.test.ts`.",
  fixes: [
    { id: 'quote-pattern', safe: true, summary: 'Quotes the pattern.' },
    { id: 'rewrite-negation', safe: false, summary: 'Moves or widens the pattern.' },
  ],
  find: (subject) =>
    inEach(
      loadingFiles(subject).filter(({ source }) => source.viaRules),
      subject,
      checkFile,
    ),
};
