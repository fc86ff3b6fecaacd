import type { DiffAnswer } from '../model/diff';
import { indented, PLAIN, Review, type ReviewLine } from '../model/diff-words';
import type { ContextLine } from './effective-context';

function contextLine(line: ReviewLine): ContextLine {
  const text = indented(line);
  if (!line.link) return { text };
  const { label, place } = line.link;
  const start = text.indexOf(label);
  return { text, origin: place, link: { start, end: start + label.length } };
}

/** The review for one side of the diff editor. Losses stand on the old side, where the editor shows them as removed. */
export function reviewLines(diff: DiffAnswer, side: 'before' | 'after'): ContextLine[] {
  const review = new Review(diff, PLAIN);
  const hasLosses = diff.text.lost.length > 0 || diff.otherAssistants.length > 0;
  const sideOfLosses = hasLosses ? 'before' : 'after';
  const sections = [...(side === sideOfLosses ? review.losses() : []), ...(side === 'after' ? review.changes() : [])];
  const gap = review.gap();
  return [
    { text: '════ In the whole project ════' },
    ...sections.flatMap(({ title, lines }) => [{ text: title }, ...lines.map(contextLine)]),
    ...(gap ? [{ text: gap }] : []),
    { text: '' },
  ];
}
