import { References } from './references';

const PAGE = /\.(?:mdx?|markdown)\b/i;
/** As in "see docs/api.md". Neither an import, the end of an address, nor a line of a drawn folder tree. */
const NAME_IN_PROSE = /(?<![^\s("'*])(?<!─ )[\p{L}\w.][\p{L}\w./-]{0,400}\.(?:mdx?|markdown)(?![\w/-])/giu;

const ANY_NAME = /(?<![\p{L}\w./-])[\p{L}\w.][\p{L}\w./-]{0,400}\.\w+/gu;

/** Each word that could name a file of any kind, imports included. */
export const findFileNames = (text: string): Set<string> => new Set(text.match(ANY_NAME));

/** A heading with the name of another file is only the sign of a copy. */
export const namesOutsideHeadings = (text: string, name: string): boolean =>
  text.includes(name) && text.replace(/^#.*/gm, '').includes(name);

/** The Markdown files that a text points to, in a link, in code or in plain words. */
export function findPageNames(text: string): Set<string> {
  if (!PAGE.test(text)) return new Set();
  const marked = new References(text).possible.filter(({ kind, path }) => kind !== 'tree' && PAGE.test(path));
  return new Set([...marked.map(({ path }) => path), ...(text.match(NAME_IN_PROSE) ?? [])]);
}
