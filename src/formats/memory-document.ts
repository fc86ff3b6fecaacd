import type { Span } from '../base/text';

export interface YamlString {
  readonly value: string;
  /** With its quotes. */
  readonly span: Span;
}

export interface YamlKey {
  readonly name: string;
  readonly span: Span;
  /** Every string in the value, through nested lists. */
  readonly strings: readonly YamlString[];
  /** A scalar, a list of scalars, or an empty object for anything deeper. */
  readonly value?: unknown;
}

export interface YamlBlock {
  readonly status: 'valid' | 'invalid' | 'undetermined';
  readonly keys: readonly YamlKey[];
  /** Unquoted `!pattern` values, which YAML takes for tags and drops. */
  readonly tags: readonly Span[];
  readonly error?: Span;
}

export interface FrontMatter extends YamlBlock {
  /** The text between the delimiters. */
  readonly span: Span;
}

/** One pattern of `paths:`, as its author wrote it. */
export interface WrittenPattern {
  readonly text: string;
  readonly span: Span;
  /** The YAML string that holds it, which may hold others too, and where in its value it starts. */
  readonly yamlString: YamlString;
  readonly offsetInString: number;
  /** The lines that are matched, with braces expanded: `*.{ts,js}` gives `*.ts` and `*.js`. */
  readonly lines: readonly string[];
  readonly overBudget: boolean;
}

/** An `@word` that may be an import. */
export interface Mention {
  /** From the `@` to the end of the word. */
  readonly span: Span;
  /** The path that it would import. */
  readonly path: string;
  /** Why it is no import at all. */
  readonly flaw?: 'first-character' | 'glued-before';
}

export interface MemoryDocument {
  readonly source: string;
  readonly unsaved: boolean;
  /** `legacy` is a text encoding other than UTF-8 and UTF-16, such as Windows-1252. */
  readonly encoding: 'utf-8' | 'utf-16' | 'legacy' | 'binary';
  /** The file holds credentials: `source` and `text` are a notice. */
  readonly isWithheld?: true;
  readonly withheldTokens?: number;
  readonly frontMatter?: FrontMatter;
  /** Empty unless the file is scoped. */
  readonly patterns: readonly WrittenPattern[];
  readonly bodyStart: number;
  /** The HTML comments that the model never gets. */
  readonly removed: readonly Span[];
  readonly text: string;
  readonly mentions: readonly Mention[];
  readonly markdownUndetermined: boolean;
}
