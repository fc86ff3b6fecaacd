import { Refusal } from '../../base/refusal';

/** A file in git's index or in a commit. Here and below, names start at the checkout and have forward slashes. */
export interface GitEntry {
  readonly name: string;
  readonly kind: 'file' | 'link' | 'submodule';
  readonly object: string;
  readonly isExecutable?: true;
}

export interface IndexEntry extends GitEntry {
  /** Git does not look for it on disk, as in a sparse checkout. */
  readonly skipped: boolean;
}

export interface GitSettings {
  /** `core.excludesFile`, absolute or from the checkout. */
  readonly excludesFile?: string;
  /** `core.ignoreCase`, which git sets by itself on macOS and Windows. */
  readonly ignoreCase?: boolean;
  /** `core.fileMode`: whether the disk's execute bits can be trusted. */
  readonly fileMode?: boolean;
  /** The configuration files that git read. */
  readonly files: readonly string[];
}

/** One commit's files. It holds processes open until it is closed. */
export interface Snapshot {
  readonly entries: readonly GitEntry[];
  /** What lies ignored in the checkout now. A folder stands for all that is in it. */
  readonly ignored: readonly string[];
  /** Objects of the commit or the index that a partial clone has not fetched. */
  readonly unfetched: ReadonlySet<string>;
  /** From the name in the commit to the name in the index. */
  renames(): Promise<Renames>;
  size(object: string): Promise<number>;
  read(object: string): Promise<Uint8Array>;
  close(): void;
}

export type Renames = ReadonlyMap<string, string>;

/** What became of a file or folder that git once tracked. */
export interface Removal {
  readonly renamedTo?: string;
  /** A folder whose files left a few at a time. Git keeps no empty folder, so it may still be in use. */
  readonly ranEmpty?: boolean;
  /** The last commit that had it. None if the removal is only staged. */
  readonly lastCommit?: string;
}

/** Some text of the file `name`, and the commit to look for it in. */
export interface Phrase {
  readonly commit: string;
  readonly name: string;
  readonly text: string;
}

/** Git could not answer. The message is its cause. */
export class GitFailure extends Refusal {}

/** The history of HEAD. What one question reads serves the next, so it is good only until HEAD or the index changes. */
export interface History {
  /** Every file that was removed or renamed, staged or in the history of HEAD. */
  removedFiles(): Promise<readonly string[]>;
  /** The latest removal, staged or in the history of HEAD, of each of `names` that has one. */
  removals(names: readonly string[]): Promise<ReadonlyMap<string, Removal>>;
  /** The texts that a file has had in the history of HEAD, the newest first. */
  versions(name: string): Promise<readonly string[]>;
  /** Those of `phrases` that their file has in HEAD, and did not have in their commit. */
  added(phrases: readonly Phrase[]): Promise<ReadonlySet<Phrase>>;
}

/** The engine's only way to git. An engine without one never runs git. Any method may throw a `GitFailure`. */
export interface Git {
  index(checkout: string): Promise<readonly IndexEntry[]>;
  settings(checkout: string): Promise<GitSettings>;
  history(checkout: string): Promise<History>;
  /** `main...` means the merge base of `main` and HEAD. */
  snapshot(checkout: string, revision: string): Promise<Snapshot>;
}

/** For `catch`: lets a failure of git through as a value, and nothing else. */
export function asFailure(error: unknown): GitFailure {
  if (error instanceof GitFailure) return error;
  throw error;
}
