import ignore from 'ignore';
import { withinTimeLimit } from '../../base/time-limit';
import { couldStall, countWildcards, holdsInOrder, literalsOf } from './backtracking';

export interface Line<Owner> {
  readonly text: string;
  readonly owner: Owner;
}

export interface Rule<Owner> extends Line<Owner> {
  readonly negative: boolean;
  readonly literals: readonly string[];
  regex?: RegExp;
}

/** The line that decided, if any did. A negative line means "taken back". */
export type Verdict<Owner> = Rule<Owner> | undefined | 'undetermined';

interface Compiled {
  readonly _rules: { readonly _rules: readonly { readonly regex: RegExp }[] };
}

const QUICK_TO_COMPILE = 300;
const NEVER = /(?!)/;

export const isMatch = <Owner>(verdict: Verdict<Owner>): verdict is Rule<Owner> =>
  typeof verdict === 'object' && !verdict.negative;

function compile(line: string, ignoreCase: boolean): RegExp {
  try {
    // A run of `**/` backtracks, and means the same as one; but at the start, two of them need a folder.
    const list = ignore({ ignoreCase }).add([line.replace(/(?<!^!?)\/(?:\*\*\/){2,}/g, '/**/')]);
    return (list as unknown as Compiled)._rules._rules[0]?.regex ?? NEVER;
  } catch {
    // An invalid pattern matches nothing, and the others go on working.
    return NEVER;
  }
}

/**
 * A gitignore list with the quirks of `ignore` 7.0.5, which agrees with every recording.
 * We take its compiled expressions and not its `ignores()`, which keeps every path it was ever asked about.
 */
export class GitignoreList<Owner> {
  /** Last line first, since the last match wins. */
  private readonly rules: readonly Rule<Owner>[];
  private readonly wildcards: number;
  private readonly hasLongLine: boolean;
  private ranOutOfTime = false;

  constructor(
    lines: readonly Line<Owner>[],
    private readonly ignoreCase = true,
  ) {
    this.rules = lines
      .map(({ text, owner }) => ({
        text,
        owner,
        negative: text.startsWith('!'),
        literals: literalsOf(text.replace(/^!/, '')),
        regex: undefined,
      }))
      .reverse();
    this.wildcards = lines.reduce((most, { text }) => Math.max(most, countWildcards(text)), 0);
    this.hasLongLine = lines.some(({ text }) => text.length > QUICK_TO_COMPILE);
  }

  /** Looks at `path` alone, not at the folders above it. A folder's path ends in a slash. */
  decideEntry(path: string, lowerCase = path.toLowerCase()): Verdict<Owner> {
    let possible: Rule<Owner>[] | undefined;
    for (const rule of this.rules) if (holdsInOrder(lowerCase, rule.literals)) (possible ??= []).push(rule);
    if (!possible) return undefined;
    const decide = (): Verdict<Owner> =>
      possible.find((rule) => (rule.regex ??= compile(rule.text, this.ignoreCase)).test(path));
    if (!this.hasLongLine && !couldStall(path, this.wildcards, possible.length)) return decide();
    const outcome = this.ranOutOfTime ? undefined : withinTimeLimit(() => ({ verdict: decide() }));
    this.ranOutOfTime = !outcome;
    return outcome ? outcome.verdict : 'undetermined';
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
