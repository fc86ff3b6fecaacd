import type { Instruction } from '../../assistants/inventory';
import { linesOf, type Span } from '../../base/text';
import { visibleSpans } from '../../formats/document';
import { parseOutline, type Section } from '../../formats/markdown-outline';
import { estimateTokens } from '../../formats/tokens';

export interface CostedSection extends Section {
  /** Of its heading, from 1. */
  readonly line: number;
  /** What the assistant gets of it, subsections included: no comments, and nothing past a cut. */
  readonly text: string;
  readonly tokens: number;
}

const MOST_SECTIONS = 500;

/** None for a file that the assistant never gets, or that is past our limits. */
export function sectionsOf({ document, cut, when }: Instruction): CostedSection[] {
  if (!document || document.isWithheld || document.markdownUndetermined || when === 'never') return [];
  const visible = visibleSpans(document);
  const sentOf = ({ start, end }: Span): string =>
    visible
      .filter((span) => span.start < end && span.end > start)
      .map((span) => document.source.slice(Math.max(start, span.start), Math.min(end, span.end, cut?.offset ?? end)))
      .join('')
      .trim();
  return (parseOutline(document.source)?.sections ?? []).slice(0, MOST_SECTIONS).map((section) => {
    const text = sentOf(section);
    return {
      ...section,
      line: linesOf(document).positionAt(section.start).line + 1,
      text,
      tokens: estimateTokens(text),
    };
  });
}

/** Sections that do not overlap. One that makes up most of its file, as the title's does, is replaced by its subsections. */
export function partsOf<Item extends CostedSection>(sections: readonly Item[], fileTokens: number): Item[] {
  const parts: Item[] = [];
  for (const [index, section] of sections.entries()) {
    const isTaken = section.start < (parts.at(-1)?.end ?? 0);
    const hasSubsections = (sections[index + 1]?.start ?? Infinity) < section.end;
    if (!isTaken && section.tokens && !(hasSubsections && section.tokens > fileTokens / 2)) parts.push(section);
  }
  return parts;
}
