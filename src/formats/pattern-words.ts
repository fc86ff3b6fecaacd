import type { WrittenPattern } from './memory-document';
import { isAnchored } from './scope';

const MOST_LINES = 6;

function nameWords(name: string): string {
  if (/^\*+$/.test(name)) return 'of any name';
  const ending = /^\*+([^*?[\\]+)$/.exec(name)?.[1];
  if (ending) return `whose name ends in "${ending}"`;
  return /[*?[]/.test(name.replace(/\\./g, ''))
    ? `whose name fits "${name}"`
    : `named "${name.replace(/\\(.)/g, '$1')}"`;
}

function lineWords(line: string, base: string): string {
  const parts = line
    .replace(/^!?\/?/, '')
    .replace(/\/$/, '')
    .split('/');
  const name = parts.pop() ?? '';
  const anyDepth = parts.at(-1) === '**';
  const folder = parts.slice(parts[0] === '**' ? 1 : 0, anyDepth ? -1 : undefined).join('/');
  const fromBase = base.endsWith('/') ? `${base}${folder}/` : `${folder}/ of ${base}`;
  const anchor = folder ? (isAnchored(line) ? fromBase : `any ${folder}/`) : base;
  const place = anyDepth || (!folder && !isAnchored(line)) ? `at any depth under ${anchor}` : `directly in ${anchor}`;
  const namesFiles = /^\*.*\.\w+$/.test(name);
  if (line.startsWith('!')) return `${line.endsWith('/') ? 'folders' : 'files'} ${nameWords(name)}, ${place}`;
  if (line.endsWith('/')) return `everything in a folder ${nameWords(name)}, ${place}`;
  return `${namesFiles ? 'files' : 'a file, or everything in a folder,'} ${nameWords(name)}, ${place}`;
}

/** What a pattern really matches, as a heading and one phrase for each gitignore line that it becomes. */
export function describePattern(
  { text, lines, overBudget }: WrittenPattern,
  base: string,
): { heading: string; phrases: string[] } {
  if (overBudget)
    return { heading: 'Its braces are over the budget, so Claude Code takes them literally.', phrases: [] };
  if (/^!?\.\.?\//.test(text))
    return { heading: 'Matches nothing: a pattern cannot start with ./ or ../', phrases: [] };
  const phrases = lines.slice(0, MOST_LINES).map((line) => lineWords(line, base));
  return {
    heading: text.startsWith('!')
      ? 'Takes back, in any letter case, unless an earlier pattern matched their folder:'
      : 'Matches, in any letter case:',
    phrases: lines.length > MOST_LINES ? [...phrases, `and ${lines.length - MOST_LINES} more`] : phrases,
  };
}
