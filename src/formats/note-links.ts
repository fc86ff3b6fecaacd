import type { Span } from '../base/text';

export interface NoteLink {
  /** `[Title](file.md)` or `[[name]]`, whole. */
  readonly span: Span;
  readonly targetSpan: Span;
  readonly target: string;
  readonly kind: 'file' | 'name';
}

const LINK =
  /\[\[([^[\]\n|#]{1,200})(?:[|#][^[\]\n]{0,200})?\]\]|\[(?:\\.|[^[\]\n\\]|\[[^[\]\n]{0,200}\]){0,500}\]\(<?([^()<>\n#]{1,500}?\.md)(?:#[^()<>\n]{0,200})?>?(?: "[^"\n]{0,200}")?\)/dg;
const CODE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|(?![^]))|`[^`\n]{1,500}`/gm;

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
