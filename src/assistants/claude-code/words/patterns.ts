import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored } from '../../../formats/scope';
import { writtenFlaw } from '../patterns';

const MOST_LINES = 6;

function nameWords(name: string): string {
  if (/^\*+$/.test(name)) return 'of any name';
  const ending = /^\*+([^*?[\\]+)$/.exec(name)?.[1];
  if (ending) return `whose name ends in "${ending}"`;
  return /[*?[]/.test(name.replace(/\\./g, ''))
    ? `whose name fits "${name}"`
    : `named "${name.replace(/\\(.)/g, '$1')}"`;
}

/** Words for the folder part of a gitignore line. For `src/api/*.ts`, `folders` are `src` and `api`. */
function anchorWords(folders: readonly string[], base: string): string {
  const named = folders.join('/').replace(/^(\*\*(\/|$))+|(\/\*\*)+$/g, '');
  // The first `**/` may stand for nothing, but a second one is a plain `*/`, which needs a folder.
  const needsFolder = folders[0] === '**' && folders[1] === '**';
  if (!named) return needsFolder ? `any subfolder of ${base}` : base;
  if (needsFolder) return `any ${named}/ below a subfolder of ${base}`;
  if (folders[0] === '**') return `any ${named}/`;
  return base.endsWith('/') ? `${base}${named}/` : `${named}/ of ${base}`;
}

function lineWords(line: string, base: string): string {
  const folders = line.replace(/^!?\/?|\/$/g, '').split('/');
  const name = nameWords(folders.pop() ?? '');
  const anyDepth = folders.at(-1) === '**' || (!folders.length && !isAnchored(line));
  const place = `${anyDepth ? 'at any depth under' : 'directly in'} ${anchorWords(folders, base)}`;
  if (line.startsWith('!')) return `${line.endsWith('/') ? 'folders' : 'files'} ${name}, ${place}`;
  if (line.endsWith('/')) return `everything in a folder ${name}, ${place}`;
  const namesFiles = /(^|\/)\*[^/]*\.\w+$/.test(line);
  return `${namesFiles ? 'files' : 'a file, or everything in a folder,'} ${name}, ${place}`;
}

/** What a pattern really matches, as a heading and one phrase for each gitignore line that it becomes. */
export function describePattern(pattern: WrittenPattern, base: string): { heading: string; phrases: string[] } {
  const { text, lines } = pattern;
  const flaw = writtenFlaw(pattern);
  if (flaw?.isCertain) return { heading: `Matches nothing: ${flaw.why}.`, phrases: [] };
  const phrases = lines.slice(0, MOST_LINES).map((line) => lineWords(line, base));
  return {
    heading: text.startsWith('!')
      ? 'Takes back, in any letter case, unless an earlier pattern matched their folder:'
      : 'Matches, in any letter case:',
    phrases: lines.length > MOST_LINES ? [...phrases, `and ${lines.length - MOST_LINES} more`] : phrases,
  };
}
