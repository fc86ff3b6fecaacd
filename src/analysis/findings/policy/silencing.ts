import { MAX_FILE_BYTES } from '../../../base/limits';
import { applyEdits, BOM, lineEndingOf, linesOf, type TextEdit, withLineEnding } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { Reader } from '../../../workspace/disk';
import type { Graded } from '../finding';
import { fingerprintOf } from './baseline';

const NEXT_LINE = 'memory-stack-ignore';
const WHOLE_FILE = 'memory-stack-ignore-file';

const COMMENT =
  /(?:<!--|#) ?(memory-stack-ignore(?:-file)?) ([a-z\d]+(?:-[a-z\d]+)*)(?: \+(\d+))?(?: only=([a-f\d]{8})\b)?/;

/** Tells a finding from the others of its code on one line. A secret's text is never hashed, so its column stands in. */
const markOf = (finding: Graded): string =>
  fingerprintOf(finding, finding.isSecret ? finding.start.column : 0).slice(0, 8);

/** How far above a finding a place for its comment is looked for. */
const MAX_DISTANCE = 40;

const splitLines = (source: string): string[] => source.split(/\r\n?|\n/);

/** A silencing comment on a line of its own. Such lines are not counted, so that one more never moves the others. */
function isOwnLineComment(line: string): boolean {
  const at = line.search(COMMENT);
  return at >= 0 && !line.slice(0, at).trim();
}

/** Tells whether a comment in `source` silences a finding of that file. */
function silencedIn(source: string): (finding: Graded) => boolean {
  if (!source.includes(NEXT_LINE)) return () => false;
  const silenced = new Set<string>();
  const countedLines: number[] = [];
  let counted = 0;
  for (const line of splitLines(source)) {
    const isOwnLine = isOwnLineComment(line);
    countedLines.push(isOwnLine ? counted + 1 : ++counted);
    const [, kind, code, distance = '1', mark = ''] = COMMENT.exec(line) ?? [];
    if (kind === WHOLE_FILE && isOwnLine) silenced.add(`${code} file ${mark}`);
    else if (kind === NEXT_LINE) silenced.add(`${code} ${counted + (isOwnLine ? Number(distance) : 0)} ${mark}`);
  }
  return (finding) =>
    ['file', countedLines[finding.start.line]].some((place) =>
      ['', markOf(finding)].some((mark) => silenced.has(`${finding.code} ${place} ${mark}`)),
    );
}

export const SILENCED: Reader<(finding: Graded) => boolean> = {
  maxBytes: MAX_FILE_BYTES,
  keepsNoText: true,
  parse: ({ source }) => silencedIn(source),
};

/** Where in a file the assistant gets no comments. */
export type HiddenComments = 'front-matter' | 'everywhere';

/** A place for a comment, and what it would say there. */
interface Spot {
  readonly offset: number;
  readonly words: string;
  readonly indent?: string;
}

function spotsAbove(document: MemoryDocument, { code, start }: Graded): Spot[] {
  const lines = splitLines(document.source);
  const spots: Spot[] = [];
  let distance = 0;
  for (let line = start.line; line >= Math.max(0, start.line - MAX_DISTANCE); line--) {
    const text = lines[line] ?? '';
    if (isOwnLineComment(text)) continue;
    distance += 1;
    spots.push({
      offset: linesOf(document).offsetAt({ line, column: 0 }),
      words: `${NEXT_LINE} ${code}${distance > 1 ? ` +${distance}` : ''}`,
      indent: /^ */.exec(text)?.[0],
    });
  }
  return spots;
}

function spotsForFile({ source, frontMatter }: MemoryDocument, { code }: Graded): Spot[] {
  const top = frontMatter?.span.start ?? (source.startsWith(BOM) ? BOM.length : 0);
  return [top, source.length].map((offset) => ({ offset, words: `${WHOLE_FILE} ${code}` }));
}

function commentAt(document: MemoryDocument, spot: Spot, hidden: HiddenComments): TextEdit | undefined {
  const { source, frontMatter } = document;
  const { offset, words, indent = '' } = spot;
  const isInFrontMatter = !!frontMatter && frontMatter.span.start <= offset && offset <= frontMatter.span.end;
  if (!isInFrontMatter && hidden !== 'everywhere') return undefined;
  const comment = isInFrontMatter ? `${indent}# ${words}` : `<!-- ${words} -->`;
  const lineBreak = offset === source.length && !source.endsWith('\n') ? '\n' : '';
  return { start: offset, end: offset, text: withLineEnding(`${lineBreak}${comment}\n`, lineEndingOf(source)) };
}

/** All that the assistant takes from a file. */
const meaningOf = ({ text, patterns, mentions, frontMatter }: MemoryDocument): string =>
  JSON.stringify([
    withLineEnding(text, '\n'),
    patterns.map(({ lines }) => lines),
    mentions.map(({ path, flaw }) => [path, flaw]),
    frontMatter?.status,
  ]);

/** In a `|` or `>` value, or in quotes over several lines, a `#` line is text. */
async function fieldsOf({ source, frontMatter }: MemoryDocument): Promise<string> {
  if (!frontMatter) return '';
  const { readFields } = await import('../../../formats/fields');
  return JSON.stringify(readFields(source));
}

/** Whether a comment with the code alone would silence another of `all` too. */
const hasNeighbour = (finding: Graded, all: readonly Graded[]): boolean =>
  all.some(
    (other) =>
      other.path === finding.path &&
      other.code === finding.code &&
      (!finding.about || other.start.line === finding.start.line) &&
      markOf(other) !== markOf(finding),
  );

/** The nearest comment that silences `finding` and leaves what the assistant gets as it is, if there is a place for one. */
export async function silencingEdit(
  document: MemoryDocument,
  finding: Graded,
  hidden: HiddenComments,
  all: readonly Graded[],
): Promise<TextEdit | undefined> {
  const spots = finding.about ? spotsAbove(document, finding) : spotsForFile(document, finding);
  const only = hasNeighbour(finding, all) ? ` only=${markOf(finding)}` : '';
  for (const spot of spots) {
    const edit = commentAt(document, { ...spot, words: spot.words + only }, hidden);
    if (!edit) continue;
    const after = await parseDocument({ source: applyEdits(document.source, [edit]) });
    if (meaningOf(after) === meaningOf(document) && (await fieldsOf(after)) === (await fieldsOf(document))) return edit;
  }
  return undefined;
}
