import { Refusal } from '../../base/refusal';

/** A file in git's index or in a commit. Here and below, names start at the checkout and have forward slashes. */
export interface GitEntry {
  readonly name: string;
  readonly kind: 'file' | 'link' | 'submodule';
  readonly object: string;
}

export interface IndexEntry extends GitEntry {
  /** Git does not look for it on disk, as in a sparse checkout. */
  readonly skipped: boolean;
}

export interface GitSettings {
  /** `core.excludesFile`, absolute or from the checkout. */
  readonly excludesFile?: string;
  /** The configuration files that git read. */
  readonly files: readonly string[];
}

/** Git could not answer. The message is its cause. */
export class GitFailure extends Refusal {}

/** The engine's only way to git. An engine without one never runs git. Any method may throw a `GitFailure`. */
export interface Git {
  index(checkout: string): Promise<readonly IndexEntry[]>;
  settings(checkout: string): Promise<GitSettings>;
}

/** For `catch`: lets a failure of git through as a value, and nothing else. */
export function asFailure(error: unknown): GitFailure {
  if (error instanceof GitFailure) return error;
  throw error;
}
