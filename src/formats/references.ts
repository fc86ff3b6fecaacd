// The files and folders that a Markdown text names, in links and in code spans.
import type { Span } from '../base/text';
import { type CodeSpan, type Link, outlineOf } from './markdown-outline';

export interface Reference {
  readonly kind: 'link' | 'code';
  /** Of the path alone: without `#part`, `:12` or `/**`. */
  readonly span: Span;
  /** Decoded, with forward slashes. */
  readonly path: string;
}

const NOT_RELATIVE = /^([a-z][\w+.-]*:|\/\/|[~#?@])/i;

/** As opposed to `[text](url)` or a word in a code span: it has a folder or an extension. */
const LOOKS_LIKE_PATH = /[^/.]\/|\/[^/.]|\.[a-z]\w*$/i;

const BLANK_TO_FILL = /[{}<>$*|…]|\.{3}$|path\/to\/|xxx/i;

/** A path, then perhaps a line, a member, or a wildcard for what is in a folder. */
const PATH_IN_CODE = /^([^\s*?:#=,;'"`\\]{1,400}?)(?:[:#]\S*|(?<=\/)\*[^\s]*)?$/;

/** In the home folder, a package or an import, or a route or command such as `/docs`. */
const NOT_OF_THE_PROJECT = /^[~@]|^\/[^.]*$/;

function decoded(target: string): string {
  try {
    return decodeURIComponent(target.replace(/\\([^\w\s])/g, '$1'));
  } catch {
    return target;
  }
}

function referenceAt(kind: Reference['kind'], start: number, written: string, path: string): Reference[] {
  const isPath = LOOKS_LIKE_PATH.test(path) && !BLANK_TO_FILL.test(path) && !/\p{Cc}/u.test(path);
  return isPath ? [{ kind, path, span: { start, end: start + written.length } }] : [];
}

function inLink(link: Link): Reference[] {
  if (link.kind === 'reference' || NOT_RELATIVE.test(link.target) || link.target.length > 1000) return [];
  const written = link.target.replace(/(:\d[\d:-]*)?([#?].*)?$/s, '');
  return referenceAt('link', link.targetSpan.start, written, decoded(written).replaceAll('\\', '/'));
}

function inCode({ text, textSpan }: CodeSpan): Reference[] {
  const written = PATH_IN_CODE.exec(text)?.[1];
  if (!written || NOT_OF_THE_PROJECT.test(written) || text.includes('://')) return [];
  return referenceAt('code', textSpan.start, written, written);
}

/** In source order. None in a text that is past the parser's limits. */
export function referencesIn(source: string): Reference[] {
  const outline = /`|\]\(|\]:/.test(source) ? outlineOf(source) : undefined;
  if (!outline) return [];
  const references = [...outline.links.flatMap(inLink), ...outline.codeSpans.flatMap(inCode)];
  return references.sort((a, b) => a.span.start - b.span.start);
}

/** `path` as it has to stand in place of the reference's own. */
export function writeReference(reference: Reference, path: string): string {
  const lead = path.startsWith('../') ? '' : (/^\.?\//.exec(reference.path)?.[0] ?? '');
  const whole = `${lead}${path || '.'}${reference.path.endsWith('/') ? '/' : ''}`;
  if (reference.kind === 'code') return whole;
  return whole.replace(/[ ()<>#?%]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}
