import { memoize } from '../base/cache';
import { applyEdits, BOM, offsetsOf, type Span, withLineEnding } from '../base/text';
import { WITHHELD_TEXT } from '../workspace/credential-files';
import { type FileText, isUtf8 } from '../workspace/file-system';
import { parseBody } from './body';
import { findFrontMatter, parseFrontMatter } from './front-matter';
import type { FrontMatter, MemoryDocument, WrittenPattern } from './memory-document';
import { limitsAnything, readPatterns } from './patterns';
import { estimateTokens } from './tokens';

const UTF_16_MARKS = ['255,254', '254,255'];

function scopeOf(
  source: string,
  frontMatter: FrontMatter | undefined,
): { frontMatter?: FrontMatter; patterns: WrittenPattern[] } {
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
  return {
    source,
    unsaved: !file.bytes,
    encoding: encodingOf(file),
    frontMatter: scope.frontMatter,
    patterns: scope.patterns,
    removed: body.removed,
    mentions: body.mentions,
    markdownUndetermined: body.markdownUndetermined,
    bodyStart,
    text,
  };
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
export function visibleSpans({ source, bodyStart, removed }: MemoryDocument): { start: number; end: number }[] {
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
