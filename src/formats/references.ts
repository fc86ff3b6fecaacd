// The files and folders that a Markdown text names, in links, code spans, commands, code blocks and drawn trees.
import { getOrMake } from '../base/collections';
import type { Span } from '../base/text';
import { findSnippets, findTemplates, mayBeShell, type Snippet } from './code-snippets';
import { isTree, readTree } from './folder-tree';
import { findFrontMatter } from './front-matter';
import { type Outline, parseOutline, type TargetLink } from './markdown-outline';

export interface Reference {
  /**
   * `code`: a whole code span. `word`: one word of a command or a code block. `tree`: a line of a drawn folder tree.
   * `prose`: a word without any such mark, the folder before a placeholder, or a path with backslashes.
   */
  readonly kind: 'link' | 'code' | 'word' | 'tree' | 'prose';
  /** Of the path alone: without `#part`, `:12` or `/**`. */
  readonly span: Span;
  /** Decoded, with forward slashes. */
  readonly path: string;
  /** In a tree or a list, the folders named above it, such as `src/api/`. */
  readonly under?: string;
  /** The offset of its tree or its other code. */
  readonly block?: number;
}

/** Of each kind, in one text. */
const MAX_REFERENCES = 5000;

const NOT_RELATIVE = /^([a-z][\w+.-]*:|\/\/|[~#?@])/i;

/** As opposed to `[text](url)` or a word in a code span: it has a folder or an extension. */
const LOOKS_LIKE_PATH = /[^/.]\/|\/[^/.]|\.[a-z]\w*$/i;

const BLANK_TO_FILL = /[{}<>$*|…]|\.{3}$|path\/to\/|xxx/i;

/** A path, then perhaps a line, a member, or a wildcard for what is in a folder. */
const PATH_IN_CODE = /^([^\s*?:#=,;'"`\\]{1,400}?)(?:[:#]\S*|(?<=\/)\*[^\s]*)?$/;

/** In the home folder, a package or an import, a permission rule, or a route or command such as `/docs`. */
const NOT_OF_THE_PROJECT = /^[~@]|^\w+\(|^\/[^.]*$/;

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

/** Cursor writes a link to a file of the project as `[x](mdc:path)`. */
const pathStartOf = ({ target, targetSpan }: TargetLink): number =>
  targetSpan.start + (target.startsWith('mdc:') ? 'mdc:'.length : 0);

const AFTER_BACKTICK = /` ?([^`\s./]{0,400}[./][^`\s]{0,400})(?= ?`)/g;
const AFTER_BRACKET = /\][(:]\s{0,9}(?:mdc:)?(?:<([^<>\n]{1,400})(?=>)|((?:[^\s()<]|\([^\s()]{0,99}\)){1,400}))/g;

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

/** A whole word with a slash in it. It may stand in quotes or brackets, or follow `--flag=`. */
const WORD_WITH_SLASH = /(?<![^\s"'`(=])[\w.][\w.@+[\]-]{0,200}\/[\w.@+[\]/-]{0,400}(?=[\s"'`),;:]|(?<=\/)\*|$)/g;

export function findWords({ text, start }: Snippet): Reference[] {
  return [...text.matchAll(WORD_WITH_SLASH)].flatMap(({ 0: word, index }) => {
    const path = word.replace(/(?<=\w)\.$/, '');
    const span = { start: start + index, end: start + index + path.length };
    return named('word', path, path) ? { kind: 'word' as const, path, span, block: start } : [];
  });
}

/** The folders before a blank or a wildcard: `src/api/` in `src/api/{a,b}.ts` and `src/api/<name>.ts`. */
const STEM = /(?<![^\s"'`(=])[\w.][\w.@+[\]/-]{0,400}\/(?=[\w.-]{0,99}[{<$*…]|\.{3})/g;

const asWord = (path: string, start: number, length = path.length): Reference => ({
  kind: 'word',
  path,
  span: { start, end: start + length },
});

const asProse = (reference: Reference): Reference => ({ ...reference, kind: 'prose' });

const PATH_WORD = /(?:[\p{L}\p{N}_./+-]|\{[\w./-]*,[\w./,-]*\})+/gu;

/** Every word that could be a path, in prose too, once for each arm of `{a,b}`. Too loose for an edit or a finding. */
export function findPathWords(source: string): Reference[] {
  return [...source.matchAll(PATH_WORD)].flatMap(({ 0: text, index }) => {
    const word = text.length > 400 ? '' : text.replace(/\.+$/, '');
    if (!LOOKS_LIKE_PATH.test(word)) return [];
    const [braces = '', arms = ''] = /\{(.*?)\}/.exec(word) ?? [];
    return arms.split(',').map((arm) => asWord(word.replace(braces, arm), index, word.length));
  });
}

const AFTER_CD = /(?<=(?:^|[(;&]|[$%] )[ \t]{0,40}cd )\w[\w.-]{0,99}(?=[\s;)]|$)/gm;
const MAKES_FOLDER = /\b(clone|mkdir|create|init|new|worktree|unzip|tar|ssh)\b/;

/** The command fails without the file that follows. Test runners are left out: "to run one test" is shown with any name. */
export const NEEDS_NEXT_WORD = String.raw`(?:^|[\s(])(?:python3?|node|tsx|ts-node|bun|ruby|php|(?:ba|z)?sh|source|cat|cd|(?:go|uv|deno|bun) run|git add|install -r|(?:apply|compose|psql) -f|--config) `;

const NEEDED_NAME = new RegExp(String.raw`(?<=${NEEDS_NEXT_WORD})\w[\w.-]{0,99}\.[a-z]+(?=[\s;)]|$)`, 'g');

function findBareArguments({ text, start }: Snippet): Reference[] {
  if (!text.includes(' ') || MAKES_FOLDER.test(text)) return [];
  const folders = text.includes('cd ') ? text.matchAll(AFTER_CD) : [];
  const files = text.includes('.') ? text.matchAll(NEEDED_NAME) : [];
  return [...folders, ...files].map((match) => asWord(match[0], start + match.index));
}

/** The end of a file's name, outside a link's text. */
const EXTENSION_IN_PROSE = /(?<=[\w\]])\.[a-z]{1,6}(?=[.,;:)*"']{0,4}(?:\s|$)|`)/g;

/** A file in a folder, or a bare name. */
const NAME_IN_PROSE = /(?:^|\s)[*("']{0,3}((?:[\w.][\w.[\]-]*\/)+[\w.-]+|\w[\w-]*\.[a-z]{2,})$/;

/** In backticks it is no import, but a page to open. */
const PAGE_AFTER_AT = /`@\/?(\w[\w./-]*\.md)$/;

/** The start of a path with a space in it, before its last word: `@docs/our style guide.md` or `docs/style guide.md`. */
const OPEN_PATH = /(@([\w.-]+\/)*[\w-]+( [\w-]+)?|\w\/[\w-]+) [\w-]+\.\w+$/;

const lastWordOf = (text: string): string => text.slice(text.lastIndexOf(' ') + 1);

function findInProse(source: string, snippets: readonly Snippet[]): Reference[] {
  const bodyStart = findFrontMatter(source)?.bodyStart ?? 0;
  let next = 0;
  return [...source.matchAll(EXTENSION_IN_PROSE)].flatMap(({ 0: extension, index }) => {
    const end = index + extension.length;
    while ((snippets[next]?.end ?? end) < end) next += 1;
    const isInCode = (snippets[next]?.start ?? end) < end;
    if (end < bodyStart || (isInCode && extension !== '.md')) return [];
    const lead = source.slice(Math.max(0, end - 200), end);
    const path = (isInCode ? PAGE_AFTER_AT : NAME_IN_PROSE).exec(lastWordOf(lead))?.[1];
    if (!path || !named('prose', path, path) || OPEN_PATH.test(lead)) return [];
    return asProse(asWord(path, end - path.length));
  });
}

/** A file in a folder, after an `@` that starts a word. */
const IMPORT = /@(?<!\S@)([\w.][\w.-]{0,99}\/[\w./-]{0,400}\w\.[a-z]{1,6})(?![\w/-])/g;

/** Such as `src/mail/`. With one name, it could be any word before a slash. It is quicker to find from its end. */
const FOLDER_IN_PROSE = /\/(?![^\s,.:)*])(?<=(?<![^\s(*])(\.?\w[\w.-]{0,99}(?:\/[\w.-]{1,99}){1,20}\/))/g;

/** As in `scripts\start.bat`, or a name without an extension such as `Jenkinsfile`. */
const UNUSUAL_PATH = /^(([\w.-]+\\)+[\w-]+\.\w+|(Docker|Make|Jenkins|Proc|Vagrant|Gem|Rake|Caddy|[Jj]ust)file)$/;

const PATH_WITH_ARMS =
  /(?<![^\s(])[\w.][\w./-]{0,200}\/[\w.-]{0,99}\{[\w./-]{1,99},[\w./,-]{1,400}\}[\w./-]{0,200}(?![^\s),])/g;

/** Such a path, or one for each arm of `src/{a,b}.ts`. */
function findUnusualPaths({ text, start }: Snippet): Reference[] {
  if (UNUSUAL_PATH.test(text)) return [asWord(text.replaceAll('\\', '/'), start)];
  if (!text.includes('{')) return [];
  return [...text.matchAll(PATH_WITH_ARMS)].flatMap(({ 0: word, index }) =>
    findPathWords(word).map(({ path }) => asWord(path, start + index, word.length)),
  );
}

function findInTree(snippet: Snippet): Reference[] {
  return readTree(snippet)
    .filter(({ name, under }) => /^[\p{L}\w.@+[\]()/-]+$/u.test(name) && named('tree', name, `${under}${name}`))
    .map(({ name, under, span }) => ({ kind: 'tree', path: name, under, span, block: snippet.start }));
}

function findInSnippet(snippet: Snippet): Reference[] {
  if (isTree(snippet)) return findInTree(snippet);
  const hasWords = snippet.language !== undefined || /\S\s+\S/.test(snippet.text);
  return hasWords && snippet.text.includes('/') ? findWords(snippet) : [];
}

/** The references in one text. Regular expressions find candidates; the slow Markdown parser runs only in doubt. */
export class References {
  /** In source order. Some may stand in a comment, or be no link or code to the parser. */
  readonly possible: readonly Reference[];
  readonly snippets: readonly Snippet[];
  private headings?: readonly RegExpExecArray[];
  private comments?: readonly Span[];
  private templates?: readonly Span[];
  private parsed?: { readonly starts: ReadonlySet<string>; readonly code: readonly Span[] };

  constructor(private readonly source: string) {
    this.snippets = findSnippets(source).slice(0, 4 * MAX_REFERENCES);
    const whole = matching(source, AFTER_BRACKET, inLink).concat(matching(source, AFTER_BACKTICK, inCode));
    const inside = this.snippets.flatMap(findInSnippet).slice(0, MAX_REFERENCES);
    this.possible = whole.concat(inside).sort((a, b) => a.span.start - b.span.start);
  }

  /** Whether the parser takes it for a link or for code too. */
  isReal({ kind, span }: Reference): boolean {
    if (kind === 'prose') return !this.isInComment(span);
    if (kind === 'word' || kind === 'tree') return this.isInCode(span);
    return this.isPlainly(kind, span) || this.parse().starts.has(`${kind} ${span.start}`);
  }

  /** Whether the parser finds it in a code span or a fenced block. */
  isInCode(span: Span): boolean {
    return this.isPlainly('word', span) || this.parse().code.some((code) => covers(code, span));
  }

  /** Whether it is in a sample of Markdown, or in a block inside one. */
  isInTemplate(span: Span): boolean {
    this.templates ??= findTemplates(this.source).slice(0, MAX_REFERENCES);
    return this.templates.some((template) => covers(template, span));
  }

  /** The folders that patterns and placeholders in code start with. */
  findStems(snippets = this.snippets): Reference[] {
    return snippets
      .filter((snippet) => !isTree(snippet))
      .flatMap(({ text, start }) => [...text.matchAll(STEM)].map((match) => asWord(match[0], start + match.index)))
      .slice(0, MAX_REFERENCES);
  }

  /** Bare names in commands, and all that counts as prose. They are too weak a sign for most edits. */
  findLoose(): Reference[] {
    const commands = this.snippets.filter(mayBeShell);
    const taken = new Set(this.possible.map(({ span }) => span.start));
    const stems = this.findStems(commands).filter(({ span }) => !taken.has(span.start));
    const inCode = [...stems, ...commands.filter((it) => !isTree(it)).flatMap(findUnusualPaths)].map(asProse);
    const inProse = [...findInProse(this.source, this.snippets), ...this.findOutsideCode(FOLDER_IN_PROSE)];
    return [...commands.flatMap(findBareArguments), ...inProse, ...inCode].slice(0, MAX_REFERENCES);
  }

  /** As in `@docs/style.md`, outside code. */
  findImports(): Reference[] {
    return this.findOutsideCode(IMPORT);
  }

  /** The headings that it stands under, the nearest first. In its own code block, a remark counts as one. */
  headingsAbove(span: Span): string[] {
    this.headings ??= [...this.source.matchAll(HEADING)].slice(0, MAX_REFERENCES);
    const ownBlock = this.snippetAround(span);
    const found: string[] = [];
    let depth = Infinity;
    for (const { 0: heading, index } of this.headings.filter((it) => it.index < span.start).reverse()) {
      const level = ownBlock && ownBlock.start <= index ? LEVEL_OF_REMARK : heading.indexOf(' ');
      if (level >= depth || (level < LEVEL_OF_REMARK && this.snippetAround({ start: index, end: index }))) continue;
      found.push(heading);
      depth = level;
    }
    return found;
  }

  snippetAround(span: Span): Snippet | undefined {
    let [low, high] = [0, this.snippets.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.snippets[middle]?.start ?? 0) <= span.start) low = middle;
      else high = middle;
    }
    const snippet = this.snippets[low];
    return snippet && covers(snippet, span) ? snippet : undefined;
  }

  /** `pattern` captures the path, which ends where the match does. */
  private findOutsideCode(pattern: RegExp): Reference[] {
    const matches = [...this.source.matchAll(pattern)].slice(0, MAX_REFERENCES);
    const words = matches.map(({ 0: end, 1: path = '', index }) => asWord(path, index + end.length - path.length));
    return words.map(asProse).filter(({ span }) => !this.snippetAround(span));
  }

  private isInComment(span: Span): boolean {
    this.comments ??= [...this.source.matchAll(COMMENT)].map(({ 0: text, index }) => ({
      start: index,
      end: index + text.length,
    }));
    return this.comments.some((comment) => covers(comment, span));
  }

  /** Whether it is marked up so plainly that the parser would only agree. */
  private isPlainly(kind: 'link' | 'code' | 'word', span: Span): boolean {
    const { source } = this;
    const snippet = this.snippetAround(span);
    const isInBlock = snippet?.language !== undefined;
    const lead = plainLeadOf(source, isInBlock ? source.lastIndexOf('\n', snippet.start - 2) + 1 : span.start);
    if (lead === undefined || this.isInComment(span)) return false;
    if (kind === 'link')
      return !snippet && OPEN_LINK.test(lead) && LINK_END.test(source.slice(span.end, span.end + 200));
    if (isInBlock) return kind === 'word';
    return !!snippet && (kind === 'word' || snippet.start === span.start) && lead.split('`').length % 2 === 0;
  }

  private parse(): NonNullable<References['parsed']> {
    if (this.parsed) return this.parsed;
    const { links = [], codeSpans = [], fences = [] }: Partial<Outline> = parseOutline(this.source) ?? {};
    const starts = new Set([
      ...links.flatMap((link) => (link.kind === 'reference' ? [] : `link ${pathStartOf(link)}`)),
      ...codeSpans.map(({ textSpan }) => `code ${textSpan.start}`),
    ]);
    return (this.parsed = { starts, code: [...codeSpans, ...fences] });
  }
}

const LEVEL_OF_REMARK = 7;
const HEADING = /(?<=^\uFEFF?)#{1,6} .*/gm;
const COMMENT = /<!--[^]*?(?:-->|$)/g;
const OPEN_LINK = /\[[^[\]]*\]\((mdc:)?$/;
const LINK_END = /^[^\s()]*\)/;
const BLANK_LINE = /\n[ \t]*\r?\n/;

/** Indented code, HTML, an escape, or a code span with several backticks. */
const NOT_PLAIN = /^( {4}| {0,3}\t)|(^|\n)[ \t>]*<|\\|``/;

const PARAGRAPH_REACH = 4000;

/** What stands before `offset` in its paragraph or list. Undefined in front matter, or after markup that needs the parser. */
function plainLeadOf(source: string, offset: number): string | undefined {
  const bodyStart = findFrontMatter(source)?.bodyStart ?? 0;
  if (offset < bodyStart) return undefined;
  const paragraphs = source.slice(Math.max(bodyStart, offset - PARAGRAPH_REACH), offset).split(BLANK_LINE);
  const lead = paragraphs.at(-1) ?? '';
  return lead.length === PARAGRAPH_REACH || NOT_PLAIN.test(lead) ? undefined : lead;
}

const covers = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** `path`, escaped so that it can replace the path in `reference`. */
export function writeReference(reference: Reference, path: string): string {
  const lead = path.startsWith('../') ? '' : (/^\.?\//.exec(reference.path)?.[0] ?? '');
  const whole = `${lead}${path || '.'}${reference.path.endsWith('/') ? '/' : ''}`;
  if (reference.kind !== 'link') return whole;
  return whole.replace(/[ ()<>#?%]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}
