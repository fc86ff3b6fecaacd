import { getOrMake } from '../../base/collections';

/** Takes a UTF-16 code unit. */
export type CharacterTest = (code: number) => boolean;

const PLAIN_CHARACTER = /^[\w-]$/;
const ASCII = 128;
const MOST_KEPT = 1000;

const tests = new Map<string, CharacterTest>();

/** Most atoms are one letter or digit. Comparing codes saves compiling a regular expression for each. */
function plainTest(character: string, ignoreCase: boolean): CharacterTest {
  const one = (ignoreCase ? character.toLowerCase() : character).charCodeAt(0);
  const other = (ignoreCase ? character.toUpperCase() : character).charCodeAt(0);
  return (code) => code === one || code === other;
}

function compile(atom: string, ignoreCase: boolean): CharacterTest {
  if (PLAIN_CHARACTER.test(atom)) return plainTest(atom, ignoreCase);
  const expression = new RegExp(atom === '\\' ? '\\\\' : atom, ignoreCase ? 'i' : '');
  const test: CharacterTest = (code) => expression.test(String.fromCharCode(code));
  const known = new Array<boolean | undefined>(ASCII);
  return (code) => (code < ASCII ? (known[code] ??= test(code)) : test(code));
}

/** Leaves sets, escapes and letter case to JavaScript's own expressions, which cannot backtrack on one character. */
export function characterTest(atom: string, ignoreCase: boolean): CharacterTest {
  if (tests.size > MOST_KEPT) tests.clear();
  return getOrMake(tests, ignoreCase ? `i${atom}` : ` ${atom}`, () => compile(atom, ignoreCase));
}
