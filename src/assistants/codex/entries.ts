import type { Cut, ScopedPath } from '../../model/stack';
import type { FileText } from '../../workspace/file-system';
import type { Barrier } from './access';
import type { Setting } from './layers';
import type { ReadFault } from './reading';

export interface Source extends ScopedPath {
  readonly kind: 'instructions' | 'index' | 'prompt' | 'setting';
  /** Absent if it was not read. */
  readonly file?: FileText;
}

export type Reason =
  | { readonly kind: 'user-file' | 'on-the-way' | 'fallback-name' | 'memory-summary' }
  | { readonly kind: 'developer-instructions' | 'base-instructions'; readonly by: Setting };

export type Cause =
  | { readonly kind: ReadFault | 'blank' | 'over-budget' | 'after-undetermined' | 'not-utf-8' | 'linked-summary' }
  | { readonly kind: 'below-launch' | 'off-the-way' | 'above-root' | 'config-untrusted' | 'for-claude' }
  | Barrier
  | { readonly kind: 'hidden' | 'blocked'; readonly other: Source }
  | { readonly kind: 'untrusted'; readonly by: Setting }
  | { readonly kind: 'memories-off'; readonly by?: Setting };

export interface Sent extends Source {
  readonly reason: Reason;
  readonly text: string;
  /** The line of the file, from 1, on which each line of `text` starts. */
  readonly lineOrigins: () => number[];
  readonly cut?: Cut;
  /** Of Codex's own text that comes only with this one. */
  readonly wrapperTokens?: number;
  readonly cause?: never;
}

export interface Unsent extends Source {
  readonly cause: Cause;
}

/** What Codex does with one source. */
export type CodexEntry = Sent | Unsent;

export const isSent = (outcome: CodexEntry): outcome is Sent => !outcome.cause;
