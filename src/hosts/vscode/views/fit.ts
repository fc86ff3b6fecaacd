// The sidebar cuts a row at its end, where the answer is. So a row is made to fit its default width.
import { figure, shortened } from '../../../base/display';
import type { Row } from './row-tree';

/** In characters, at the first level under a group. Each further level takes one more. */
const WIDTH = 34;
const SHORTEST_NAME = 14;

/** Such as `~35`, `~1.2k` and `~30k`. */
export function briefTokens(value: number): string {
  if (value < 1000) return `~${value}`;
  return `~${value < 9950 ? (value / 1000).toFixed(1) : figure(Math.round(value / 1000))}k`;
}

/** Leading folders go first, then the middle of the file's name. */
function shortenedPath(path: string, length: number): string {
  const parts = path.split('/');
  while (parts.length > 1 && parts.join('/').length > length) parts.shift();
  const name = parts.join('/');
  if (name.length <= length) return name;
  const kept = Math.floor(length / 3);
  return shortened(name, length - kept) + name.slice(-kept);
}

/** `figures` always stay whole. */
export function fitted(name: string, reason: string, figures = '', depth = 1): Pick<Row, 'label' | 'description'> {
  const room = WIDTH - depth + 1 - (figures ? figures.length + 3 : 0);
  const label = shortenedPath(name, Math.max(SHORTEST_NAME, room - reason.length));
  return { label, description: [shortened(reason, room - label.length), figures].filter(Boolean).join(' · ') };
}
