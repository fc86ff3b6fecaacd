// The sidebar cuts a row at its end, where the answer is. So a row is made to fit its default width.
import { sum } from '../../../base/collections';
import { figure } from '../../../base/display';
import type { DistinctNames } from '../../../base/distinct-names';

/** In pixels, at the top level. */
const ROOM = 229;
const INDENT = 8;
const DESCRIPTION_SCALE = 0.9;
const SEPARATOR = ' · ';
/** No more than this can fit, so no more is measured. */
const MOST_CHARACTERS = 80;
const LEAST_CHARACTERS = 5;

/** Pixels in DejaVu Sans, the widest of the fonts that editors use by default. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijlIJ']/, 3.7],
  [/[ .,:;/\\·f|-]/, 4.4],
  [/[rt()[\]!]/, 5.2],
  [/[scz*_?]/, 6.9],
  [/[w~+#]/, 10.8],
  [/[mMW@%…\u2E80-\u{10FFFF}]/u, 12.8],
  [/[A-Z]/, 9],
];
const USUAL_WIDTH = 8.1;

const widthOfCharacter = (character: string): number =>
  WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? USUAL_WIDTH;

const widthOf = (text: string): number => sum([...text.slice(0, MOST_CHARACTERS)], widthOfCharacter);

/** Such as `~35`, `~1.2k` and `~30k`. */
export function briefTokens(value: number): string {
  if (value < 1000) return `~${value}`;
  return `~${value < 9950 ? (value / 1000).toFixed(1) : figure(Math.round(value / 1000))}k`;
}

/** Nothing, where too little would be left to read. A folder keeps its end, where folders differ. */
function cutToFit(reason: string, room: number): string {
  if (widthOf(reason) <= room) return reason;
  const characters = [...reason];
  for (let kept = Math.min(characters.length - 1, MOST_CHARACTERS); kept >= LEAST_CHARACTERS; kept--) {
    const start = characters.slice(0, kept).join('').trimEnd();
    const cut = reason.endsWith('/') ? `…${characters.slice(-kept).join('')}` : `${start}…`;
    if (widthOf(cut) <= room) return cut;
  }
  return '';
}

const roomAt = (depth: number): number => ROOM - depth * INDENT;

/** What stands after the name in a row that is to be fitted. */
export interface Remarks {
  readonly reason: string;
  readonly figures: string;
}

export const describe = ({ reason, figures }: Remarks): string => [reason, figures].filter(Boolean).join(SEPARATOR);

/** A row that its tree fits, since the tree knows its depth and the other names on show. */
export const fitted = (name: string, reason: string, figures = ''): { label: string; remarks: Remarks } => ({
  label: name,
  remarks: { reason, figures },
});

/** The reason gives way first, then the folders that tell nothing apart. A file's name and the figures stay whole. */
export function fit(
  name: string,
  { reason, figures }: Remarks,
  depth: number,
  names: DistinctNames,
): { label: string; description: string } {
  const room = roomAt(depth);
  const isWhole = widthOf(name) + widthOf(figures) * DESCRIPTION_SCALE <= room;
  const label = isWhole ? name : names.shortPath(name);
  const roomOfReason = (room - widthOf(label)) / DESCRIPTION_SCALE - widthOf(figures && SEPARATOR + figures);
  const repeatsLabel = reason === name.slice(0, name.lastIndexOf('/') + 1);
  return { label, description: describe({ reason: repeatsLabel ? '' : cutToFit(reason, roomOfReason), figures }) };
}

/** A sentence as lines that each fit a row. */
export function wrapped(sentence: string, depth: number): string[] {
  const lines: string[] = [];
  for (const word of sentence.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer) <= roomAt(depth)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
