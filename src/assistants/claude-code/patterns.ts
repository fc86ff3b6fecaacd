// The one definition of a well-written pattern, for findings, the hover and typed input alike.
import type { WrittenPattern } from '../../formats/memory-document';
import { anchored, type Flaw, NEVER_ABSOLUTE, typedPatterns } from '../../formats/pattern-flaws';
import { BRACE_BUDGET, limitsAnything } from '../../formats/patterns';
import { literalPattern } from '../../formats/scope';
import { gitignoreMatcher } from '../../workspace/patterns/gitignore-list';
import type { PatternDialect } from '../inventory';

const LONGEST_JUDGED = 1000;
const SEPARATOR = /(?<=\*|\*\.\w+|\*\.\{[^}]*\}|\/|\.[a-z]{1,4})(?:\s*[;|]\s*|\s+)(?=[^\s{}]*[*/]|\w+\.\w+$)|\s*\n\s*/g;
const EXTGLOB = /[@+?*!]\([^()]*\|[^()]*\)|[@+!]\([^()]*\)|\([^()]*\|[^()]*\)/;

function extglobFlaw(text: string): Flaw {
  const better = text.replace(/[@+]?\(([^()]*)\)/g, (group, choices: string) =>
    /^[@+]|\|/.test(group) ? `{${choices.replaceAll('|', ',')}}` : group,
  );
  return { why: 'extglobs are not supported, only {a,b}', better: /[!?*]\(/.test(text) ? undefined : better };
}

/** `text` is without its `!`. */
function spellingFlaw(text: string): Flaw | undefined {
  if (/^(~\/|[A-Za-z]:[\\/])/.test(text)) return { why: NEVER_ABSOLUTE };
  if (text.startsWith('./')) {
    const better = anchored(text.replace(/^(\.\/)+/, ''));
    return { why: 'gitignore patterns cannot start with ./', better, isCertain: true };
  }
  if (/(^|\/)\.\.(\/|$)/.test(text)) return { why: 'a pattern cannot leave its folder with ../', isCertain: true };
  if (/\\[\w*]/.test(text)) {
    const better = text.replaceAll('\\', '/').replace(/^\.\//, '/');
    return { why: 'folders are separated by /, also on Windows', better };
  }
  if (/^[\u201C\u2018`].*[\u201D\u2019`]$/.test(text)) {
    return { why: 'these marks are not YAML quotes, so they are part of the pattern', better: text.slice(1, -1) };
  }
  if (text.startsWith('#')) return { why: 'a leading # makes it a comment', better: `\\${text}` };
  if (EXTGLOB.test(text)) return extglobFlaw(text);
  const separated = text.replace(SEPARATOR, ', ');
  if (separated === text || /[{,]\s/.test(text)) return undefined;
  return { why: 'only commas and list items separate patterns', better: separated };
}

/** The flaw that can be seen in a pattern without looking at any file. `better` replaces the whole pattern. */
export function writtenFlaw({ text, overBudget }: WrittenPattern): Flaw | undefined {
  if (overBudget) {
    const why = `its braces go past the rule's budget of ${BRACE_BUDGET} expansions, so they are taken literally`;
    return { why, isCertain: true };
  }
  const negation = /^!(?!\()/.test(text) ? '!' : '';
  const flaw = text.length > LONGEST_JUDGED ? undefined : spellingFlaw(text.slice(negation.length));
  return flaw && { ...flaw, better: flaw.better && negation + flaw.better };
}

/** What is wrong with typed patterns, as a sentence for an input box. */
export function typedPatternProblem(value: string, matchesSomething = false): string | undefined {
  const patterns = typedPatterns(value);
  if (!limitsAnything(patterns)) return 'That would load at every launch.';
  const flaw = patterns.map(writtenFlaw).find((it) => it && (it.isCertain || !matchesSomething));
  if (!flaw) return undefined;
  return `Claude Code never matches this: ${flaw.why}.${flaw.better ? ` Write ${flaw.better}` : ''}`;
}

export const CLAUDE_PATTERNS: PatternDialect = {
  name: 'gitignore',
  matcher: gitignoreMatcher,
  expand: (pattern) => typedPatterns(pattern).flatMap(({ lines }) => lines),
  flawOf: writtenFlaw,
  literal: literalPattern,
  anchored,
};
