import type { Span, TextEdit } from '../../base/text';
import type { MemoryDocument, Mention, WrittenPattern } from '../../formats/memory-document';
import type { Cut, Place, When } from '../../model/stack';
import type { FileFault } from '../../workspace/file-system';
import type { InstructionSource } from '../inventory';
import type { Limit } from './words/limits';

/** A value in a settings file. */
export interface SettingPlace extends Place {
  readonly span: Span;
}

export interface Import {
  readonly by: Source;
  readonly document: MemoryDocument;
  readonly mention: Mention;
}

/** A file that Claude Code considers, and how it comes to it. */
export interface Source extends InstructionSource {
  readonly kind: 'claude-md' | 'rule' | 'agents-md' | 'import' | 'index' | 'setting';
  /** A rule, or a file imported from one: `paths:` counts only in these. */
  readonly viaRules?: boolean;
  readonly import?: Import;
}

export type ImportMistake =
  | 'space'
  | 'quotes'
  | 'punctuation'
  | 'first-character'
  | 'backslash'
  | 'base-folder'
  | 'variable'
  | 'wildcard'
  | 'keyword'
  | 'letter-case';

/** The variable or setting that switches something on or off. */
export interface Switch {
  readonly name: string;
  readonly place?: Place;
}

/** Notes in another folder that was probably meant, while the auto-memory folder is empty. */
export interface LostNotes {
  readonly kind: 'lost-notes';
  /**
   * `default`: the folder used without `autoMemoryDirectory`. `own-path`: one named after the worktree or package.
   * `spelling`: one whose name is spelt differently.
   */
  readonly origin: 'default' | 'own-path' | 'spelling';
  readonly hasIndex: boolean;
}

export type Cause =
  | { readonly kind: FileFault | 'blank' | 'file-type' | 'too-deep' | 'outside-on-read' | 'stray-index' }
  | { readonly kind: 'being-read' | 'file-outside' | 'added-folder' | 'main-checkout' | 'worktree-folder' }
  | { readonly kind: 'compacted' | 'drive-spelling' | 'linked-index' }
  /** With `spellings`, the project is approved under a name that differs in letter case. */
  | { readonly kind: 'needs-approval'; readonly spellings?: { readonly approved: string; readonly launched: string } }
  | { readonly kind: 'reads-blocked' | 'access-only'; readonly place: SettingPlace }
  | LostNotes
  | { readonly kind: 'settings-above'; readonly lostKeys: readonly string[] }
  | { readonly kind: 'agent-memory-above'; readonly usedFolder: string }
  | { readonly kind: 'no-match' | 'awaits-read'; readonly patterns: readonly WrittenPattern[] }
  | { readonly kind: 'taken-back'; readonly pattern: WrittenPattern }
  | { readonly kind: 'excluded' | 'denied' | 'read-denied'; readonly pattern: string; readonly place: Place }
  | { readonly kind: 'switched-off'; readonly by: Switch }
  | { readonly kind: 'displaced' | 'duplicate'; readonly by: string }
  | { readonly kind: 'wrong-name' | 'wrong-place'; readonly rightPath: string }
  | { readonly kind: 'import-mistake'; readonly mistake: ImportMistake; readonly repair?: TextEdit }
  | { readonly kind: 'settings-rejected'; readonly problem: string; readonly line: number }
  | { readonly kind: 'agent-skips'; readonly agent: string }
  /** With `importer`: that file is past the limit, so we cannot tell whether it imports this one. */
  | { readonly kind: 'undetermined'; readonly limit: Limit; readonly importer?: string };

export type Reason =
  | { readonly kind: 'always' | 'nested' | 'imported' | 'index' | 'made-up-index' }
  | { readonly kind: 'setting'; readonly place: Place }
  | { readonly kind: 'matches'; readonly pattern: WrittenPattern };

export interface SourceFile {
  readonly source: Source;
  /** Absent if it was not read, or no file holds the text. */
  readonly document?: MemoryDocument;
}

export interface LoadedFile extends SourceFile {
  readonly when: When;
  readonly reason: Reason;
  /** What Claude gets. */
  readonly text: string;
  readonly tokens: number;
  readonly cut?: Cut;
}

export interface Skipped extends SourceFile {
  readonly cause: Cause;
}

/** The file at the top of a chain of imports. */
export const rootOf = (source: Source): Source => (source.import ? rootOf(source.import.by) : source);

/** `cause`, or `undetermined` if a loading file was too large to search for imports: it might import this file. */
export function unlessImported(cause: Cause, loading: readonly SourceFile[]): Cause {
  const importer = loading.find(({ document }) => document?.markdownUndetermined)?.source.path;
  return importer ? { kind: 'undetermined', limit: 'markdown', importer } : cause;
}

/** A rule with `paths:` that a file other than a rule imports, and that so loads whenever that file does. */
export const isUnscopedByImport = ({ source, document }: SourceFile): boolean =>
  !!source.import &&
  !source.viaRules &&
  !!document?.patterns.length &&
  /[\\/]\.claude[\\/]rules[\\/]/.test(source.path);

/** Whether it is an AGENTS.md, or comes with one. */
export const isOfAgentsMd = ({ source }: SourceFile): boolean => rootOf(source).kind === 'agents-md';
