import type { Instruction } from '../../assistants/inventory';
import { linesOf, type Span } from '../../base/text';
import { visibleSpans } from '../../formats/document';
import { parseOutline, type Section } from '../../formats/markdown-outline';
import { estimateTokens } from '../../formats/tokens';
import { holds } from '../edits/spans';
import { isBlock, withListedBlocks } from './listed-blocks';

export interface CostedSection extends Section {
  /** Of its heading, from 1. */
  readonly line: number;
  /** Only of a block, which no heading ends. */
  readonly lastLine?: number;
  /** What the assistant gets of it, subsections included: no comments, and nothing past a cut. */
  readonly text: string;
  readonly tokens: number;
}

const MOST_SECTIONS = 500;

/** None for a file that the assistant never gets, or that is past our limits. */
export function sectionsOf({ document, cut, when }: Instruction, { withBlocks = false } = {}): CostedSection[] {
  if (!document || document.isWithheld || document.markdownUndetermined || when === 'never') return [];
  const visible = visibleSpans(document);
  const sentOf = ({ start, end }: Span): string =>
    visible
      .filter((span) => span.start < end && span.end > start)
      .map((span) => document.source.slice(Math.max(start, span.start), Math.min(end, span.end, cut?.offset ?? end)))
      .join('')
      .trim();
  const lineAt = (offset: number): number => linesOf(document).positionAt(offset).line + 1;
  const headed = parseOutline(document.source)?.sections ?? [];
  return (withBlocks ? withListedBlocks(document, headed) : headed).slice(0, MOST_SECTIONS).map((section) => {
    const text = sentOf(section);
    return {
      ...section,
      line: lineAt(section.start),
      lastLine: isBlock(section) ? lineAt(section.end - 1) : undefined,
      text,
      tokens: estimateTokens(text),
    };
  });
}

/**
 * Sections that do not overlap. One that makes up most of its file, as the title's does, is replaced by its subsections.
 * One that has a step is never left out in that way, and a block counts only if it has one.
 */
export function partsOf<Item extends CostedSection>(
  sections: readonly Item[],
  fileTokens: number,
  hasStep: (section: Item) => boolean = () => false,
): Item[] {
  const isDivided = (section: Item): boolean =>
    section.tokens > fileTokens / 2 && sections.some((it) => it !== section && !isBlock(it) && holds(section, it));
  const parts: Item[] = [];
  for (const section of sections) {
    const isTaken = section.start < (parts.at(-1)?.end ?? 0);
    if (!isTaken && section.tokens && (hasStep(section) || !(isBlock(section) || isDivided(section))))
      parts.push(section);
  }
  return parts;
}
