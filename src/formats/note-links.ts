import { applyEdits, type Span } from '../base/text';
import { parseOutline } from './markdown-outline';

export interface NoteLink {
  /** `[Title](file.md)`, `[[name]]` or a bare file name, whole. */
  readonly span: Span;
  readonly targetSpan: Span;
  readonly target: string;
  readonly kind: 'file' | 'name';
}

// Claude reads a note as text, so a link counts even where CommonMark would not take it, as with a space in its target.
const NAME_LINK = /\[\[([^[\]\r\n|#]{1,200})(?:[|#][^[\]\r\n]{0,200})?\]\]/;
const LABEL = /\[(?:\\.|[^[\]\\]|\[[^[\]\r\n]{0,200}\]){0,500}\]/;
const TARGET = /\(<?([^()<>\r\n#]{1,500}?\.md)(?:#[^()<>\r\n]{0,200})?>?(?: "[^"\r\n]{0,200}")?\)/;
const LINK = new RegExp(`${NAME_LINK.source}|${LABEL.source}${TARGET.source}`, 'dg');
const WORD = /(?:\b[A-Za-z]:(?=[\\/]))?[^\s`'"*<>()[\]:,;|#：，；。、（）「」【】—]+/g;
const URL_SCHEME = /^[a-z][a-z\d+.-]+:/i;

function withoutCode(source: string): string {
  const outline = /`|~~~/.test(source) ? parseOutline(source) : undefined;
  const code = [...(outline?.fences ?? []), ...(outline?.codeSpans ?? [])];
  const blanks = code.map(({ start, end }) => ({ start, end, text: ' '.repeat(end - start) }));
  return applyEdits(source, blanks);
}

/** Links to notes, outside code. */
export function findNoteLinks(source: string): NoteLink[] {
  return [...withoutCode(source).matchAll(LINK)].flatMap((match): NoteLink[] => {
    const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    const target = source.slice(start, end);
    if (URL_SCHEME.test(target)) return [];
    const span = { start: match.index, end: match.index + match[0].length };
    return [{ span, targetSpan: { start, end }, target, kind: match[1] ? 'name' : 'file' }];
  });
}

/** The names of Markdown files that stand outside `links`, in code too. */
export function findBareNames(source: string, links: readonly NoteLink[]): NoteLink[] {
  const blanks = links.map(({ span }) => ({ ...span, text: ' '.repeat(span.end - span.start) }));
  return [...applyEdits(source, blanks).matchAll(WORD)].flatMap(({ 0: word, index }): NoteLink[] => {
    // Korean and Japanese glue their particles to a name.
    const target = word.replace(/(?<=\.md)(?:[.!?]|[^ -~]+\.?)$/, '');
    const span = { start: index, end: index + target.length };
    return target.endsWith('.md') ? [{ span, targetSpan: span, target, kind: 'file' }] : [];
  });
}

export const isBare = ({ span, targetSpan }: NoteLink): boolean => span.start === targetSpan.start;

/** Where the words of a `[Title](file.md)` link are. */
export function labelSpan(source: string, link: NoteLink): Span | undefined {
  if (link.kind === 'name' || isBare(link)) return undefined;
  return { start: link.span.start + 1, end: source.lastIndexOf('](', link.targetSpan.start) };
}

/** The link as plain text: `[Title](gone.md)` gives `Title`. */
export function withoutTarget(source: string, link: NoteLink): string {
  const label = labelSpan(source, link);
  if (label) return source.slice(label.start, label.end).replace(/\.md(?=`?$)/, '');
  if (link.kind === 'name') return /\|(.+)\]\]$/.exec(source.slice(link.span.start, link.span.end))?.[1] ?? link.target;
  return link.target.replace(/^.*[\\/]|\.md$/g, '');
}
