import { figure } from '../../../base/display';
import type { Row } from './row-tree';

export const PAGE_SIZE = 50;
const MOST_RANGES = 20;

type PageAt = (offset: number) => Promise<readonly Row[]>;

/** Rows that open the items from `start` to `end`: each is a page, or holds ranges of its own. */
export function rangeRows(start: number, end: number, pageAt: PageAt): Row[] {
  let size = PAGE_SIZE;
  while (size * MOST_RANGES < end - start) size *= MOST_RANGES;
  const rows: Row[] = [];
  for (let from = start; from < end; from = (Math.floor(from / size) + 1) * size) {
    const first = from;
    const last = Math.min(end, (Math.floor(from / size) + 1) * size);
    rows.push({
      key: `from ${first}`,
      label: `${figure(first + 1)} to ${figure(last)}`,
      icon: 'ellipsis',
      children: () => (last - first > PAGE_SIZE ? Promise.resolve(rangeRows(first, last, pageAt)) : pageAt(first)),
    });
  }
  return rows;
}
