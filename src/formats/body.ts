import { hasMoreMatches, withinLimits } from '../base/allowance';
import { sum } from '../base/collections';
import { LIMITS } from '../base/limits';
import { offsetsOf, type Span } from '../base/text';
import type { MarkdownBody } from './markdown';
import { isPlainText, isWorthReading, unitsToRead } from './markdown-units';
import type { MemoryDocument } from './memory-document';
import { findMentions } from './mentions';

export type Body = Pick<MemoryDocument, 'removed' | 'mentions' | 'markdownUndetermined'>;

const NOTHING: Body = { removed: [], mentions: [], markdownUndetermined: false };
const UNDETERMINED: Body = { ...NOTHING, markdownUndetermined: true };
const SIGN_OR_COMMENT = /@|<!--/g;

function asPlainText(source: string, { start, end }: Span): MarkdownBody {
  const text = source.slice(start, end);
  return { prose: [{ text, signs: offsetsOf(text, '@').map((at) => start + at) }], removed: [] };
}

export function bodyOf(parts: readonly MarkdownBody[]): Body {
  const prose = parts.flatMap((part) => part.prose);
  if (sum(prose, ({ signs }) => signs.length) > LIMITS.signsPerFile) return UNDETERMINED;
  const mentions = findMentions(prose);
  return {
    removed: parts.flatMap(({ removed }) => removed),
    mentions: mentions.slice(0, LIMITS.mentionsPerFile),
    markdownUndetermined: mentions.length > LIMITS.mentionsPerFile,
  };
}

/** Finds the imports and the hidden comments of a memory file. */
export async function parseBody(source: string, bodyStart: number): Promise<Body> {
  if (!isWorthReading(source.slice(bodyStart))) return NOTHING;
  if (hasMoreMatches(source, SIGN_OR_COMMENT, LIMITS.markdownMarks)) return UNDETERMINED;
  const isPlain = ({ start, end }: Span): boolean => isPlainText(source.slice(start, end));
  const units = unitsToRead(source, bodyStart);
  if (units.every(isPlain)) return bodyOf(units.map((unit) => asPlainText(source, unit)));
  const read = (await import('./markdown')).markdownReader(source);
  const parts = withinLimits(() => units.map((unit) => (isPlain(unit) ? asPlainText(source, unit) : read(unit))));
  return parts ? bodyOf(parts) : UNDETERMINED;
}
