// The structure of a Markdown file, with offsets into its source.
import type { Token, Tokens } from 'marked';
import { withinLimits } from '../base/allowance';
import { blankBom, BOM, type Span } from '../base/text';
import { findFrontMatter } from './front-matter';
import { childrenOf, lexMarkdown, type LexOptions } from './markdown-lexer';

/** A heading with all that stands under it, up to the next heading of its level or above. */
export interface Section extends Span {
  readonly title: string;
  readonly level: number;
  readonly heading: Span;
}

/** `[text](target)`, `![text](target)` or `[label]: target`. */
export interface TargetLink extends Span {
  readonly kind: 'inline' | 'definition';
  /** As written, without angle brackets. */
  readonly target: string;
  readonly targetSpan: Span;
  /** Only of a definition. In lower case. */
  readonly label?: string;
}

/** `[text][label]` or `[label]`, where the label is defined. */
export interface ReferenceLink extends Span {
  readonly kind: 'reference';
  /** In lower case. */
  readonly label: string;
}

export type Link = TargetLink | ReferenceLink;

/** With its backticks. */
export interface CodeSpan extends Span {
  readonly text: string;
  readonly textSpan: Span;
}

/** Each list is in source order. No span but a section's ends in white space. */
export interface Outline {
  readonly sections: readonly Section[];
  readonly links: readonly Link[];
  readonly codeSpans: readonly CodeSpan[];
  /** At any depth, with their marks. */
  readonly fences: readonly Span[];
  /** At any depth, with what is nested in them. */
  readonly listItems: readonly Span[];
}

export interface Placed extends Span {
  readonly token: Token;
  /** Where the tokens inside it end. */
  readonly innerEnd: number;
  readonly depth: number;
}

/**
 * Finds a token's `raw` text in the source. The lexer gives no offsets, and drops the indents and `>` of nested lines,
 * so the remaining characters are matched in order.
 */
function align(text: string, raw: string, within: Span): Span {
  const window = text.slice(0, within.end);
  let start: number | undefined;
  let end = within.start;
  for (const [word] of raw.matchAll(/\S+/g)) {
    const at = window.indexOf(word, end);
    if (at < 0) break;
    start ??= at;
    end = at + word.length;
  }
  return { start: start ?? end, end };
}

/** Adds the tokens and all that is inside them to `placed`, and gives the end of the last. */
function place(text: string, tokens: readonly Token[], within: Span, depth: number, placed: Placed[]): number {
  let cursor = within.start;
  for (const token of tokens) {
    // A repeated link definition leaves no token, so a block is looked for as a whole.
    const whole = depth ? -1 : text.indexOf(token.raw, cursor);
    const span = align(text, token.raw, { start: Math.max(cursor, whole), end: within.end });
    const inside = { start: span.start + Number(token.type === 'link'), end: span.end };
    const innerEnd = place(text, childrenOf(token), inside, depth + 1, placed);
    placed.push({ ...span, token, innerEnd, depth });
    cursor = span.end;
  }
  return cursor;
}

/** The target that starts at `offset`, in a link whose target cannot reach past `limit`. */
function targetAt(text: string, offset: number, limit: number): Pick<TargetLink, 'target' | 'targetSpan'> {
  const match = /^(?:\s|(?<=\n *)>)*(?:<([^>]*)>|(\S*))/d.exec(text.slice(offset, limit));
  const [start, end] = match?.indices?.[1] ?? match?.indices?.[2] ?? [0, 0];
  const targetSpan = { start: offset + start, end: offset + end };
  return { target: text.slice(targetSpan.start, targetSpan.end), targetSpan };
}

function referenceLabel(raw: string): string {
  const label = /\[((?:\\.|[^[\]\\])+)\](?:\[\])?$/.exec(raw)?.[1] ?? '';
  return label.replace(/\s+/g, ' ').toLowerCase();
}

function linksOf(text: string, { token, start, end, innerEnd }: Placed): Link[] {
  if (token.type === 'def') {
    const label = (token as Tokens.Def).tag;
    return [{ kind: 'definition', start, end, label, ...targetAt(text, text.indexOf(']:', start) + 2, end) }];
  }
  if (token.type !== 'link' && token.type !== 'image') return [];
  if (token.raw.endsWith(']')) return [{ kind: 'reference', start, end, label: referenceLabel(token.raw) }];
  if (!token.raw.endsWith(')')) return [];
  return [{ kind: 'inline', start, end, ...targetAt(text, text.indexOf('](', innerEnd) + 2, end - 1) }];
}

function codeSpanOf(text: string, { start, end }: Span): CodeSpan {
  const raw = text.slice(start, end);
  const marks = raw.search(/[^`]/);
  const inner = raw.slice(marks, -marks);
  const textStart = start + marks + inner.length - inner.trimStart().length;
  const code = inner.trim();
  return { start, end, text: code, textSpan: { start: textStart, end: textStart + code.length } };
}

function sectionsOf(text: string, headings: readonly Placed[], firstOffset: number): Section[] {
  const sections: Section[] = [];
  // For each level, where the nearest later heading of that level or above starts.
  const ends = new Array<number>(7).fill(text.length);
  for (const heading of headings.toReversed()) {
    const { depth: level, text: title } = heading.token as Tokens.Heading;
    const start = Math.max(firstOffset, text.lastIndexOf('\n', heading.start) + 1);
    sections.push({
      start,
      end: ends[level] ?? text.length,
      title: title.replace(/\s+/g, ' ').trim(),
      level,
      heading: { start: heading.start, end: heading.end },
    });
    ends.fill(start, level);
  }
  return sections.reverse();
}

const isFence = (token: Token): boolean =>
  token.type === 'code' && (token as Tokens.Code).codeBlockStyle !== 'indented';

const spanOf = ({ start, end }: Span): Span => ({ start, end });

interface PlacedTokens {
  /** The source, with LF for every line ending. */
  readonly text: string;
  readonly bodyStart: number;
  /** At any depth, in source order, the outer ones first. */
  readonly placed: readonly Placed[];
}

/** Lexes what follows the front matter. Undefined if the text is past our limits. */
export function placeTokens(source: string, options: LexOptions): PlacedTokens | undefined {
  const bodyStart = findFrontMatter(source)?.bodyStart ?? Number(source.startsWith(BOM));
  // CRLF becomes a space and LF, so that no offset moves.
  const text = blankBom(source).replaceAll('\r\n', ' \n').replaceAll('\r', '\n');
  const tokens = withinLimits(() => lexMarkdown(text.slice(bodyStart), options));
  if (!tokens) return undefined;
  const placed: Placed[] = [];
  place(text, tokens, { start: bodyStart, end: text.length }, 0, placed);
  placed.sort((a, b) => a.start - b.start || a.depth - b.depth);
  return { text, bodyStart, placed };
}

/** Reads what follows the front matter as CommonMark. Undefined if the text is past our limits. */
export function parseOutline(source: string): Outline | undefined {
  const parsed = placeTokens(source, { readsInline: (it) => /[[`]/.test(it) });
  if (!parsed) return undefined;
  const { text, bodyStart, placed } = parsed;
  const ofType = (type: string): Placed[] => placed.filter(({ token }) => token.type === type);
  const headings = ofType('heading').filter(({ depth }) => depth === 0);
  return {
    sections: sectionsOf(text, headings, bodyStart),
    links: placed.flatMap((it) => linksOf(text, it)),
    codeSpans: ofType('codespan').map((it) => codeSpanOf(text, it)),
    fences: placed.filter(({ token }) => isFence(token)).map(spanOf),
    listItems: ofType('list_item').map(spanOf),
  };
}
