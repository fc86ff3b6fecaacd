import { countMatches } from '../../base/allowance';
import { sum } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { TextTest } from './automaton';
import { expressionOf, isPatternLine } from './gitignore-line';
import { endingOf, hasEnding, holdsInOrder, LiteralIndex, literalsOf } from './literals';
import type { Match, Matcher } from './matcher';
import { sharedTest } from './shared-tests';

export interface Line<Owner> {
  readonly text: string;
  readonly owner: Owner;
}

export interface Rule<Owner> extends Line<Owner> {
  readonly negative: boolean;
  readonly literals: readonly string[];
  readonly ending: string;
  readonly position: number;
  /** Made on first use. */
  test: TextTest | 'undetermined' | undefined;
}

/** The last line that matched, if any. If it starts with `!`, the path does not match the list. */
export type Verdict<Owner> = Rule<Owner> | undefined | 'undetermined';

const WILDCARD = /\*+|[?[\\]/g;
const FEW_RULES = 16;

export const isMatch = <Owner>(verdict: Verdict<Owner>): verdict is Rule<Owner> =>
  typeof verdict === 'object' && !verdict.negative;

function isPastLimits(lines: readonly Line<unknown>[]): boolean {
  if (lines.length > LIMITS.linesPerList) return true;
  if (sum(lines, ({ text }) => text.length) <= LIMITS.wildcardsPerList) return false;
  let wildcardsLeft: number = LIMITS.wildcardsPerList;
  for (const { text } of lines) wildcardsLeft -= countMatches(text, WILDCARD, wildcardsLeft);
  return wildcardsLeft < 0;
}

function ruleOf<Owner>({ text, owner }: Line<Owner>, position: number): Rule<Owner> {
  const literals = literalsOf(text.slice(0, LIMITS.patternLength));
  // A line that is too long has to be met, to be reported.
  const ending = text.length > LIMITS.patternLength ? '' : endingOf(text, literals);
  return { text, owner, negative: text.startsWith('!'), literals, ending, position, test: undefined };
}

/** `packages/p1` gives `packages/p1/`, which rules out `p10` and `p100`. */
const delimitedLiterals = ({ literals, ending }: Rule<unknown>): readonly string[] =>
  ending && !ending.endsWith('/') ? literals.with(-1, `${ending}/`) : literals;

/** A list of gitignore lines, matched in bounded time. By default they are read as the `ignore` package reads them. */
export class GitignoreList<Owner> implements Matcher {
  /** If so, every verdict is `undetermined`. */
  readonly isPastLimits: boolean;
  /** Last line first, since the last match wins. */
  readonly rules: readonly Rule<Owner>[];
  private index?: LiteralIndex<Rule<Owner>>;

  constructor(
    lines: readonly Line<Owner>[],
    private readonly ignoreCase = true,
    private readonly translate = expressionOf,
  ) {
    const patterns = lines.filter(({ text }) => isPatternLine(text));
    this.isPastLimits = isPastLimits(patterns);
    this.rules = this.isPastLimits ? [] : patterns.map(ruleOf).reverse();
  }

  get literals(): Matcher['literals'] {
    return this.isPastLimits ? [[]] : this.rules.filter(({ negative }) => !negative).map(delimitedLiterals);
  }

  inFolder(folder: string): (file: string) => Match {
    const ofFolder = this.decideFolder(folder);
    return (file) => {
      const verdict = ofFolder ?? this.decideEntry(file);
      return verdict === 'undetermined' ? verdict : isMatch(verdict);
    };
  }

  /** Looks at `path` alone, not at the folders above it. A folder's path ends in a slash. */
  decideEntry(path: string, lowerCase = path.toLowerCase()): Verdict<Owner> {
    if (this.isPastLimits) return 'undetermined';
    for (const rule of this.rulesToTry(lowerCase)) {
      const match = this.matchOf(rule, path, lowerCase);
      if (match) return match === true ? rule : match;
    }
    return undefined;
  }

  /** Whether one of its lines names `path`, with or without a `!`. */
  matchOf(rule: Rule<Owner>, path: string, lowerCase: string): Match {
    if (!hasEnding(lowerCase, rule.ending) || !holdsInOrder(lowerCase, rule.literals)) return false;
    rule.test ??= this.compile(rule.text) ?? 'undetermined';
    return rule.test === 'undetermined' ? rule.test : rule.test(path);
  }

  /** The verdict that all files in `folder` share, because it or a folder above it matches. `folder` ends in a slash, or is empty. */
  decideFolder(folder: string): Verdict<Owner> {
    for (let end = folder.indexOf('/'); end >= 0; end = folder.indexOf('/', end + 1)) {
      const verdict = this.decideEntry(folder.slice(0, end + 1));
      if (verdict === 'undetermined' || isMatch(verdict)) return verdict;
    }
    return undefined;
  }

  /** `file` is relative, with forward slashes. */
  decide(file: string): Verdict<Owner> {
    if (!this.isPastLimits && !this.couldMatch(file.toLowerCase())) return undefined;
    return this.decideFolder(file.slice(0, file.lastIndexOf('/') + 1)) ?? this.decideEntry(file);
  }

  private couldMatch(lowerCase: string): boolean {
    return this.rulesToTry(lowerCase).some(({ literals }) => holdsInOrder(lowerCase, literals));
  }

  private rulesToTry(lowerCase: string): readonly Rule<Owner>[] {
    if (this.rules.length <= FEW_RULES) return this.rules;
    this.index ??= new LiteralIndex(this.rules);
    return this.index.candidates(lowerCase).sort((a, b) => b.position - a.position);
  }

  private compile(line: string): TextTest | undefined {
    return line.length > LIMITS.patternLength ? undefined : sharedTest(this.translate(line), this.ignoreCase);
  }
}

export const gitignoreMatcher = (lines: readonly string[]): Matcher =>
  new GitignoreList(lines.map((text) => ({ text, owner: undefined })));
