import type { WrittenPattern } from '../../../formats/memory-document';
import { BRACE_BUDGET } from '../../../formats/patterns';
import { anchored, replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles } from '../../matching-files';
import {
  type Check,
  fix,
  inEach,
  type Occurrence,
  perDocument,
  type Readable,
  scopedFiles,
  type Subject,
  where,
} from '../finding';

interface Flaw {
  readonly why: string;
  readonly better?: string;
}

const SEPARATOR = /(?<=\*|\*\.\w+|\*\.\{[^}]*\}|\/|\.[a-z]{1,4})(?:\s*[;|]\s*|\s+)(?=[^\s{}]*[*/]|\w+\.\w+$)|\s*\n\s*/g;
const BRACKETED_NAME = /(?<=^|\/)\[{1,2}(?:\.{3})?[A-Za-z_]\w+\]{1,2}(?=\/|$|\.\w+$)/g;
const EXTGLOB = /[@+?*!]\([^()]*\|[^()]*\)|[@+!]\([^()]*\)|\([^()]*\|[^()]*\)/;

async function absoluteFlaw(
  { launch: { disk, home } }: Subject,
  base: string,
  text: string,
): Promise<Flaw | undefined> {
  const [from, path] = [`${disk.paths.withSlashes(base)}/`, text.replace(/^~(?=\/)/, () => home).replaceAll('\\', '/')];
  const why = 'patterns are relative to the project, never absolute';
  if (path.toLowerCase().startsWith(from.toLowerCase())) {
    const isAlsoRelative =
      text.startsWith('/') && (await disk.exists(disk.paths.resolve(base, from.split('/')[1] ?? '')));
    return isAlsoRelative ? undefined : { why, better: anchored(path.slice(from.length)) };
  }
  const top = /^\/(home|Users)\//.exec(text)?.[1];
  return /^(~\/|[A-Za-z]:[\\/])/.test(text) || (top && !(await disk.exists(disk.paths.child(base, top))))
    ? { why }
    : undefined;
}

function spellingFlaw(text: string): Flaw | undefined {
  if (text.startsWith('./'))
    return { why: 'gitignore patterns cannot start with ./', better: anchored(text.replace(/^(\.\/)+/, '')) };
  if (/(^|\/)\.\.(\/|$)/.test(text)) return { why: 'a pattern cannot leave its folder with ../' };
  if (/\\[\w*]/.test(text))
    return {
      why: 'folders are separated by /, also on Windows',
      better: text.replaceAll('\\', '/').replace(/^\.\//, '/'),
    };
  if (/^[\u201C\u2018`].*[\u201D\u2019`]$/.test(text))
    return { why: 'these marks are not YAML quotes, so they are part of the pattern', better: text.slice(1, -1) };
  if (text.startsWith('#')) return { why: 'a leading # makes it a comment', better: `\\${text}` };
  if (EXTGLOB.test(text)) {
    const better = text.replace(/[@+]?\(([^()]*)\)/g, (group, choices: string) =>
      /^[@+]|\|/.test(group) ? `{${choices.replaceAll('|', ',')}}` : group,
    );
    return { why: 'extglobs are not supported, only {a,b}', better: /[!?*]\(/.test(text) ? undefined : better };
  }
  const separated = text.replace(SEPARATOR, ', ');
  return separated !== text && !/[{,]\s/.test(text)
    ? { why: 'only commas and list items separate patterns', better: separated }
    : undefined;
}

function bracketFlaw({ search }: Subject, text: string, matchesSomething: boolean): Flaw | undefined {
  const name = text.match(BRACKETED_NAME)?.[0];
  if (!name) return undefined;
  const exists = search?.project.folders.some(
    ({ relative, files }) => `/${relative}`.includes(`/${name}/`) || files.some((file) => file.startsWith(name)),
  );
  const isLikelyName = !matchesSomething && !!search && (text.includes(`${name}/`) || name.includes('...'));
  const better = text.replace(BRACKETED_NAME, (found) => found.replace(/[[\]]/g, '\\$&'));
  return exists || isLikelyName ? { why: `${name} is a set of single characters, not a name`, better } : undefined;
}

/** Why a pattern cannot match what it was written for. A file that it does match clears it of a misspelling. */
export async function flawOf(
  subject: Subject,
  { source }: Readable,
  pattern: WrittenPattern,
): Promise<Flaw | undefined> {
  if (pattern.overBudget)
    return { why: `its braces go past the rule's budget of ${BRACE_BUDGET} expansions, so they are taken literally` };
  const negation = /^!(?!\()/.test(pattern.text) ? '!' : '';
  const text = pattern.text.slice(negation.length);
  if (text.length > 1000) return undefined;
  const suspected = (await absoluteFlaw(subject, source.folder, text)) ?? spellingFlaw(text);
  if (!suspected && !text.includes('[')) return undefined;
  const matchesSomething =
    !!subject.search &&
    (await matchingFiles(subject.search, source.folder, listOfOne(pattern), { most: 1 })).files.length > 0;
  const flaw = suspected && !matchesSomething ? suspected : bracketFlaw(subject, text, matchesSomething);
  return flaw && { why: flaw.why, better: flaw.better && negation + flaw.better };
}

const checkFile = perDocument(async (file, subject): Promise<Occurrence[]> => {
  const {
    source: { path },
    document,
  } = file;
  const findings: Occurrence[] = [];
  for (const pattern of document.patterns) {
    const { why, better } = (await flawOf(subject, file, pattern)) ?? {};
    if (!why) continue;
    findings.push({
      ...where(path, document, pattern.span),

      message: `Claude Code never matches the files that this names: ${why}.`,
      fixes: () =>
        better
          ? fix(
              'rewrite-pattern',
              `Change to ${better}`,
              path,
              document.source,
              replacePattern(document, pattern, better),
            )
          : [],
    });
  }
  return findings;
});

export const patternNeverMatches: Check = {
  code: 'pattern-never-matches',
  grade: 'warning',
  summary: 'A pattern is written in a way that Claude Code never matches.',
  help: 'The pattern starts with `./` or `../`, is absolute, has backslashes or extglobs, is a list separated by spaces, is over the brace budget, or has `[id]` meant as a name. The fix rewrites it where the meaning is clear.',
  fixes: [{ id: 'rewrite-pattern', safe: true, summary: 'Rewrites the pattern.' }],
  find: (subject) => inEach(scopedFiles(subject), subject, checkFile),
};
