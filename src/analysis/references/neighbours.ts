// The paths that stand beside a missing one. Where they exist, the list is about this project as it is today.
import type { Span } from '../../base/text';
import type { Reference } from '../../formats/references';
import type { ReferringFile } from './referring-files';

/** The paths of one text that exist, and those that do not. */
export interface Company {
  readonly live: readonly Reference[];
  readonly dead: readonly Reference[];
}

export interface Tally {
  readonly alive: number;
  readonly gone: number;
}

const REACH = 4000;
const LEAD_REACH = 400;
const BLANK_LINE = /\n[ \t]*\r?\n/;

/** Its code block. Failing that, its list, table or paragraph. */
export function blockAround({ text: { source }, references }: ReferringFile, span: Span): Span {
  const snippet = references.snippetAround(span);
  if (snippet?.language !== undefined) return snippet;
  const before = source.slice(Math.max(0, span.start - REACH), span.start).split(BLANK_LINE);
  const [after = ''] = source.slice(span.end, span.end + REACH).split(BLANK_LINE, 1);
  return { start: span.start - (before.at(-1)?.length ?? 0), end: span.end + after.length };
}

/** The paths in the block of `span` that `counts` accepts, each once. */
export function tallyAround(
  file: ReferringFile,
  { live, dead }: Company,
  span: Span,
  counts: (other: Reference) => boolean = () => true,
): Tally {
  const { start, end } = blockAround(file, span);
  const isNeighbour = (it: Reference): boolean => start <= it.span.start && it.span.end <= end && counts(it);
  const count = (all: readonly Reference[]): number =>
    new Set(all.filter(isNeighbour).map(({ path, under = '' }) => under + path)).size;
  return { alive: count(live), gone: count(dead) };
}

/** What stands before it on its line. */
export function leadOf({ text: { source } }: ReferringFile, { span }: Reference): string {
  const before = source.slice(Math.max(0, span.start - LEAD_REACH), span.start);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** The start of a list item or a table cell, and perhaps other names before this one. */
const ENTRY = /(^\s*([-*+]|\d+\.)|\|) +(\**`[^`]*`\**( ?[,/+、]| and){1,2} *)*[*`[]{0,3}$/;

const START_OF_CODE_LINE = /^\s*(#|\/\/)?\s*$/;

/** As in "- `a.ts`, `b.ts`: the parser". */
export function isEntry(file: ReferringFile, reference: Reference): boolean {
  const lead = leadOf(file, reference);
  return ENTRY.test(lead) || (START_OF_CODE_LINE.test(lead) && !!file.references.snippetAround(reference.span));
}

/** Empty for a folder. */
const extensionOf = ({ path }: Reference): string => /[^/]\.(\w+)$/.exec(path)?.[1] ?? '';

/** As in "the plugins (`a.ts`, `b.ts`)". */
function isInSeries({ text: { source } }: ReferringFile, { span: { start, end } }: Reference): boolean {
  return source.endsWith('`, `', start) || source.startsWith('`, `', end);
}

/** Whether most entries of its kind exist, in its list or in its column of a table. */
export function isListedAmongLive(file: ReferringFile, company: Company, reference: Reference): boolean {
  const isListed = (it: Reference): boolean => isEntry(file, it) || isInSeries(file, it);
  if (!isListed(reference)) return false;
  const placeOf = (it: Reference): string => `${extensionOf(it)} ${leadOf(file, it).split('|').length}`;
  const place = placeOf(reference);
  const { alive, gone } = tallyAround(file, company, reference.span, (it) => placeOf(it) === place && isListed(it));
  return alive >= Math.max(gone, 2);
}
