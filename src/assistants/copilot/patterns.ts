// How Copilot reads the patterns of `applyTo` and `paths:`.
import { memoize } from '../../base/cache';
import type { WrittenPattern } from '../../formats/memory-document';
import type { Flaw } from '../../formats/pattern-flaws';
import type { Match, Matcher } from '../../workspace/patterns/matcher';
import { type Site, underGivenFolder } from '../../workspace/site';
import type { PatternDialect } from '../inventory';
import { compileGlob, type Glob } from './glob';

/** With one of these, instructions load even if no file is attached. */
export const isForEveryRequest = (pattern: string): boolean => ['**', '**/*', '*'].includes(pattern);

const compile = (pattern: string): Glob => compileGlob(/^(\/|\*\*\/)/.test(pattern) ? pattern : `**/${pattern}`);

const globOf = memoize(({ text, lines }: WrittenPattern) => compile(lines[0] ?? text));

/** The path that VS Code matches: that of the file's URI, under the name by which the folder was opened. */
export const uriPathOf = (site: Site, file: string): string =>
  site.disk.paths.withSlashes(underGivenFolder(site, file)).replace(/^(?!\/)/, '/');

/** The first pattern that matches. */
export function findMatch(
  patterns: readonly WrittenPattern[],
  uriPath: string,
): WrittenPattern | 'undetermined' | undefined {
  let isInDoubt = false;
  for (const pattern of patterns) {
    const match = globOf(pattern).test(uriPath);
    if (match === true) return pattern;
    isInDoubt ||= match === 'undetermined';
  }
  return isInDoubt ? 'undetermined' : undefined;
}

function matcherAt(site: Site, lines: readonly string[], base: string): Matcher {
  const globs = lines.map(compile);
  const prefix = uriPathOf(site, base).replace(/\/?$/, '/');
  function test(file: string): Match {
    const matches = globs.map((glob) => glob.test(prefix + file));
    return matches.includes(true) || (matches.includes('undetermined') && 'undetermined');
  }
  // The index of folders holds real paths, which say nothing about the name of a link.
  const literals = site.folder === site.givenFolder ? globs.map((glob) => glob.literals) : [[]];
  return { literals, inFolder: () => test };
}

function flawOf({ text }: WrittenPattern): Flaw | undefined {
  if (text.startsWith('!')) return { why: 'a ! excludes nothing, and is taken as part of a name', isCertain: true };
  if (text.startsWith('./'))
    return { why: 'a pattern cannot start with ./', better: text.replace(/^(\.\/)+/, ''), isCertain: true };
  if (text.startsWith('../')) return { why: 'a pattern cannot start with ../', isCertain: true };
  if (text.startsWith('/'))
    return { why: 'a leading / stands for the root of the disk, not of the project', better: text.slice(1) };
  if (text.endsWith('/')) return { why: 'a folder does not stand for the files in it', better: `${text}**` };
  if (/\\[[\]]/.test(text)) return { why: 'a backslash escapes nothing', better: text.replace(/\\([[\]])/g, '[$1]') };
  if (text.includes('\\')) return { why: 'folders are separated by / alone', better: text.replaceAll('\\', '/') };
  if (/\{[^}]*\{/.test(text)) return { why: 'braces cannot stand in braces', isCertain: true };
  if (/\{[^}]*$/.test(text)) return { why: 'its { is never closed', isCertain: true };
  if (/\{[^}]*(, | ,)/.test(text))
    return { why: 'a space in braces is part of the name', better: text.replace(/ *, */g, ','), isCertain: true };
  if (/\{\w+\.\.\w+\}/.test(text)) return { why: 'braces hold a list, never a range' };
  if (/[@+!]\(.*\)/.test(text)) return { why: 'groups such as @(a|b) are taken as part of a name' };
  if (/\*.*[; |].*\*/.test(text))
    return { why: 'only commas separate patterns', better: text.split(/[; |]+/).join(',') };
  return undefined;
}

/** Patterns match the absolute path, so the dialect depends on where the project lies. */
export const patternsAt = (site: Site): PatternDialect => ({
  name: `vscode ${site.givenFolder}`,
  matcher: (lines, base) => matcherAt(site, lines, base),
  flawOf,
  literal: (path) => path.replace(/[[\]]/g, '[$&]').replace(/[*{},]/g, '?'),
  anchored: (pattern) => pattern,
});
