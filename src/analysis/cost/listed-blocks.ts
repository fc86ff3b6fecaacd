// The trees, tables and lists that can move without the rest of their section.
import type { Span } from '../../base/text';
import type { Section } from '../../formats/markdown-outline';
import { type Passage, passagesOf } from '../../formats/passages';
import { estimateTokens } from '../../formats/tokens';
import { findListing, isProse } from './evidence/listings';

const LEAST_TOKENS = 200;
const NAMES = { code: 'block', row: 'table', item: 'list', paragraph: 'paragraph' };

interface Block extends Span {
  readonly kind: Passage['kind'];
  readonly passages: readonly Passage[];
}

const startsLine = (source: string, { start }: Span): boolean => source.charAt(start - 1) === '\n';

function continues(source: string, { kind, end, passages }: Block, passage: Passage): boolean {
  if (passage.headings !== passages[0]?.headings) return false;
  if (kind === 'item') return (passage.kind === 'item' && !isProse(passage)) || !startsLine(source, passage);
  return kind === 'row' && passage.kind === 'row' && !/\n\s*\n/.test(source.slice(end, passage.start));
}

/** A table is one block, and so is a list with all that is nested in it, up to an item of prose. */
function joinPassages(source: string, passages: readonly Passage[]): Block[] {
  const blocks: (Block & { end: number; passages: Passage[] })[] = [];
  for (const passage of passages) {
    const last = blocks.at(-1);
    if (last && continues(source, last, passage)) {
      last.passages.push(passage);
      last.end = passage.end;
    } else blocks.push({ ...passage, passages: [passage] });
  }
  return blocks;
}

function endOfBlankLines(source: string, { end }: Span): number {
  const blank = /(?:[ \t]*\r?\n)*/y;
  blank.lastIndex = end;
  return end + (blank.exec(source)?.[0].length ?? 0);
}

/** Adds each large listing as a subsection with an empty heading, and a title such as "Layout (table)". */
export function withListedBlocks(document: { readonly source: string }, sections: readonly Section[]): Section[] {
  const { source } = document;
  const blocks = joinPassages(source, passagesOf(document) ?? []).flatMap((block): Section[] => {
    const { start } = block;
    if (!startsLine(source, block) || estimateTokens(source.slice(start, block.end)) < LEAST_TOKENS) return [];
    const section = sections.findLast((it) => it.start < start);
    if (!section || start >= section.end || !findListing(block.passages)) return [];
    const end = endOfBlankLines(source, block);
    if (endOfBlankLines(source, section.heading) === start && end === section.end) return [];
    const title = `${section.title} (${NAMES[block.kind]})`;
    return [{ start, end, title, level: section.level + 1, heading: { start, end: start } }];
  });
  return [...sections, ...blocks].sort((a, b) => a.start - b.start);
}

export const isBlock = ({ heading }: Section): boolean => heading.start === heading.end;
