import { LIMITS } from '../base/limits';
import { offsetsOf, type Span } from '../base/text';
import { withinTimeLimit } from '../base/time-limit';
import type { MarkdownBody } from './markdown';
import { isPlainText, unitsToRead } from './markdown-units';
import type { MemoryDocument } from './memory-document';
import { findMentions } from './mentions';

export type Body = Pick<MemoryDocument, 'removed' | 'mentions' | 'markdownUndetermined'>;

const NOTHING: Body = { removed: [], mentions: [], markdownUndetermined: false };
const QUICK_TO_SPLIT = 20_000;

function asPlainText(source: string, { start, end }: Span): MarkdownBody {
  const text = source.slice(start, end);
  return { prose: [{ text, signs: offsetsOf(text, '@').map((at) => start + at) }], removed: [] };
}

export function bodyOf(parts: readonly MarkdownBody[]): Body {
  const mentions = findMentions(parts.flatMap(({ prose }) => prose));
  return {
    removed: parts.flatMap(({ removed }) => removed),
    mentions: mentions.slice(0, LIMITS.mentionsPerFile),
    markdownUndetermined: mentions.length > LIMITS.mentionsPerFile,
  };
}

/** Finds the imports and the hidden comments of a memory file. */
export async function parseBody(source: string, bodyStart: number): Promise<Body> {
  if (!source.includes('@', bodyStart) && !source.includes('<!--', bodyStart)) return NOTHING;
  const isPlain = ({ start, end }: Span): boolean => isPlainText(source.slice(start, end));
  const quickUnits = source.length < QUICK_TO_SPLIT ? unitsToRead(source, bodyStart) : undefined;
  if (quickUnits?.every(isPlain)) return bodyOf(quickUnits.map((unit) => asPlainText(source, unit)));
  const { readMarkdown } = await import('./markdown');
  const read = (): Body =>
    bodyOf(
      (quickUnits ?? unitsToRead(source, bodyStart)).map((unit) =>
        isPlain(unit) ? asPlainText(source, unit) : readMarkdown(source, unit),
      ),
    );
  return withinTimeLimit(read) ?? { ...NOTHING, markdownUndetermined: true };
}
