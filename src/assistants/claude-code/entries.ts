import type { Limit } from '../../base/limits';
import type { Span, TextEdit } from '../../base/text';
import type { MemoryDocument, Mention, WrittenPattern } from '../../formats/memory-document';
import type { Cut, Place, Scope, Viewpoint } from '../../model/stack';
import type { FileFault } from '../../workspace/file-system';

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
export interface Source {
  /** As Claude Code names it. */
  readonly path: string;
  readonly scope: Scope;
  readonly kind: 'claude-md' | 'rule' | 'agents-md' | 'import' | 'index' | 'setting';
  /** The folder that it speaks for, and that its patterns are relative to. */
  readonly folder: string;
  /** A rule, or a file imported from one: `paths:` counts only in these. */
  readonly viaRules?: boolean;
  /** Where a linked rule stands in its rules folder. */
  readonly linkPath?: string;
  readonly import?: Import;
}

export type ImportMistake = 'space' | 'quotes' | 'punctuation' | 'first-character' | 'backslash' | 'base-folder';

/** The variable or setting that switches something on or off. */
export interface Switch {
  readonly name: string;
  readonly place?: Place;
}

export type Cause =
  | { readonly kind: FileFault | 'blank' | 'file-type' | 'too-deep' | 'needs-approval' | 'outside-on-read' }
  | {
      readonly kind: 'being-read' | 'file-outside' | 'added-folder' | 'main-checkout' | 'worktree-folder' | 'compacted';
    }
  | { readonly kind: 'no-match' | 'awaits-read'; readonly patterns: readonly WrittenPattern[] }
  | { readonly kind: 'taken-back'; readonly pattern: WrittenPattern }
  | { readonly kind: 'excluded' | 'denied' | 'read-denied'; readonly pattern: string; readonly place: Place }
  | { readonly kind: 'switched-off'; readonly by: Switch }
  | { readonly kind: 'displaced' | 'duplicate'; readonly by: string }
  | { readonly kind: 'wrong-name'; readonly rightPath: string }
  | { readonly kind: 'import-mistake'; readonly mistake: ImportMistake; readonly repair: TextEdit }
  | { readonly kind: 'settings-rejected'; readonly problem: string; readonly line: number }
  | { readonly kind: 'agent-skips'; readonly agent: string }
  | { readonly kind: 'undetermined'; readonly limit: Limit };

export type Reason =
  | { readonly kind: 'always' | 'nested' | 'imported' | 'index' | 'made-up-index' }
  | { readonly kind: 'setting'; readonly place: Place }
  | { readonly kind: 'matches'; readonly pattern: WrittenPattern };

export interface Loaded {
  readonly source: Source;
  readonly when: 'launch' | 'read';
  readonly reason: Reason;
  /** What Claude gets. */
  readonly text: string;
  readonly tokens: number;
  /** Absent where no file holds the text. */
  readonly document?: MemoryDocument;
  readonly cut?: Cut;
}

export interface Skipped {
  readonly source: Source;
  readonly cause: Cause;
  readonly document?: MemoryDocument;
}

export interface ResolvedStack {
  readonly launchFolder: string;
  readonly file?: string;
  readonly fileIsOutside: boolean;
  readonly viewpoint: Viewpoint;
  readonly autoMemoryDir?: string;
  readonly loaded: readonly Loaded[];
  readonly notLoaded: readonly Skipped[];
  readonly undetermined: readonly Skipped[];
}

/** The file at the top of a chain of imports. */
export const rootOf = (source: Source): Source => (source.import ? rootOf(source.import.by) : source);
