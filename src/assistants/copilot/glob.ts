// VS Code's globs, as it matches them for instructions: against the whole path, in any letter case.
import { countMatches } from '../../base/allowance';
import { LIMITS } from '../../base/limits';
import { escapeRegExp } from '../../base/text';
import { boundedTest } from '../../workspace/patterns/automaton';
import type { Match } from '../../workspace/patterns/matcher';

export interface Glob {
  /** Texts in small letters that every matching path holds. */
  readonly literals: readonly string[];
  test(path: string): Match;
}

const SLASH = String.raw`[/\\]`;
const IN_NAME = String.raw`[^/\\]`;
const ANY_FOLDERS = `(?:${SLASH}|${IN_NAME}+${SLASH})*`;
const ANY_REST = `(?:${SLASH}|${IN_NAME}+${SLASH}|${SLASH}${IN_NAME}+)*`;

/** Braces or a set. Neither nests, and what is left open takes the rest of the name. */
const GROUP = /\{([^}]*)(\})?|\[([^][^\]]*)?(\])?/g;

/** A group or one character. */
const PIECE = new RegExp(`${GROUP.source}|[^]`, 'g');

/** Splits outside braces and brackets. VS Code does not count them: the first `}` closes every `{`. */
export function splitOutsideGroups(text: string, separator: string): string[] {
  const parts: string[] = [];
  let [start, isInBraces, isInBrackets] = [0, false, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '{' || character === '}') isInBraces = character === '{';
    else if (character === '[' || character === ']') isInBrackets = character === '[';
    else if (character === separator && !isInBraces && !isInBrackets) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return start < text.length ? [...parts, text.slice(start)] : parts;
}

const setExpression = (members: string): string =>
  `[${/^[!^]/.test(members) ? '^' : ''}${escapeRegExp(members.replace(/^[!^]|\//g, ''))}]`;

const SINGLE_CHARACTERS: Readonly<Record<string, string>> = { '*': `${IN_NAME}*`, '?': IN_NAME, '}': '', ']': '[]' };

function pieceExpression([piece, choices, closingBrace, members = '', closingBracket]: RegExpExecArray): string {
  if (choices !== undefined)
    return closingBrace ? `(?:${splitOutsideGroups(choices, ',').map(expressionOf).join('|')})` : '';
  if (piece.startsWith('[')) return closingBracket ? setExpression(members) : '';
  return SINGLE_CHARACTERS[piece] ?? escapeRegExp(piece);
}

function expressionOf(glob: string): string {
  const names = splitOutsideGroups(glob, '/');
  if (names.length && names.every((name) => name === '**')) return '.*';
  const last = names.length - 1;
  const parts = names.map((name, index) => {
    if (name === '**') {
      if (names[index - 1] === '**') return '';
      return index === last ? ANY_REST : ANY_FOLDERS;
    }
    // A final `**` brings its own slash, so `src/**` matches `src` too.
    const endsHere = index === last || (index === last - 1 && names[last] === '**');
    return [...name.matchAll(PIECE)].map(pieceExpression).join('') + (endsHere ? '' : SLASH);
  });
  return parts.join('');
}

function literalsOf(glob: string): string[] {
  const withoutGroups = glob.replace(GROUP, '*');
  return withoutGroups.toLowerCase().match(/[a-z\d_.-]+/g) ?? [];
}

export function compileGlob(glob: string): Glob {
  if (countMatches(glob, /[*?[{]/g) > LIMITS.wildcardsPerGlob) return { literals: [], test: () => 'undetermined' };
  const literals = literalsOf(glob);
  let automaton: ((path: string) => Match) | undefined;
  return {
    literals,
    // Most globs lack a literal of the path, and never need their automaton.
    test(path) {
      const small = path.toLowerCase();
      if (!literals.every((literal) => small.includes(literal))) return false;
      automaton ??= boundedTest(`^${expressionOf(glob)}$`, true) ?? (() => 'undetermined');
      return automaton(path);
    },
  };
}
