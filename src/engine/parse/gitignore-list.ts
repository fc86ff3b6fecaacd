import ignore from 'ignore';
import { withinTimeLimit } from '../model/time-limit';
import { cannotMatch, couldStall, countWildcards } from './backtracking';

export interface Line<Owner> {
  readonly text: string;
  readonly owner: Owner;
}

export interface Rule<Owner> extends Line<Owner> {
  readonly negative: boolean;
  readonly regex: RegExp;
}

/** The line that decided, if any did. A negative line means "taken back". */
export type Verdict<Owner> = Rule<Owner> | undefined | 'undetermined';

interface Compiled {
  readonly _rules: { readonly _rules: readonly { readonly negative: boolean; readonly regex: RegExp }[] };
}

const QUICK_TO_COMPILE = 300;

export const isMatch = <Owner>(verdict: Verdict<Owner>): verdict is Rule<Owner> => typeof verdict === 'object' && !verdict.negative;

function compile<Owner>(line: Line<Owner>, ignoreCase: boolean): Rule<Owner>[] {
  try {
    const text = line.text.replace(/\/(?:\*\*\/){2,}/g, '/**/');
    const { _rules } = (ignore({ ignoreCase }).add([text]) as unknown as Compiled)._rules;
    return _rules.map(({ negative, regex }) => ({ ...line, negative, regex }));
  } catch {
    // An invalid pattern matches nothing, and the others go on working.
    return [];
  }
}

/**
 * A gitignore list with the quirks of `ignore` 7.0.5, which agrees with every recording.
 * We take its compiled expressions and not its `ignores()`, which keeps every path it was ever asked about.
 */
export class GitignoreList<Owner> {
  /** Last line first, since the last match wins. Undefined once matching has run out of time. */
  private rules: readonly Rule<Owner>[] | undefined;
  private readonly wildcards: number;

  constructor(lines: readonly Line<Owner>[], ignoreCase = true) {
    const compileAll = (): Rule<Owner>[] => lines.flatMap((line) => compile(line, ignoreCase)).reverse();
    this.rules = lines.every(({ text }) => text.length < QUICK_TO_COMPILE) ? compileAll() : withinTimeLimit(compileAll);
    this.wildcards = lines.reduce((most, { text }) => Math.max(most, countWildcards(text)), 0);
  }

  /** Looks at `path` alone, not at the folders above it. A folder's path ends in a slash. */
  decideEntry(path: string): Verdict<Owner> {
    const { rules } = this;
    if (!rules) return 'undetermined';
    if (!couldStall(path, this.wildcards, rules.length)) {
      for (const rule of rules) if (rule.regex.test(path)) return rule;
      return undefined;
    }
    const possible = rules.filter(({ text, negative }) => !cannotMatch(negative ? text.slice(1) : text, path));
    if (!possible.length) return undefined;
    const outcome = withinTimeLimit(() => ({ rule: possible.find(({ regex }) => regex.test(path)) }));
    if (!outcome) this.rules = undefined;
    return outcome ? outcome.rule : 'undetermined';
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
    return this.decideFolder(file.slice(0, file.lastIndexOf('/') + 1)) ?? this.decideEntry(file);
  }
}
