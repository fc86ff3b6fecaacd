// Finds the text that a tool writes, and would write again over any edit.
import { memoize } from '../base/cache';
import type { Span } from '../base/text';
import { findFrontMatter } from './front-matter';

export interface GeneratedText extends Span {
  /** A block's span takes in its two marker comments. */
  readonly kind: 'file' | 'block';
}

/** A notice about the whole file stands in its front matter, or in so many lines with text after it. */
const LINES_AT_TOP = 4;
const LONGEST_NOTICE = 300;
const MOST_OPEN_BLOCKS = 20;

const GENERATED = '(?:auto-?|auto |automatically )?generated';
const DO_NOT_EDIT = "(?:do not|don't|never) (?:manually |hand-)?(?:edit|modify)";
const WARNING = '(?:(?:note|warning|important)\\W+)?';

/** They speak of this file. "Do not edit generated files" and "Generated code is in gen/" are instructions. */
const NOTICES = [
  '@generated\\b',
  `this (?:file|document) (?:is|was|has been) ${GENERATED}`,
  `(?:code )?${GENERATED}(?: file)?(?: (?:by|from|with) .*|\\W+)${DO_NOT_EDIT}`,
  `${DO_NOT_EDIT}(?: this file| by hand| manually| directly)*[^\\w\\s]*\\s*[-–—.:,;!]\\W*(?:it is |this file is )?${GENERATED}`,
  'auto-?generated (?:by|from) ',
];
const NOTICE = new RegExp(`^[^\\w"@]*${WARNING}(?:${NOTICES.join('|')})`, 'i');

const COMMENT_LINE = /^\uFEFF?[ \t]*<!--(.{1,300}?)-->[ \t]*$/gm;
const START = /\b(?:begin|start)\b|\bbegin_|_start\b|^(?=\s*auto(?:-managed)?:)/i;
const END = /\bend\b|\bend_|_end\b|^\s*\//i;
/** Such markers stand around a person's own text. */
const HAND_WRITTEN = /\b(?:ignore|disable|manual|custom|user)\b/;
/** Spec Kit carries this part over when it writes the file again. */
const KEPT_BY_HAND = /<!-- MANUAL ADDITIONS START -->([^]*?)<!-- MANUAL ADDITIONS END -->/d;

/** `BEGIN: api-docs` and `API docs end` both give `api docs`. */
const nameOf = (marker: string, word: RegExp): string =>
  marker
    .replace(word, ' ')
    .toLowerCase()
    .replace(/[\W_]+/g, ' ')
    .trim();

/** From `<!-- BEGIN name -->` to `<!-- END name -->`, or from `<!-- name:start -->` to `<!-- name:end -->`, and the like. */
function findBlocks(source: string): GeneratedText[] {
  const blocks: GeneratedText[] = [];
  let open: { name: string; start: number }[] = [];
  for (const { 0: line, 1: marker = '', index } of source.matchAll(COMMENT_LINE)) {
    if (START.test(marker)) {
      open = [...open.slice(-MOST_OPEN_BLOCKS), { name: nameOf(marker, START), start: index }];
    } else if (END.test(marker)) {
      const closed = nameOf(marker, END);
      const opening = open.findLast(({ name }) => name.includes(closed || 'generated'));
      if (!opening) continue;
      open = open.slice(0, open.indexOf(opening));
      if (!HAND_WRITTEN.test(closed)) blocks.push({ kind: 'block', start: opening.start, end: index + line.length });
    }
  }
  return blocks;
}

/** Laravel Boost marks its part with a tag of its own. */
function findTaggedBlock(source: string): GeneratedText[] {
  const closing = '</laravel-boost-guidelines>';
  const start = source.indexOf('<laravel-boost-guidelines>');
  const end = start < 0 ? -1 : source.indexOf(closing, start);
  return end < 0 ? [] : [{ kind: 'block', start, end: end + closing.length }];
}

function hasNotice(source: string, firstBlock: number): boolean {
  const bodyStart = findFrontMatter(source)?.bodyStart ?? 0;
  const comments = source.slice(0, bodyStart).match(/^#.*/gm) ?? [];
  const top = source.slice(bodyStart, Math.min(firstBlock, bodyStart + LINES_AT_TOP * LONGEST_NOTICE));
  const lines = top.match(/\S.*/g)?.slice(0, LINES_AT_TOP) ?? [];
  return [...comments, ...lines].some((line) => NOTICE.test(line.slice(0, LONGEST_NOTICE)));
}

/** The whole file if it says at its top that it is generated, less what it keeps by hand, and else its marked blocks. */
export function findGeneratedText(source: string): GeneratedText[] {
  const blocks = [...findBlocks(source), ...findTaggedBlock(source)].sort((a, b) => a.start - b.start);
  if (!hasNotice(source, blocks[0]?.start ?? source.length)) return blocks;
  const kept = KEPT_BY_HAND.exec(source)?.indices?.[1];
  if (!kept) return [{ kind: 'file', start: 0, end: source.length }];
  return [{ kind: 'block', start: 0, end: kept[0] }, ...blocks, { kind: 'block', start: kept[1], end: source.length }];
}

export const generatedIn = memoize(({ source }: { readonly source: string }) => findGeneratedText(source));
