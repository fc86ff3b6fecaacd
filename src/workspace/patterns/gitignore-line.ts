// Translates a line as the `ignore` package 7.0.5 does. It makes a regular expression of it, and is not quite git:
// `[!a]` negates nothing, `\d` is a digit, a wildcard inside brackets ends them. A property test holds us to it.

const ANY_NAME = '[^\\/]*';
const ANY_FOLDERS = '(?:\\/[^\\/]+)*';
const ANY_FOLDERS_FIRST = /^\/?\*\*\//;
const PIECE = /(?:\/\*\*(?=\/|$))+|\\+[$.|*+(){^\s]?|\*+|[$.|+(){^?/]/g;
const BRACKET_END = /[\]/]|$/g;
const RANGE = /([0-z])-([0-z])/g;
const LAST_STAR = /(^|\\\/)?\\\*$/;

function backslashesBefore(text: string, end: number): number {
  let start = end;
  while (text[start - 1] === '\\') start -= 1;
  return end - start;
}

/** Blank lines, comments and a line that ends in a lone backslash say nothing. */
export const isPatternLine = (line: string): boolean =>
  !!line.trim() && !line.startsWith('#') && backslashesBefore(line, line.length) !== 1;

/** Without the `!`, a BOM, and white space at the end that no backslash keeps. */
function bodyOf(line: string): string {
  const written = line.replace(/^!?\uFEFF?/, '');
  const body = written.trimEnd();
  const keepsSpace = body !== written && backslashesBefore(body, body.length) % 2 === 1;
  return keepsSpace ? `${body.slice(0, -1)} ` : body;
}

/** A run of `/**`. The last, at the end of the line, means everything below. */
function translateGlobstars(piece: string, following: string): string {
  if (following) return ANY_FOLDERS;
  return piece === '/**' ? '\\/.+' : `${ANY_FOLDERS}\\/.+`;
}

/** A star before a line break is a plain character. One at the very end is left to `withEnding`. */
function translateStars(piece: string, following: string): string {
  if (/^./.test(following)) return ANY_NAME;
  return piece === '*' ? '\\*' : `${ANY_NAME}\\*`;
}

/** Backslashes reach the expression as they are, with the character that they escape. */
function translateEscape(piece: string, following: string): string {
  const backslashes = piece.length - 1;
  if (/\s$/.test(piece)) return `${'\\'.repeat(backslashes - (backslashes % 2))} `;
  return piece.endsWith('\\\\') && following === '/**/' ? piece.slice(1) : piece;
}

function translatePiece(piece: string, at: number, text: string): string {
  const following = text.slice(at + piece.length, at + piece.length + 4);
  if (piece.startsWith('/*')) return translateGlobstars(piece, following);
  if (piece.startsWith('*')) return translateStars(piece, following);
  if (piece.startsWith('\\')) return translateEscape(piece, following);
  return piece === '?' ? '[^\\/]' : `\\${piece}`;
}

/** `inside` follows a `[`, up to a `]` or the end of the line. */
function translateBrackets(inside: string, isEscaped: boolean, closing: string): string {
  const oddBackslash = backslashesBefore(inside, inside.length) % 2;
  if (isEscaped) return `[${inside.slice(0, inside.length - oddBackslash)}${closing}`;
  if (!closing || oddBackslash) return '[]';
  const members = inside.slice(0, inside.length - backslashesBefore(inside, inside.length));
  const ordered = members.replace(RANGE, (range, from: string, to: string) => (from <= to ? range : ''));
  return `[${ordered}${inside.slice(members.length)}]`;
}

/** Brackets that hold a slash are left as they are. Those that never close match nothing. */
function withSoundBrackets(source: string): string {
  let result = '';
  let done = 0;
  for (let opening = source.indexOf('['); opening >= 0;) {
    BRACKET_END.lastIndex = opening;
    const end = BRACKET_END.exec(source)?.index ?? source.length;
    const closing = source.charAt(end);
    if (closing !== '/') {
      const brackets = translateBrackets(source.slice(opening + 1, end), source[opening - 1] === '\\', closing);
      result += source.slice(done, opening) + brackets;
      done = end + 1;
    }
    opening = source.indexOf('[', end);
  }
  return result + source.slice(done);
}

/** A line names a file or a folder, unless it ends in a slash. The path of a folder ends in one. */
function withEnding(source: string): string {
  const end = '(?=$|\\/$)';
  if (source.endsWith('/')) return `${source}$`;
  if (source && !source.endsWith('*')) return source + end;
  return source.replace(LAST_STAR, (_star, slash?: string) => (slash ? `${slash}[^/]+` : '[^/]*') + end);
}

/** How a line starts: in any folder, at the base folder, or at any name. */
function startOf(line: string, body: string): { expression: string; length: number } {
  const anyFolders = ANY_FOLDERS_FIRST.exec(body)?.[0];
  if (anyFolders) return { expression: '^(?:.*\\/)?', length: anyFolders.length };
  if (body.startsWith('/')) return { expression: '^', length: 1 };
  if (!body) return { expression: '', length: 0 };
  return { expression: /\/(?!$)/.test(line) ? '^' : '(?:^|\\/)', length: 0 };
}

/** The regular expression for one line of a list. It is never run as such: see `boundedTest`. */
export function expressionOf(line: string): string {
  const body = bodyOf(line);
  const start = startOf(line, body);
  const rest = body.slice(start.length).replace(PIECE, translatePiece);
  return withEnding(start.expression + withSoundBrackets(rest));
}
