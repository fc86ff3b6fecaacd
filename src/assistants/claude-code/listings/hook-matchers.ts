// When a hook's `matcher` can never match. A name that we do not know may be a new tool, so it is no mistake.
import { compileRegExp } from '../../../base/text';
import { boundedTest } from '../../../workspace/patterns/automaton';

export type MatcherFlaw =
  | { readonly kind: 'invalid-expression' | 'not-a-name' | 'tool-on-other-event' }
  | { readonly kind: 'letter-case' | 'server-only' | 'spaces'; readonly meant: string };

const TOOLS =
  'Agent AskUserQuestion Bash BashOutput Edit ExitPlanMode Glob Grep MultiEdit NotebookEdit PowerShell Read Skill Task TaskCreate TaskUpdate TodoWrite WebFetch WebSearch Write'.split(
    ' ',
  );

/** What the matcher is compared with, at the events whose names we know. */
const NAMES = new Map([
  ['PreToolUse', TOOLS],
  ['PostToolUse', TOOLS],
  ['PostToolUseFailure', TOOLS],
  ['PermissionRequest', TOOLS],
  ['SessionStart', ['startup', 'resume', 'clear', 'compact']],
  ['PreCompact', ['manual', 'auto']],
]);

/** Such a matcher is a list of exact names. Any other is a regular expression. */
const NAME_LIST = /^[\w ,|-]+$/;
const LONGEST_MATCHER = 1000;

function flawOfName(name: string, known: readonly string[]): MatcherFlaw | undefined {
  if (known.includes(name)) return undefined;
  const meant = known.find((it) => it.toLowerCase() === name.toLowerCase());
  if (meant) return { kind: 'letter-case', meant };
  if (known !== TOOLS && TOOLS.includes(name)) return { kind: 'tool-on-other-event' };
  if (/^mcp__(?!.*__)/.test(name)) return { kind: 'server-only', meant: `${name}__.*` };
  if (!name.includes(' ')) return undefined;
  const words = name.split(/ +/);
  return words.every((word) => known.includes(word))
    ? { kind: 'spaces', meant: words.join('|') }
    : { kind: 'not-a-name' };
}

function flawOfList(matcher: string, known: readonly string[]): MatcherFlaw | undefined {
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  const flaws = names.filter(Boolean).map((name) => flawOfName(name, known));
  const [first] = flaws;
  if (!first || flaws.includes(undefined)) return undefined;
  if (!('meant' in first)) return first;
  const meant = flaws.flatMap((flaw) => (flaw && 'meant' in flaw ? flaw.meant : []));
  return meant.length === flaws.length ? { ...first, meant: meant.join('|') } : { kind: 'not-a-name' };
}

/** `Bash(git *)`, as in a permission rule, or a branch that needs a space, a quote or a slash. */
function needsMoreThanName(branch: string, known: readonly string[]): boolean {
  if (/^[^([]*[ "'=:/](?![*?{])/.test(branch)) return true;
  const tool = /^(\w+)\([^()]*\)$/.exec(branch)?.[1];
  const test = tool && known.includes(tool) && boundedTest(branch, false);
  return !!test && !known.some((name) => test(name));
}

export function findMatcherFlaw(event: string, matcher: unknown): MatcherFlaw | undefined {
  const known = NAMES.get(event);
  if (!known || typeof matcher !== 'string' || matcher === '*' || matcher.length > LONGEST_MATCHER) return undefined;
  if (NAME_LIST.test(matcher)) return flawOfList(matcher, known);
  // A valid expression would not mend `Edit(src/**)`.
  if (!compileRegExp(matcher)) return { kind: /^\w+\(.*\)$/.test(matcher) ? 'not-a-name' : 'invalid-expression' };
  const branches = matcher.split(/\|(?![^(]*\))/);
  return branches.every((branch) => needsMoreThanName(branch, known)) ? { kind: 'not-a-name' } : undefined;
}
