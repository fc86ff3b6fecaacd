// Cuts Markdown into passages: the pieces of text that can be followed from one file to another.
import type { Token, Tokens } from 'marked';
import { memoize } from '../base/cache';
import { Lines, type Span } from '../base/text';
import { type Placed, placeTokens } from './markdown-outline';

/**
 * A paragraph, list item, table row or code block. Headings, front matter and HTML comments are none.
 * An item's span starts at its mark and leaves out what is nested in it. No span ends in white space.
 */
export interface Passage extends Span {
  readonly kind: 'paragraph' | 'item' | 'row' | 'code';
  /** The same however it is wrapped, indented, quoted or listed. Prose is one line; code keeps its lines, without fences. */
  readonly text: string;
  /** From 1. */
  readonly line: number;
  /** The titles above it, the outermost first. */
  readonly headings: readonly string[];
}

type Block = Pick<Passage, 'kind' | 'text' | 'start' | 'end'>;

const COMMENT = /<!--[^]*?(?:-->|$)/g;
/** Chinese and Japanese are wrapped where there is no space. */
const BREAK_IN_SENTENCE = /(?<=[\u3000-\u9FFF\uFF00-\uFFEF]) (?=[\u3000-\u9FFF\uFF00-\uFFEF])/g;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim().replace(BREAK_IN_SENTENCE, '');

function codeOf(token: Token): string {
  const lines = (token as Tokens.Code).text.split('\n').map((line) => line.trimEnd());
  return lines.filter(Boolean).join('\n');
}

/** The second line of a table only draws it. */
function rowsOf(text: string, table: Span): Block[] {
  const lines = [...text.slice(table.start, table.end).matchAll(/[^\s>](?:.*\S)?/g)];
  return lines.toSpliced(1, 1).map(({ 0: row, index }) => {
    const cells = row.replace(/^\||\|$/g, '').split(/(?<!\\)\|/);
    const start = table.start + index;
    return { kind: 'row', text: cells.map(oneLine).join(' | '), start, end: start + row.length };
  });
}

function blocksOf(text: string, { token, start, end }: Placed, previous: Placed | undefined): Block[] {
  if (token.type === 'table') return rowsOf(text, { start, end });
  if (token.type === 'code') return [{ kind: 'code', text: codeOf(token), start, end }];
  if (!['paragraph', 'text', 'html', 'def'].includes(token.type)) return [];
  const prose = oneLine(token.type === 'html' ? token.raw.replace(COMMENT, '') : token.raw);
  if (previous?.token.type !== 'list_item' || previous.end < end)
    return [{ kind: 'paragraph', text: prose, start, end }];
  return [{ kind: 'item', text: prose.replace(/^\[[ xX]\] /, ''), start: previous.start, end }];
}

/** In source order. Undefined if the text is past our limits. */
export function parsePassages(source: string): Passage[] | undefined {
  const parsed = placeTokens(source, { readsInline: () => false, gfm: true });
  if (!parsed) return undefined;
  const tokens = parsed.placed.filter(({ token }) => token.type !== 'checkbox' && token.type !== 'space');
  const lines = new Lines(source);
  const passages: Passage[] = [];
  let above: Tokens.Heading[] = [];
  let headings: string[] = [];
  for (const [index, placed] of tokens.entries()) {
    if (placed.token.type === 'heading') {
      const heading = placed.token as Tokens.Heading;
      above = [...above.filter(({ depth }) => depth < heading.depth), heading];
      headings = above.map(({ text }) => oneLine(text));
    }
    for (const block of blocksOf(parsed.text, placed, tokens[index - 1])) {
      if (block.text) passages.push({ ...block, line: lines.positionAt(block.start).line + 1, headings });
    }
  }
  return passages;
}

/** The passages inside the comments of `source`, other than comments that are part of one of its `passages`. */
export function parseComments(source: string, passages: readonly Passage[]): Passage[] {
  if (!source.includes('<!--')) return [];
  const lines = new Lines(source);
  return [...source.matchAll(COMMENT)].flatMap(({ 0: comment, index }) => {
    if (passages.some(({ start, end, text }) => start <= index && index < end && text.includes('<!--'))) return [];
    const offset = index + '<!--'.length;
    return (parsePassages(comment.slice('<!--'.length).replace(/-->$/, '')) ?? []).map((passage) => {
      const [start, end] = [offset + passage.start, offset + passage.end];
      return { ...passage, start, end, line: lines.positionAt(start).line + 1 };
    });
  });
}

export const passagesOf = memoize(({ source }: { readonly source: string }): readonly Passage[] | undefined =>
  parsePassages(source),
);

/** For a text as an assistant gets it, in which a `---` at the top is no front matter. Lines and offsets are one higher. */
export const parseSentPassages = (text: string): Passage[] | undefined => parsePassages(`\n${text}`);
