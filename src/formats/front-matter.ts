import type { Span } from '../base/text';
import type { FrontMatter } from './memory-document';
import { parseSimpleYaml } from './simple-yaml';
import { hasTooManyValues } from './yaml-text';

export interface Delimited {
  readonly span: Span;
  readonly bodyStart: number;
}

/** The opening `---`, with any blank lines after it. */
const OPENING = /^\uFEFF?---\s*\n/;
const CLOSING = /---\s*/g;

/** Claude Code ends the block at the next `---` anywhere, even inside a value. */
export function findFrontMatter(source: string): Delimited | undefined {
  const start = OPENING.exec(source)?.[0].length;
  if (!start) return undefined;
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(source);
  return closing ? { span: { start, end: closing.index }, bodyStart: CLOSING.lastIndex } : undefined;
}

/** To Claude Code a carriage return alone ends no line, so such a file has no front matter. */
export const opensWithLoneCr = (source: string): boolean => /^\uFEFF?---[ \t]*\r(?!\s*\n)/.test(source);

export async function parseFrontMatter(source: string, span: Span): Promise<FrontMatter> {
  const yaml = source.slice(span.start, span.end);
  if (hasTooManyValues(yaml)) return { status: 'undetermined', keys: [], tags: [], span };
  const block = parseSimpleYaml(yaml, span.start) ?? (await import('./yaml')).parseYaml(yaml, span.start);
  return { ...block, span };
}
