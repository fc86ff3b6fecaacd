import type { Marked } from '../../../../analysis/findings/finding';
import type { Place } from '../../../../model/stack';

/** A whole line. `about` tells it from the file's other findings, since a line of JSON may hold them all. */
export const atPlace = ({ path, line }: Place, about: string): Marked => ({
  path,
  about,
  start: { line: line - 1, column: 0 },
  end: { line, column: 0 },
});
