import matter from 'gray-matter';
import { Allowance, PastLimit, withinLimits } from '../base/allowance';
import { asRecord } from '../base/collections';
import { LIMITS } from '../base/limits';
import { withLineEnding } from '../base/text';
import { findFrontMatter } from './front-matter';
import { hasTooManyValues, repairYaml } from './yaml-text';

// gray-matter would run a `---js` block as code. Passing options also turns its cache off, and js-yaml's `json` option
// lets the last of two equal keys win.
const OPTIONS = { engines: { javascript: (): object => ({}) }, json: true, lineWidth: -1 };

function parse(yaml: string): unknown {
  const nesting = new Allowance(LIMITS.nesting);
  // The YAML parser calls this before and after each value.
  const listener = (event: string): void => (event === 'open' ? nesting.spend(1) : nesting.refund(1));
  const options = { ...OPTIONS, listener };
  try {
    return matter(`---\n${yaml}\n---\n`, options).data;
  } catch (error) {
    if (error instanceof PastLimit) throw error;
    return undefined;
  }
}

/** The front matter of a note or an agent, cut out and repaired as Claude Code does. Empty past our limits. */
export function readFields(source: string): Record<string, unknown> {
  const span = findFrontMatter(source)?.span;
  if (!span) return {};
  const yaml = withLineEnding(source.slice(span.start, span.end), '\n');
  if (hasTooManyValues(yaml)) return {};
  const isValid = (value: string): boolean => parse(`list: ${value}`) !== undefined;
  return asRecord(withinLimits(() => parse(yaml) ?? parse(repairYaml(yaml, isValid))));
}

/** Front matter, with its delimiters, that Claude Code reads back as `fields`. */
export function writeFields(fields: object): string {
  const yaml = matter.stringify({ content: '' }, fields, OPTIONS).trimEnd().slice(4, -3);
  // Claude Code ends the block at any `---`, so a value that holds one is written with escapes.
  const safe = yaml.replace(/^(\s*(?:[\w-]+:|-) )(.*---.*)$/gm, (_line, lead: string, written: string) => {
    const { value } = parse(`value: ${written}`) as { value: string };
    return lead + JSON.stringify(value).replaceAll('--', '-\\x2D');
  });
  return `---\n${safe}---\n`;
}
