// Finds the section that a person names on the command line.
import { Refusal } from '../../base/refusal';
import type { ExcerptChoice } from '../../service/claude-code/edits';
import { UnclearName } from './command';

/** Letter case, marks and emoji do not count. */
const loosely = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}>]/gu, '');

/** `name` is a heading, perhaps after those above it, as in `API > Tests`, or its line, as in `:42`. */
export function findSection(sections: readonly ExcerptChoice[], name: string): ExcerptChoice {
  if (!sections.length) throw new Refusal('This file has no headings.');
  const trailOf = ({ start }: ExcerptChoice): string =>
    sections
      .filter((above) => above.start <= start && start < above.start + above.text.length)
      .map(({ title }) => title)
      .join(' > ');
  const tests: ((section: ExcerptChoice) => boolean)[] = [
    ({ line }) => name === `:${line}`,
    ({ title }) => title === name,
    (section) => !!loosely(name) && `>${loosely(trailOf(section))}`.endsWith(`>${loosely(name)}`),
  ];
  const found = tests.map((test) => sections.filter(test)).find(({ length }) => length) ?? [];
  if (found[0] && found.length === 1) return found[0];
  const problem = found.length ? `Several headings fit "${name}"` : `There is no heading "${name}"`;
  const candidates = (found.length ? found : sections).map((it) => `:${it.line}  ${trailOf(it)}`);
  throw new UnclearName(`${problem}. Name one of these, by its line or its headings:`, candidates);
}
