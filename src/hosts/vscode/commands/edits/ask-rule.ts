import { markdownName, nameProblem } from '../../../analysis/edits/names';
import type { NewRule } from '../../../analysis/edits/rules';
import { matchingFiles } from '../../../analysis/matching-files';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { count } from '../../../base/display';
import type { WrittenPattern } from '../../../formats/memory-document';
import { limitsAnything, readPatterns } from '../../../formats/patterns';
import { listOf } from '../../../formats/scope';
import type { Services } from '../services';
import { ask, type Choice, pick } from './prompts';

export interface RuleQuestion {
  readonly title: string;
  /** What the patterns are relative to, and where the rule goes. */
  readonly base: string;
  readonly rulesFolder: string;
  readonly proposals: readonly string[];
  readonly name: (patterns: readonly string[]) => string;
  readonly hint?: string;
  readonly allowUnscoped?: boolean;
}

const MOST_PROPOSALS = 10;

const parse = (value: string): WrittenPattern[] => readPatterns('', [{ value, span: { start: 0, end: 0 } }]) ?? [];

function patternProblem(text: string): string | undefined {
  if (!limitsAnything(parse(text))) return 'That would load at every launch.';
  return parse(text).some((pattern) => /^!?(\.\.?\/|~\/|[A-Za-z]:)|\\[\w*]/.test(pattern.text))
    ? 'Claude Code never matches ./, ../, ~, drive letters or backslashes. Write it like src/api/**.'
    : undefined;
}

/** Asks for a new rule's patterns and name. */
export async function askRule({ projects }: Services, launch: ClaudeLaunch, question: RuleQuestion): Promise<NewRule> {
  const { title, base, rulesFolder, hint, allowUnscoped } = question;
  const proposals = question.proposals.slice(0, MOST_PROPOSALS);
  const search = proposals.length ? await projects.search(launch, true) : undefined;
  const choices: Choice<readonly string[] | undefined>[] = [];
  for (const pattern of proposals) {
    const matches = search && (await matchingFiles(search, base, listOf(parse(pattern))));
    choices.push({
      value: [pattern],
      label: pattern,
      description: matches && `matches ${count(matches.files.length, 'file')}`,
    });
  }
  const picked = await pick(
    `${title}: when should it load?`,
    [
      ...choices,
      { value: undefined, icon: 'edit', label: 'Type patterns…' },
      ...(allowUnscoped ? [{ value: [], icon: 'pin', label: 'At every launch' }] : []),
    ],
    hint,
  );
  const patterns =
    picked ??
    parse(await ask(title, 'Gitignore-style patterns, separated by commas', proposals.join(', '), patternProblem)).map(
      ({ text }) => text,
    );
  const taken = new Set((await launch.disk.list(rulesFolder))?.map(({ name }) => launch.disk.paths.key(name)));
  const problemOf = (name: string): string | undefined =>
    nameProblem(name) ??
    (taken.has(launch.disk.paths.key(markdownName(name))) ? 'A rule with that name already exists.' : undefined);
  return { patterns, name: await ask(title, 'A name for the rule', question.name(patterns), problemOf) };
}
