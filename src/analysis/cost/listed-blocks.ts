// The trees, tables, lists and long items that can move without the rest of their section.
import type { Span } from '../../base/text';
import type { Section } from '../../formats/markdown-outline';
import { type Passage, passagesOf } from '../../formats/passages';
import { estimateTokens } from '../../formats/tokens';
import { LEAST_TOKENS_OF_A_LONG_TEXT } from './evidence/long-text';
import { findListing, isProse } from './evidence/listings';

const LEAST_TOKENS = 200;
const NAMES = { code: 'block', row: 'table', item: 'list', paragraph: 'paragraph' };
/** As "**Parcel tracking** (" or "`jobs/` —", unlike a sentence that begins in bold. */
const LEAD = /^(?:\*\*([^*]{1,60}?)(?::\*\*|\*\*(?=:| [(—–-]))|(`[^`\s]{1,60}`)(?=:| [(—–-]))/;

interface Block extends Span {
  readonly kind: Passage['kind'];
  readonly passages: readonly Passage[];
}

const startsLine = (source: string, { start }: Span): boolean => source.charAt(start - 1) === '\n';

/** A table is one block, and so is a list with all that is nested in it, up to an item of prose. */
function continuesListing(source: string, { kind, end, passages }: Block, passage: Passage): boolean {
  if (passage.headings !== passages[0]?.headings) return false;
  if (kind === 'item') return (passage.kind === 'item' && !isProse(passage)) || !startsLine(source, passage);
  return kind === 'row' && passage.kind === 'row' && !/\n\s*\n/.test(source.slice(end, passage.start));
}

const continuesItem = (source: string, { kind, passages }: Block, passage: Passage): boolean =>
  kind === 'item' && passage.headings === passages[0]?.headings && !startsLine(source, passage);

function joinPassages(source: string, passages: readonly Passage[], continues: typeof continuesItem): Block[] {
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

const tokensOf = (source: string, { start, end }: Span): number => estimateTokens(source.slice(start, end));

/** The name that a long item begins with, which is as good as a heading. */
function leadOf(source: string, item: Block): string | undefined {
  // A numbered item is a step, or is known by its number.
  const isBullet = item.kind === 'item' && !/\d/.test(source.charAt(item.start));
  const [, bold, code] = (isBullet && LEAD.exec(item.passages[0]?.text ?? '')) || [];
  return (bold ?? code) && tokensOf(source, item) >= LEAST_TOKENS_OF_A_LONG_TEXT ? (bold ?? code) : undefined;
}

/**
 * Adds subsections with an empty heading: each large listing, with a title such as "Layout (table)",
 * and each long item that begins with a name, with that as its title.
 */
export function withListedBlocks(document: { readonly source: string }, sections: readonly Section[]): Section[] {
  const { source } = document;
  const passages = passagesOf(document) ?? [];
  const asSection = (block: Block, titleUnder: (heading: string) => string): Section[] => {
    const { start } = block;
    const section = sections.findLast((it) => it.start < start);
    if (!startsLine(source, block) || !section || start >= section.end) return [];
    const end = endOfBlankLines(source, block);
    if (endOfBlankLines(source, section.heading) === start && end === section.end) return [];
    return [{ start, end, title: titleUnder(section.title), level: section.level + 1, heading: { start, end: start } }];
  };
  const listings = joinPassages(source, passages, continuesListing)
    .filter((it) => tokensOf(source, it) >= LEAST_TOKENS && findListing(it.passages))
    .flatMap((it) => asSection(it, (heading) => `${heading} (${NAMES[it.kind]})`));
  const items = joinPassages(source, passages, continuesItem).flatMap((it) => {
    const lead = leadOf(source, it);
    const isListed = listings.some(({ start, end }) => start < it.end && it.start < end);
    return lead && !isListed ? asSection(it, () => lead) : [];
  });
  return [...sections, ...listings, ...items].sort((a, b) => a.start - b.start);
}

export const isBlock = ({ heading }: Section): boolean => heading.start === heading.end;
