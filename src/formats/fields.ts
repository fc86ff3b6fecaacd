import matter from 'gray-matter';
import { isRecord } from '../base/collections';
import { withLineEnding } from '../base/text';
import { withinTimeLimit } from '../base/time-limit';
import { findFrontMatter } from './front-matter';
import { repairYaml } from './yaml-repair';

// gray-matter would run a `---js` block as code. Options also keep it from caching; `json` lets the last duplicate key win.
const OPTIONS = { engines: { javascript: (): object => ({}) }, json: true, lineWidth: -1 };

function parse(yaml: string): unknown {
  try {
    return matter(`---\n${yaml}\n---\n`, OPTIONS).data;
  } catch {
    return undefined;
  }
}

/** The front matter of a note or an agent, cut out and repaired as Claude Code does. */
export function readFields(source: string): Record<string, unknown> {
  const span = findFrontMatter(source)?.span;
  if (!span) return {};
  const yaml = withLineEnding(source.slice(span.start, span.end), '\n');
  const fields = withinTimeLimit(
    () => parse(yaml) ?? parse(repairYaml(yaml, (value) => parse(`list: ${value}`) !== undefined)),
  );
  return isRecord(fields) ? fields : {};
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
