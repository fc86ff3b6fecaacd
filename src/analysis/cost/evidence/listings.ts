// Tells by its shape that a passage lists or draws something. The shapes are the same in any language.
import { groupBy, sum } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';

export type Listed =
  'files' | 'endpoints' | 'variables' | 'schemas' | 'finished work' | 'links' | 'names' | 'a diagram';

/** Such as the branches of a tree, stars and backticks. */
const MARKS = /^[^\p{L}\p{N}./✅]*/u;
const PATH = /[\w.@()[\]*/-]*(?:\/|\.[a-z]{1,5}|\/[\w-]+(?=`))[`*]*(?:[:,\s]|$)/;
/** How an entry begins, after its marks. */
const ENTRIES: readonly (readonly [Listed, RegExp])[] = [
  ['endpoints', /^(?:(?:GET|POST|PUT|PATCH|DELETE|WS)\b[\sA-Z/|,*`]{0,40}\/|\/(?:api|v\d)\/)/],
  ['variables', /^(?:export )?[A-Z][A-Z\d]*_[A-Z\d_*]+(?:[`*]{0,3}(?:[=:]| [-–—|(])|\s+#)/],
  // `Next.js` is no file, and `./build.sh --all` is a command.
  [
    'files',
    new RegExp(`^(?![A-Z]\\w+\\.js|\\S+ (?:--?\\w|= )|\\./\\S+\\.sh|(?:\\./\\S+|\\S+\\.(?:sh|py)) \\w)${PATH.source}`),
  ],
  ['finished work', /^(?:✅|v?\d+\.\d+\.\d+\W{0,4}[-–—:|(]|20\d\d-\d\d)/u],
];
const NAME = /^\**`[\w.$@:-]+`/;
/** An entry that names a function offers it for use. */
const CALL = /\w\(\)/;
const LINK = /^[^:]{0,80}(?::\W{0,3} (?:\[[^\]]*\]\()?|\]\()https?:\/\//;
const DRAWN_LINE = /[│┌└├▼↓→]|-->|->>|\+--/;
const SCHEMA = /^(?:CREATE (?:TABLE|OR REPLACE) |model \w+ \{|erDiagram)/im;
/** A tree that begins as `features/<name>/` does is a pattern to follow. */
const TEMPLATE = /^[\w./-]*(?:<[\w -]+>|\{[\w-]+\}|\[[\w-]+\])\/?\n/;
/** Further in than the branches of a tree reach, it goes on with the remark above. */
const REMARK = /^(?:[\s│|]*(?:#|\/\/|$)|[ │]{20}[ │]*[^\s│├└])/;
/** The other lines are remarks that run on. */
const LEAST_LINES = 0.4;
const LONGEST_START = 200;
/** In characters. More than this about one file or name explains it, and is needed to change it. */
const LONGEST_ENTRY = 300;

function entryOf(line: string): Listed | undefined {
  const start = line.replace(MARKS, '').slice(0, LONGEST_START);
  return ENTRIES.find(([, it]) => it.test(start))?.[0];
}

function listedInCode(text: string): Listed | undefined {
  if (SCHEMA.test(text)) return 'schemas';
  if (TEMPLATE.test(text)) return undefined;
  const lines = text.split('\n').filter((line) => !REMARK.test(line));
  const isEnough = (some: readonly string[]): boolean => some.length > lines.length * LEAST_LINES;
  const [listed] = [...groupBy(lines, entryOf)].find(([kind, some]) => kind && isEnough(some)) ?? [];
  return listed ?? (isEnough(lines.filter((line) => DRAWN_LINE.test(line))) ? 'a diagram' : undefined);
}

/** An entry for a page says what to read, and the page is not found without it. */
export const namesPage = ({ text }: Passage): boolean => /^.{0,100}\.mdx?\b/i.test(text);

export function listedIn(passage: Passage): Listed | undefined {
  const { kind, text } = passage;
  if (kind === 'code') return listedInCode(text);
  if (kind === 'paragraph' || namesPage(passage)) return undefined;
  // A table may name a thing in its first column, and give its path in the second.
  const secondCell = kind === 'row' ? text.slice(text.indexOf(' | ') + 1) : '';
  const listed = entryOf(text) ?? (NAME.test(text) ? 'names' : entryOf(secondCell));
  if (listed === 'files' || listed === 'names')
    return CALL.test(text) || text.length > LONGEST_ENTRY ? undefined : listed;
  return listed ?? (LINK.test(text) ? 'links' : undefined);
}

const LABEL = /[:：]\W{0,4}$|^\*\*[^*.!]+\*\*$|^\*\*\S+\/\*\*[^.]*$/;
const LONGEST_LABEL = 160;

/** It says something of its own, unlike an entry, a short item or a label such as "Routes:". */
export function isProse(passage: Passage): boolean {
  const { kind, text } = passage;
  if (kind === 'row' || listedIn(passage)) return false;
  return text.length > LONGEST_LABEL || (kind === 'paragraph' && !LABEL.test(text));
}

/** Fewer are remarks on some chosen things, which are chosen because they matter. */
const LEAST_ENTRIES = 5;
const LEAST_SHARE = 0.6;

/** What most of a text lists, if it is a listing. */
export function findListing(passages: readonly Passage[]): Listed | undefined {
  const lengthOf = (all: readonly Passage[]): number => sum(all, ({ text }) => text.length);
  const entries = passages.filter(listedIn);
  const count = sum(entries, ({ text }) => text.split('\n').length);
  if (count < LEAST_ENTRIES || lengthOf(entries) < lengthOf(passages) * LEAST_SHARE) return undefined;
  return [...groupBy(entries, listedIn)].sort(([, a], [, b]) => lengthOf(b) - lengthOf(a))[0]?.[0];
}

export const isDrawnTree = (passages: readonly Passage[]): boolean =>
  findListing(passages.filter(({ kind }) => kind === 'code')) === 'files' &&
  passages.every(({ kind }) => kind === 'code' || kind === 'paragraph');
