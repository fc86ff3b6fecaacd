import { countLines, cutAtLineBreak } from '../../../base/text';
import { lineOrigins } from '../../../formats/document';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { Cut } from '../../../model/stack';
import { INDEX_BUDGET } from '../names';

export interface IndexText {
  /** The part that loads. */
  readonly text: string;
  /** The size of the whole, as the budgets count it. */
  readonly lines: number;
  readonly characters: number;
  readonly cut?: Cut;
}

// Joiners and the emoji variation selectors stay. Made on use, since building its sets slows every start.
const invisible = (): RegExp =>
  /(?![\t\n\r]|\u200C|\u200D|\uFE0E|\uFE0F)[\p{Cc}\p{Cf}\p{Co}\p{Cn}\p{Default_Ignorable_Code_Point}]/gu;
export function firstLines(text: string, budget: { readonly lines: number; readonly characters: number }): string {
  return cutAtLineBreak(text.split('\n', budget.lines).join('\n'), budget.characters);
}

/** Describes what is lost when only the start of a document's text, `kept`, reaches Claude. */
export function cutOf(document: MemoryDocument, whole: string, kept: string): Cut | undefined {
  if (kept.length === whole.length) return undefined;
  const lines = countLines(kept);
  const origins = lineOrigins(document);
  const offset = whole[kept.length] === '\n' ? origins[lines] : (origins[0] ?? 0) + kept.length;
  return {
    offset: offset ?? document.source.length,
    lines: countLines(whole) - lines,
    characters: whole.length - kept.length,
  };
}

export function readIndex(document: MemoryDocument): IndexText {
  const whole = document.text
    .replace(/[\u2028\u2029]/g, '\n')
    .replace(invisible(), '')
    .trim();
  const text = firstLines(whole, INDEX_BUDGET);
  return { text, lines: countLines(whole), characters: whole.length, cut: cutOf(document, whole, text) };
}

/** A subagent's index keeps its front matter and comments. */
export const asAgentIndex = (document: MemoryDocument): MemoryDocument => ({
  ...document,
  bodyStart: 0,
  removed: [],
  text: document.source.trim(),
});
