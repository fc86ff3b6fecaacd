// The sidebar cuts a row at its end, where the answer is. So a row is made to fit its default width.
import { sum } from '../../../base/collections';
import { figure } from '../../../base/display';
import type { Row } from './row-tree';

/** In pixels, at the first level under a group. */
const ROOM = 221;
const INDENT = 8;
const LEAST_ROOM_OF_NAME = 95;
const DESCRIPTION_SCALE = 0.9;
const SEPARATOR = ' · ';
/** No more than this can fit, so no more is measured. */
const MOST_CHARACTERS = 80;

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

/** Leaves out as little as `room` allows. `endShare` of what stays is from the end of the text. */
function cutToFit(text: string, room: number, endShare: number): string {
  if (widthOf(text) <= room) return text;
  const characters = [...text];
  for (let kept = Math.min(characters.length - 1, MOST_CHARACTERS); kept > 0; kept--) {
    const fromEnd = Math.floor(kept * endShare);
    const cut = [...characters.slice(0, kept - fromEnd), '…', ...characters.slice(characters.length - fromEnd)].join(
      '',
    );
    if (widthOf(cut) <= room) return cut;
  }
  return '';
}

/** Leading folders go first, then `.md`, then the middle of the name. */
function fittedPath(path: string, room: number): string {
  const parts = path.split('/');
  while (parts.length > 1 && widthOf(parts.join('/')) > room) parts.shift();
  const name = parts.join('/');
  return widthOf(name) <= room ? name : cutToFit(name.replace(/\.md$/, ''), room, 1 / 3);
}

/** `figures` always stay whole. */
export function fitted(name: string, reason: string, figures = '', depth = 1): Pick<Row, 'label' | 'description'> {
  const describe = (why: string): string => [why, figures].filter(Boolean).join(SEPARATOR);
  const room = ROOM - (depth - 1) * INDENT;
  const label = fittedPath(name, Math.max(LEAST_ROOM_OF_NAME, room - widthOf(describe(reason)) * DESCRIPTION_SCALE));
  const roomOfReason = (room - widthOf(label)) / DESCRIPTION_SCALE - widthOf(figures && SEPARATOR + figures);
  // Folders differ at their end. The half pixel absorbs rounding.
  const why = cutToFit(reason, roomOfReason + 0.5, reason.endsWith('/') ? 1 : 0);
  return { label, description: describe(why) };
}
