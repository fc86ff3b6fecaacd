// Takes a change of a text back, on top of whatever was changed since.
import { diffArrays } from 'diff';
import { BOM, lineEndingOf, withoutBom } from '../base/text';

/** Texts that differ in more lines than this are not merged. */
const MOST_CHANGED_LINES = 5000;

/** What the change did in one place: lines `start` to `end` of its result stand where `removed` stood. */
interface Hunk {
  readonly start: number;
  readonly end: number;
  readonly removed: readonly string[];
}

/** For each line that the change left, its index now, or undefined if it has been edited or removed since. */
type Survivors = readonly (number | undefined)[];

export interface UndoneText {
  /** With all of the change taken back. Absent if a line that it wrote has been edited since. */
  readonly whole?: string;
  /** With only the removed lines put back. */
  readonly restored: string;
}

/** Each with its line break. */
const linesOf = (text: string): string[] => withoutBom(text).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

// An editor evens out line endings, and an appended line gives the last one a break. Neither is an edit.
const withoutBreak = (line: string): string => line.replace(/\r?\n$|\r$/, '');

function hunksOf(from: readonly string[], to: readonly string[]): Hunk[] | undefined {
  const parts = diffArrays(from.map(withoutBreak), to.map(withoutBreak), { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let fromIndex = 0;
  let toIndex = 0;
  for (const { added, removed, count } of parts) {
    const lost = removed ? from.slice(fromIndex, fromIndex + count) : [];
    const start = toIndex;
    if (!added) fromIndex += count;
    if (!removed) toIndex += count;
    if (!added && !removed) continue;
    const adjoining = hunks.at(-1)?.end === start ? hunks.pop() : undefined;
    hunks.push({ start: adjoining?.start ?? start, end: toIndex, removed: [...(adjoining?.removed ?? []), ...lost] });
  }
  return hunks;
}

function survivorsOf(after: readonly string[], laterHunks: readonly Hunk[]): Survivors {
  const survivors: (number | undefined)[] = [];
  let nowIndex = 0;
  for (const { start, end, removed } of laterHunks) {
    while (nowIndex < start) survivors.push(nowIndex++);
    for (let index = 0; index < removed.length; index++) survivors.push(undefined);
    nowIndex = end;
  }
  while (survivors.length < after.length) survivors.push(nowIndex++);
  return survivors;
}

/** Where in `now` a hunk's old lines go: in place of its first line, or else after the nearest line above that is left. */
function positionOf({ start, end }: Hunk, survivors: Survivors): number {
  const own = end > start ? survivors[start] : undefined;
  return own ?? (survivors.slice(0, start).findLast((index) => index !== undefined) ?? -1) + 1;
}

/** Whether someone has already put the old lines in place of the hunk's, by hand or with the editor's own undo. */
function isTakenBack(hunk: Hunk, survivors: Survivors, now: readonly string[]): boolean {
  if (survivors.slice(hunk.start, hunk.end).some((index) => index !== undefined)) return false;
  const next = survivors.slice(hunk.end).find((index) => index !== undefined);
  const inItsPlace = new Set(now.slice(positionOf(hunk, survivors), next).map(withoutBreak));
  return hunk.removed.length ? hunk.removed.every((line) => inItsPlace.has(withoutBreak(line))) : !inItsPlace.size;
}

function assemble(now: string, hunks: readonly Hunk[], survivors: Survivors): string {
  const dropped = new Set(hunks.flatMap(({ start, end }) => survivors.slice(start, end)));
  const slots = [...linesOf(now), ''].map((line, index) => (line && !dropped.has(index) ? [line] : []));
  for (const hunk of hunks.toReversed()) slots[positionOf(hunk, survivors)]?.unshift(...hunk.removed);
  const lines = slots.flat();
  const ending = /\r\n?|\n/.exec(now)?.[0] ?? lineEndingOf(lines.join(''));
  const needsBreak = (line: string, index: number): boolean => index < lines.length - 1 && line === withoutBreak(line);
  return lines.map((line, index) => (needsBreak(line, index) ? line + ending : line)).join('');
}

export function undoLines(before: string, after: string, now: string): UndoneText {
  const afterLines = linesOf(after);
  const hunks = hunksOf(linesOf(before), afterLines);
  const nowLines = linesOf(now);
  const laterHunks = hunksOf(afterLines, nowLines);
  if (!hunks || !laterHunks) return { restored: now };
  const survivors = survivorsOf(afterLines, laterHunks);
  const open = hunks.filter((hunk) => !isTakenBack(hunk, survivors, nowLines));
  const isIntact = ({ start, end }: Hunk): boolean => !survivors.slice(start, end).includes(undefined);
  const bomOf = (text: string): string => (text.startsWith(BOM) ? BOM : '');
  const bom = bomOf(bomOf(before) === bomOf(after) ? now : before);
  const removals = open.filter(({ start, end }) => start === end);
  return {
    whole: open.every(isIntact) ? bom + assemble(now, open, survivors) : undefined,
    restored: bomOf(now) + assemble(now, removals, survivors),
  };
}
