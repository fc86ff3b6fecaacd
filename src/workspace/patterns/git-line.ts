// Translates a line of an ignore file exactly as git reads it. `gitignore-line.ts` has the `ignore` package's way.
// A property test holds it to `git check-ignore`.

const NOTHING = '[]';
const ANY_FOLDERS = '(?:[^]*\\/)?';
const MEMBER = /\[:(\w+):\]|\\?([^])(?:-(?=[^\]])\\?([^]))?/g;
/** A `]` that comes first is a member. */
const BRACKETS = /\[([!^]|(?![!^]))((?:\]|(?!\]))(?:\[:\w+:\]|\\[^]|[^\]\\])*)\]/;
const PIECE = new RegExp([/\\[^]/, /\*+\/?/, BRACKETS, /\[[^]*/, /[^]/].map(({ source }) => source).join('|'), 'g');

const NAMED_SETS: ReadonlyMap<string, string> = new Map([
  ['alnum', 'A-Za-z0-9'],
  ['alpha', 'A-Za-z'],
  ['blank', ' \\t'],
  ['cntrl', '\\x00-\\x1F\\x7F'],
  ['digit', '0-9'],
  ['graph', '!-~'],
  ['lower', 'a-z'],
  ['print', ' -~'],
  ['punct', '!-\\/:-@\\[-`{-~'],
  ['space', ' \\t\\n\\r'],
  ['upper', 'A-Z'],
  ['xdigit', '0-9A-Fa-f'],
]);

const escaped = (character: string): string => (/\w/.test(character) ? character : `\\${character}`);

/** Undefined for an unknown class such as `[:foo:]`. A backward range such as `z-a` matches only `z`. */
function translateMember([, name, from = '', to = '']: RegExpMatchArray): string | undefined {
  if (name) return NAMED_SETS.get(name);
  return from < to ? `${escaped(from)}-${escaped(to)}` : escaped(from);
}

/** Brackets that never close match nothing. */
function translateBrackets(negation = '', inside = ''): string {
  const members = Array.from(inside.matchAll(MEMBER), translateMember);
  if (!members.length || members.includes(undefined)) return NOTHING;
  return `(?!\\/)[${negation ? '^' : ''}${members.join('')}]`;
}

/** Two or more stars that make up a whole name stand for any folders, or at the end for everything below. */
function translateStars(piece: string, at: number, pattern: string): string {
  const slash = piece.endsWith('/') ? '\\/' : '';
  const startsName = at === 0 || pattern[at - 1] === '/';
  const isWholeName = startsName && (!!slash || at + piece.length === pattern.length);
  if (!isWholeName) return `[^\\/]*${slash}`;
  if (!piece.startsWith('**')) return `[^\\/]+${slash}`;
  return slash ? ANY_FOLDERS : '[^]+';
}

function translatePiece({ 0: piece, 1: negation, 2: inside, index, input }: RegExpExecArray): string {
  if (piece.startsWith('*')) return translateStars(piece, index, input);
  if (piece.startsWith('[')) return translateBrackets(negation, inside);
  if (piece === '\\') return NOTHING;
  return piece === '?' ? '[^\\/]' : escaped(piece.slice(-1));
}

/** Spaces at the end count only behind a backslash. */
function withoutLastSpaces(line: string): string {
  let end = 0;
  for (const { 0: piece, index } of line.matchAll(/\\[^]|[^ ]/g)) end = index + piece.length;
  return line.slice(0, end);
}

/** The regular expression for one line. The path of a folder ends in a slash. */
export function gitExpressionOf(line: string): string {
  const written = withoutLastSpaces(line).replace(/^!/, '');
  const pattern = written.replace(/\/$/, '');
  const body = Array.from(pattern.replace(/^\//, '').matchAll(PIECE), translatePiece).join('');
  const start = pattern.includes('/') ? '^' : '(?:^|\\/)';
  const end = pattern === written ? '\\/?$' : '\\/$';
  return body ? start + body + end : NOTHING;
}
