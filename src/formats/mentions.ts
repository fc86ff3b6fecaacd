import { uniqueBy } from '../base/collections';
import { offsetsOf } from '../base/text';
import type { Prose } from './markdown';
import type { Mention } from './memory-document';

const WORD = /(?:[^\s\\]|\\ ){1,4096}/y;
const ACCEPTED_START = /^(?:[A-Za-z\d._-]|~\/|\/.)/;
const PUNCTUATION_AFTER_MD = /(\.md)[.,:;!?)\]}]+$/i;

/** The path that Claude Code takes from the word after an `@`. */
function pathOf(word: string): string {
  const [withoutFragment = ''] = word.split('#');
  return withoutFragment.replaceAll('\\ ', ' ').replace(PUNCTUATION_AFTER_MD, '$1');
}

function flawOf(characterBefore: string, path: string): Mention['flaw'] {
  if (characterBefore.trim()) return 'glued-before';
  return ACCEPTED_START.test(path) ? undefined : 'first-character';
}

function scanMentions({ text, signs }: Prose): Mention[] {
  return offsetsOf(text, '@').flatMap((at, index): Mention[] => {
    const start = signs[index];
    const before = text[at - 1] ?? ' ';
    WORD.lastIndex = at + 1;
    const word = WORD.exec(text)?.[0];
    // As in `me@example.com` or `react@19`, where nobody meant an import.
    if (start === undefined || !word || /[\w@/.-]/.test(before)) return [];
    const path = pathOf(word);
    return path ? [{ span: { start, end: start + 1 + word.length }, path, flaw: flawOf(before, path) }] : [];
  });
}

/** In the order that Claude Code follows them. */
export function findMentions(prose: readonly Prose[]): Mention[] {
  const all = prose.flatMap(scanMentions);
  const imports = new Set(all.filter(({ flaw }) => !flaw).map(({ span }) => span.start));
  // A list item is searched twice, raw and parsed, so one `@` may count as an import in only one of the two.
  return uniqueBy(
    all.filter(({ flaw, span }) => !flaw || !imports.has(span.start)),
    ({ span, path }) => `${span.start} ${path}`,
  );
}

/** How to write `path` after an `@` so that Claude Code reads it as that path. */
export const writeImport = (path: string): string =>
  `@${ACCEPTED_START.test(path) ? '' : './'}${path.replaceAll(' ', '\\ ')}`;

/** The part of a mention that spells its path: no fragment, and no punctuation that Claude Code drops. */
export function pathSpan({ span, path }: Mention): Mention['span'] {
  return { start: span.start, end: span.start + 1 + path.replaceAll(' ', '\\ ').length };
}
