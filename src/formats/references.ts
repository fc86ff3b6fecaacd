// The files and folders that a Markdown text names, in links and in code spans.
import { getOrMake } from '../base/collections';
import type { Span } from '../base/text';
import { parseOutline } from './markdown-outline';

export interface Reference {
  readonly kind: 'link' | 'code';
  /** Of the path alone: without `#part`, `:12` or `/**`. */
  readonly span: Span;
  /** Decoded, with forward slashes. */
  readonly path: string;
}

/** Of each kind, in one text. */
const MAX_REFERENCES = 5000;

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

/** What a link's target or a code span says, and how many of its characters are the path. */
type Named = Pick<Reference, 'kind' | 'path'> & { readonly length: number };

function named(kind: Reference['kind'], written: string, path: string): Named | null {
  const isPath = LOOKS_LIKE_PATH.test(path) && !BLANK_TO_FILL.test(path) && !/\p{Cc}/u.test(path);
  return isPath ? { kind, path, length: written.length } : null;
}

function inLink(target: string): Named | null {
  if (NOT_RELATIVE.test(target)) return null;
  const written = target.replace(/(:\d[\d:-]*)?([#?].*)?$/s, '');
  return named('link', written, decoded(written).replaceAll('\\', '/'));
}

function inCode(text: string): Named | null {
  const written = PATH_IN_CODE.exec(text)?.[1];
  if (!written || NOT_OF_THE_PROJECT.test(written) || text.includes('://')) return null;
  return named('code', written, written);
}

const AFTER_BACKTICK = /` ?([^`\s./]{0,400}[./][^`\s]{0,400})(?= ?`)/g;
const AFTER_BRACKET = /\][(:]\s{0,9}(?:<([^<>\n]{1,400})(?=>)|((?:[^\s()<]|\([^\s()]{0,99}\)){1,400}))/g;

function matching(source: string, pattern: RegExp, read: (text: string) => Named | null): Reference[] {
  const known = new Map<string, Named | null>();
  const references: Reference[] = [];
  for (const match of source.matchAll(pattern)) {
    const text = match[1] ?? match[2] ?? '';
    const found = getOrMake(known, text, () => read(text));
    if (!found) continue;
    const start = match.index + match[0].length - text.length;
    references.push({ kind: found.kind, path: found.path, span: { start, end: start + found.length } });
    if (references.length === MAX_REFERENCES) break;
  }
  return references;
}

/** The references in one text. Regular expressions find candidates; the slow Markdown parser runs only for `isReal`. */
export class References {
  /** In source order. Some may stand in a code block or a comment. */
  readonly possible: readonly Reference[];
  private parsedStarts?: ReadonlySet<string>;

  constructor(private readonly source: string) {
    const found = matching(source, AFTER_BRACKET, inLink).concat(matching(source, AFTER_BACKTICK, inCode));
    this.possible = found.sort((a, b) => a.span.start - b.span.start);
  }

  /** Whether the parser takes it for a link or a code span too. False in a text that is past the parser's limits. */
  isReal({ kind, span }: Reference): boolean {
    this.parsedStarts ??= this.parse();
    return this.parsedStarts.has(`${kind} ${span.start}`);
  }

  private parse(): Set<string> {
    const { links = [], codeSpans = [] } = parseOutline(this.source) ?? {};
    return new Set([
      ...links.flatMap((link) => (link.kind === 'reference' ? [] : `link ${link.targetSpan.start}`)),
      ...codeSpans.map(({ textSpan }) => `code ${textSpan.start}`),
    ]);
  }
}

/** `path`, escaped so that it can replace the path in `reference`. */
export function writeReference(reference: Reference, path: string): string {
  const lead = path.startsWith('../') ? '' : (/^\.?\//.exec(reference.path)?.[0] ?? '');
  const whole = `${lead}${path || '.'}${reference.path.endsWith('/') ? '/' : ''}`;
  if (reference.kind === 'code') return whole;
  return whole.replace(/[ ()<>#?%]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}
