import { hasMoreMatches, withinLimits } from '../base/allowance';
import { memoize } from '../base/cache';
import { sum } from '../base/collections';
import { LIMITS } from '../base/limits';
import { applyEdits, BOM, offsetsOf, type Span, withLineEnding } from '../base/text';
import { WITHHELD_TEXT } from '../workspace/credential-files';
import { type FileText, isUtf8 } from '../workspace/file-system';
import { findFrontMatter, parseFrontMatter } from './front-matter';
import type { MarkdownBody } from './markdown';
import { isPlainText, isWorthReading, unitsToRead } from './markdown-units';
import type { FrontMatter, MemoryDocument } from './memory-document';
import { findMentions } from './mentions';
import { limitsAnything, readPatterns } from './patterns';
import { estimateTokens } from './tokens';

const UTF_16_MARKS = ['255,254', '254,255'];

type Body = Pick<MemoryDocument, 'removed' | 'mentions' | 'markdownUndetermined'>;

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

function scopeOf(source: string, frontMatter?: FrontMatter): Pick<MemoryDocument, 'frontMatter' | 'patterns'> {
  if (!frontMatter) return { patterns: [] };
  const strings = frontMatter.keys.findLast(({ name }) => name === 'paths')?.strings ?? [];
  const patterns = readPatterns(source, strings);
  if (!patterns) return { frontMatter: { ...frontMatter, status: 'undetermined' }, patterns: [] };
  return { frontMatter, patterns: limitsAnything(patterns) ? patterns : [] };
}

export function encodingOf(file: FileText): MemoryDocument['encoding'] {
  const withNul = file.source.includes('\0') ? file.bytes : undefined;
  if (withNul) return UTF_16_MARKS.includes(withNul.subarray(0, 2).join()) ? 'utf-16' : 'binary';
  return isUtf8(file) ? 'utf-8' : 'legacy';
}

export async function withheldDocument({ source, bytes }: FileText): Promise<MemoryDocument> {
  const notice = await parseDocument({ source: WITHHELD_TEXT });
  return { ...notice, isWithheld: true, unsaved: !bytes, withheldTokens: estimateTokens(source) };
}

function keptText(source: string, bodyStart: number, removed: readonly Span[]): string {
  if (!removed.length) return source.slice(bodyStart);
  const removals = [{ start: 0, end: bodyStart }, ...removed].map((span) => ({ ...span, text: '' }));
  return withLineEnding(applyEdits(source, removals), '\n');
}

export async function parseDocument(file: FileText): Promise<MemoryDocument> {
  const { source } = file;
  const delimited = findFrontMatter(source);
  const bodyStart = delimited?.bodyStart ?? 0;
  const body = await parseBody(source, bodyStart);
  const text = keptText(source, bodyStart, body.removed).trim();
  const scope = scopeOf(source, delimited && (await parseFrontMatter(source, delimited.span)));
  return { source, unsaved: !file.bytes, encoding: encodingOf(file), bodyStart, text, ...scope, ...body };
}

/** For an assistant that sends a file whole, with no front matter, comments or imports. */
export const plainDocument = (file: FileText): MemoryDocument => ({
  source: file.source,
  unsaved: !file.bytes,
  encoding: encodingOf(file),
  patterns: [],
  bodyStart: 0,
  removed: [],
  text: file.source.trim(),
  mentions: [],
  markdownUndetermined: false,
});

/** Cached, and counted only when asked for, since most scoped rules never match. */
export const tokensOf = memoize((document: MemoryDocument) => document.withheldTokens ?? estimateTokens(document.text));

/** Claude Code does not see a comment or a code fence that starts right after a BOM. */
export const isMisreadForBom = ({ source }: MemoryDocument): boolean =>
  source.startsWith(BOM) && /^.(<!--|```|~~~)/.test(source);

/** The stretches of the source that reach Claude. */
export function visibleSpans({ source, bodyStart, removed }: MemoryDocument): Span[] {
  return [bodyStart, ...removed.map(({ end }) => end)].map((start, index) => ({
    start,
    end: removed[index]?.start ?? source.length,
  }));
}

/** For each line of the document's `text`, where it starts in the source. */
export function lineOrigins(document: MemoryDocument): number[] {
  const origins: number[] = [];
  let lineBegins = false;
  for (const { start, end } of visibleSpans(document)) {
    const piece = document.source.slice(start, end);
    const skipped = origins.length ? 0 : piece.search(/\S/);
    if (skipped < 0 || !piece) continue;
    if (lineBegins || !origins.length) origins.push(start + skipped);
    for (const at of offsetsOf(piece, '\n')) if (at >= skipped && at + 1 < piece.length) origins.push(start + at + 1);
    lineBegins = piece.endsWith('\n');
  }
  return origins;
}
