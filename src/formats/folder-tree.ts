// A folder tree that is drawn in a code block, with `├──` or with indents.
import type { Span } from '../base/text';
import type { Snippet } from './code-snippets';

export interface TreeEntry {
  /** Of the name on its line. */
  readonly span: Span;
  readonly name: string;
  /** The folders drawn above it, such as `src/api/`. Empty at the top. */
  readonly under: string;
}

const BRANCH = /[├└]─|[|`+]-- /;
const FOLDER_THEN_INDENT = /^( *)[\w.-][\w./-]*\/(?:\s[^\n]*)?\n\1 +[\w.]/m;

/** `tree` indents with no-break spaces, and some people put an icon before the name. */
const LEAD = /^[ \t\u00A0\u3000│├└─┬|]{0,200}(?:[`+]?-- )?(?:\p{Extended_Pictographic}\uFE0F? )?/u;

/** A remark may be glued to it. */
const NAME = /[^\s│|#（：←→—]{0,200}/;

/** The home folder, the corner of a drawn box, or a file with its parts or its heirs below it. */
const NO_FOLDER_OF_OURS = /^[~┌╔]|\w\.(rs|tsx?|jsx|py|svelte|vue|go|ya?ml|json|toml|md)\/\W*$/;

const LINE = new RegExp(`(${LEAD.source})(${NAME.source})(.{0,400})`, 'gmu');

/** With a capital, `Vue.js` is a library. */
const FILE_IN_REMARK = /(?<=[\s(])(?![A-Z]\w*\.js)\w[\w-]*\.(?:[jt]sx?|py|go|rs|rb|kt|swift|cs|vue)(?=[,)]|\s*$)/g;

/** A folder's remark may list its files: `ui/  # menu.ts, dialog.ts`. One name alone is as often of another folder. */
function readRemark(remark: string, start: number, under: string): TreeEntry[] {
  const names = [...remark.matchAll(FILE_IN_REMARK)];
  if (names.length < 2) return [];
  return names.map(({ 0: name, index }) => ({
    name,
    under,
    span: { start: start + index, end: start + index + name.length },
  }));
}

export const isTree = ({ text, language }: Snippet): boolean =>
  language !== undefined && (BRANCH.test(text) || (/^(te?xt|tree|)$/.test(language) && FOLDER_THEN_INDENT.test(text)));

export function readTree({ text, start }: Snippet): TreeEntry[] {
  const entries: TreeEntry[] = [];
  const above: { indent: number; path: string }[] = [];
  for (const { 1: lead = '', 2: name = '', 3: remark = '', index } of text.matchAll(LINE)) {
    if (!name) continue;
    while ((above.at(-1)?.indent ?? -1) >= lead.length) above.pop();
    const under = above.at(-1)?.path ?? '';
    const isTop = /^\.?\/?$/.test(name);
    above.push({ indent: lead.length, path: isTop ? under : `${under}${name.replace(/\/?$/, '/')}` });
    const nameStart = start + index + lead.length;
    if (!isTop) entries.push({ name, under, span: { start: nameStart, end: nameStart + name.length } });
    if (name.endsWith('/')) entries.push(...readRemark(remark, nameStart + name.length, `${under}${name}`));
  }
  return entries.filter(({ under }) => !NO_FOLDER_OF_OURS.test(under));
}
