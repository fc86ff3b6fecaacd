import type { ScopedPath } from '../../../model/stack';
import type { FileText } from '../../../workspace/file-system';
import type { Barrier } from '../access';
import type { Setting } from '../layers';
import type { ReadFault } from '../reading';

/** A mistake for which Codex drops a skill or a subagent. */
export interface Flaw {
  readonly kind: 'invalid-definition';
  /** Completes "Codex drops this skill: ". */
  readonly problem: string;
  readonly offset?: number;
}

export type DefinitionCause =
  | Flaw
  | Barrier
  | { readonly kind: ReadFault | 'on-request' | 'other-product' | 'config-untrusted' | 'list-full' }
  | { readonly kind: 'turned-off'; readonly by: Setting }
  | { readonly kind: 'same-name'; readonly winner: string };

/** A skill or a subagent, and what Codex does with it. */
export interface Definition extends ScopedPath {
  readonly kind: 'skill' | 'agent';
  readonly name: string;
  /** Absent if it was not read, or is a configuration file. */
  readonly file?: Pick<FileText, 'source'>;
  /** For a subagent that a configuration file declares. */
  readonly declaredBy?: Setting;
  /** What Codex is told of it at launch. */
  readonly line?: string;
  /** What it adds once it is used. */
  readonly body?: string;
  /** Absent if it is listed. */
  readonly cause?: DefinitionCause;
}

export const flaw = (problem: string, offset?: number): Flaw => ({ kind: 'invalid-definition', problem, offset });
