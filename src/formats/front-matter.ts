import type { Span } from '../base/text';
import type { FrontMatter } from './memory-document';
import { parseSimpleYaml } from './simple-yaml';
import { hasTooManyValues } from './yaml-limits';

export interface Delimited {
  readonly span: Span;
  readonly bodyStart: number;
}

/** The end of the last line break in the white space at `offset`. */
function afterBlankLines(source: string, offset: number): number | undefined {
  const space = /\s*/y;
  space.lastIndex = offset;
  const lineBreak = space.exec(source)?.[0].lastIndexOf('\n') ?? -1;
  return lineBreak < 0 ? undefined : offset + lineBreak + 1;
}

/** Claude Code ends the block at the next `---` anywhere, even inside a value. */
export function findFrontMatter(source: string): Delimited | undefined {
  const opening = /^\uFEFF?---/.exec(source);
  const start = opening && afterBlankLines(source, opening[0].length);
  const end = start ? source.indexOf('---', start) : -1;
  if (!start || end < 0) return undefined;
  const rest = source.slice(end + 3);
  return { span: { start, end }, bodyStart: source.length - rest.trimStart().length };
}

/** To Claude Code a carriage return alone ends no line, so such a file has no front matter. */
export const opensWithLoneCr = (source: string): boolean => /^\uFEFF?---[ \t]*\r(?!\s*\n)/.test(source);

export async function parseFrontMatter(source: string, span: Span): Promise<FrontMatter> {
  const yaml = source.slice(span.start, span.end);
  if (hasTooManyValues(yaml)) return { status: 'undetermined', keys: [], tags: [], span };
  const block = parseSimpleYaml(yaml, span.start) ?? (await import('./yaml')).parseYaml(yaml, span.start);
  return { span, ...block };
}
