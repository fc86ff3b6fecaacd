import { INDEX_BUDGET } from '../model/claude-code';
import type { MemoryDocument } from '../model/document';
import type { Cut } from '../model/stack';
import { countLines, cutAtLineBreak, type Span } from '../model/text';
import { lineOrigins } from './document';

export interface IndexText {
  /** The part that loads. */
  readonly text: string;
  /** The size of the whole, as the budgets count it. */
  readonly lines: number;
  readonly characters: number;
  readonly cut?: Cut;
}

export interface NoteLink {
  /** `[Title](file.md)` or `[[name]]`, whole. */
  readonly span: Span;
  readonly targetSpan: Span;
  readonly target: string;
  readonly kind: 'file' | 'name';
}

// Joiners and the emoji variation selectors stay.
const INVISIBLE = /(?![\t\n\r]|\u200C|\u200D|\uFE0E|\uFE0F)[\p{Cc}\p{Cf}\p{Co}\p{Cn}\p{Default_Ignorable_Code_Point}]/gu;
const LINK = /\[\[([^[\]\n|#]{1,200})(?:[|#][^[\]\n]{0,200})?\]\]|\[(?:\\.|[^[\]\n\\]|\[[^[\]\n]{0,200}\]){0,500}\]\(<?([^()<>\n#]{1,500}?\.md)(?:#[^()<>\n]{0,200})?>?(?: "[^"\n]{0,200}")?\)/dg;
const CODE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|(?![^]))|`[^`\n]{1,500}`/gm;

export function firstLines(text: string, budget: { readonly lines: number; readonly characters: number }): string {
  return cutAtLineBreak(text.split('\n', budget.lines).join('\n'), budget.characters);
}

/** Describes what is lost when only the start of a document's text, `kept`, reaches Claude. */
export function cutOf(document: MemoryDocument, whole: string, kept: string): Cut | undefined {
  if (kept.length === whole.length) return undefined;
  const lines = countLines(kept);
  const origins = lineOrigins(document);
  const offset = whole[kept.length] === '\n' ? origins[lines] : (origins[0] ?? 0) + kept.length;
  return { offset: offset ?? document.source.length, lines: countLines(whole) - lines, characters: whole.length - kept.length };
}

export function readIndex(document: MemoryDocument): IndexText {
  const whole = document.text.replace(/[\u2028\u2029]/g, '\n').replace(INVISIBLE, '').trim();
  const text = firstLines(whole, INDEX_BUDGET);
  return { text, lines: countLines(whole), characters: whole.length, cut: cutOf(document, whole, text) };
}

/** A subagent's index keeps its front matter and comments. */
export const asAgentIndex = (document: MemoryDocument): MemoryDocument =>
  ({ ...document, bodyStart: 0, removed: [], text: document.source.trim() });

/** Links to notes, outside code. */
export function findNoteLinks(source: string): NoteLink[] {
  const prose = source.replace(CODE, (code) => ' '.repeat(code.length));
  return [...prose.matchAll(LINK)].flatMap((match): NoteLink[] => {
    const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    const target = source.slice(start, end);
    if (/^[a-z][a-z\d+.-]+:/i.test(target)) return [];
    const span = { start: match.index, end: match.index + match[0].length };
    return [{ span, targetSpan: { start, end }, target, kind: match[1] ? 'name' : 'file' }];
  });
}
