// Links that CommonMark does not know as such, and that a move of text would break all the same.
import type { Span } from '../../base/text';
import type { Link, Outline } from '../../formats/markdown-outline';
import { holds } from './spans';

const HTML_TARGET = /(?<=\s(?:href|src)=["'])[^"'<>\r\n]+/g;
const FOOTNOTE_DEFINITION = /^\[(\^[\w-]+)\]:.*(?:\r?\n(?: {2}|\t).*)*/gm;
const FOOTNOTE_REFERENCE = /\[(\^[\w-]+)\](?!:)/g;

const spanOf = ({ index, 0: text }: RegExpExecArray): Span => ({ start: index, end: index + text.length });

function otherLinksIn(source: string): Link[] {
  const find = (pattern: RegExp, make: (at: Span, match: RegExpExecArray) => Link): Link[] =>
    [...source.matchAll(pattern)].map((match) => make(spanOf(match), match));
  return [
    ...find(HTML_TARGET, (at, [target]) => ({ ...at, kind: 'inline', target, targetSpan: at })),
    ...find(FOOTNOTE_DEFINITION, (at, [, label]) => ({ ...at, kind: 'definition', label, target: '', targetSpan: at })),
    ...find(FOOTNOTE_REFERENCE, (at, [, label = '']) => ({ ...at, kind: 'reference', label })),
  ];
}

/** With HTML's `href` and `src`, and with footnotes. */
export function withOtherLinks(source: string, outline: Outline): Outline {
  const code = [...outline.fences, ...outline.codeSpans];
  const others = otherLinksIn(source).filter((link) => !code.some((span) => holds(span, link)));
  // The parser takes a footnote of one word for a link's definition.
  const links = outline.links.filter(({ label }) => !label?.startsWith('^'));
  return { ...outline, links: [...links, ...others].sort((a, b) => a.start - b.start) };
}
