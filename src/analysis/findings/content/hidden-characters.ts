import { loadingFiles } from '../../../assistants/inventory';
import { LIMITS } from '../../../base/limits';
import type { Span } from '../../../base/text';
import { visibleSpans } from '../../../formats/document';
import { type Check, fix, inEach, type Occurrence, perDocument, where } from '../finding';

const RUN =
  /(?:\u061C|\u180E|\u200B|\u200C|\u200D|[\u200E\u200F\u202A-\u202E\u2060-\u2064\u2066-\u2069\uFEFF\u{E0000}-\u{E007F}]|\p{Variation_Selector}(?<![\uFE00-\uFE0F\u180B-\u180F]))+/gu;
const REGION_FLAG = /^[\u{E0061}-\u{E007A}]{2}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{1,4}\u{E007F}$/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
/** Overrides, U+202D and U+202E, are never needed. */
const DIRECTION_MARKS = /^[\u061C\u200E\u200F\u202A-\u202C\u2066-\u2069]{1,3}$/;
const END_OF_EMOJI = /\p{Extended_Pictographic}|\p{Emoji_Modifier}|\uFE0F/u;
const WITHOUT_SPACES = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
const NEEDS_NO_JOINER =
  /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]|[^\p{L}\p{M}]/u;

/** What stands near the span on its line: before it, and after it. */
const lineBeside = (source: string, { start, end }: Span): [string, string] => [
  source.slice(Math.max(0, start - 200), start).replace(/^[^]*\n/, ''),
  source.slice(end, end + 200).replace(/\n[^]*/, ''),
];

/** Whether an emoji or the script around it needs this run. */
function isNeeded(source: string, { start, end }: Span): boolean {
  const run = source.slice(start, end);
  const before = [...source.slice(Math.max(0, start - 2), start)].at(-1) ?? ' ';
  const [after = ' '] = source.slice(end, end + 2);
  if (run === '\uFEFF') return start === 0;
  if (before === '🏴' && REGION_FLAG.test(run)) return true;
  if (run === '\u200D' && END_OF_EMOJI.test(before) && /\p{Extended_Pictographic}/u.test(after)) return true;
  if (/^(?:\u200C|\u200D|\u180E){1,2}$/.test(run)) return !NEEDS_NO_JOINER.test(before) || !NEEDS_NO_JOINER.test(after);
  if (run === '\u200B' || run === '\u2060') return WITHOUT_SPACES.test(before + after);
  if (/^\p{Variation_Selector}$/u.test(run)) return /\p{sc=Han}/u.test(before);
  return (
    DIRECTION_MARKS.test(run) && RIGHT_TO_LEFT.test(lineBeside(source, { start, end }).join('').replace('\u061C', ''))
  );
}

const codeOf = (run: string): string => `U+${run.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

/** MathML writes "apply", "times" and the like with these. */
const INVISIBLE_OPERATOR = /[\u2061-\u2064]/;

/** One character in a code span: an operator, or one whose code the line gives. Alone it can hide nothing. */
function isShown(source: string, { start, end }: Span): boolean {
  const [before, after] = lineBeside(source, { start, end });
  const isInCode = end === start + 1 && before.split('`').length % 2 === 0;
  const run = source.slice(start, end);
  return isInCode && (INVISIBLE_OPERATOR.test(run) || (before + after).toUpperCase().includes(codeOf(run)));
}

const checkFile = perDocument(({ source: { path }, document }, { assistant }): Occurrence[] => {
  const { source } = document;
  const runsIn = ({ start, end }: Span): Span[] =>
    [...source.slice(start, end).matchAll(RUN)].map(({ 0: run, index }) => ({
      start: start + index,
      end: start + index + run.length,
    }));
  const runs = visibleSpans(document)
    .flatMap(runsIn)
    .filter((span) => !isNeeded(source, span) && !isShown(source, span));
  const removals = runs.map((run) => ({ ...run, text: '' }));
  return runs.slice(0, LIMITS.findingsPerCode).map((span) => {
    const characters = [...source.slice(span.start, span.end)];
    const code = codeOf(source.slice(span.start, span.end));
    return {
      ...where(path, document, span),
      message: `${characters.length === 1 ? `An invisible character (${code}) reaches` : `${characters.length} invisible characters (${code} first) reach`} ${assistant.name} here, unseen by people.`,
      // Single ones mostly came with one paste. A run may spell something, so each is shown.
      decision: characters.length === 1 ? { key: `${path}\0${code}` } : undefined,
      fixes: () => fix('remove-characters', 'Remove the hidden characters of this file', path, source, removals),
    };
  });
});

export const hiddenCharacters: Check = {
  code: 'hidden-characters',
  grade: 'warning',
  summary: 'Invisible characters reach the model.',
  help: 'Tag, bidirectional and zero-width characters can hide instructions from people. Those that an emoji, a script or a formula needs, or that the text names, are not reported. A byte order mark is reported if it breaks a comment or code fence on the first line.',
  fixes: [
    { id: 'remove-bom', safe: true, summary: 'Removes the byte order mark.' },
    { id: 'remove-characters', safe: false, summary: 'Removes the characters.' },
  ],
  find(input) {
    const readable = loadingFiles(input).filter(({ document }) => document.encoding === 'utf-8');
    return inEach(readable, input, checkFile);
  },
};
