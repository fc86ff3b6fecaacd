// What has changed for an assistant since a git revision: plain data.
import type { Place } from './stack';
import type { Words } from './words';

export interface Change {
  readonly path: string;
  readonly change: 'gained' | 'lost' | 'edited';
  /** After minus before. */
  readonly tokens: number;
}

export type CountedChange = Change & { files: number };

export interface FolderChanges {
  /** Relative to the launch folder. Subfolders with the same changes are counted in. */
  readonly folder: string;
  readonly changes: CountedChange[];
}

/** Some files of the project, and the few folders that hold them all. `./` is the launch folder. */
export interface Spread {
  readonly files: number;
  readonly folders: readonly string[];
}

/** When the text of a file reaches the assistant. */
export type Arrival =
  | { readonly when: 'launch' }
  | ({ readonly when: 'read' } & Spread)
  /** Only with a launch further down. */
  | { readonly when: 'launch-in'; readonly folder: string }
  /** The body of a skill, command or subagent. */
  | { readonly when: 'use'; readonly name: string }
  /** A page that the assistant may open, since another text names it. */
  | { readonly when: 'demand'; readonly namedIn: string };

export interface PlacedText extends Place {
  readonly text: string;
}

export interface ReachingText extends PlacedText {
  readonly loads: Arrival;
  /** Teammates do not get its file. */
  readonly private?: true;
}

/** A lost passage has its place at the revision, and any other its present place. */
export interface TextChanges {
  readonly lost: readonly ReachingText[];
  readonly moved: readonly (ReachingText & { readonly from: Place })[];
  readonly added: readonly ReachingText[];
  readonly edited: readonly (ReachingText & { readonly from: PlacedText })[];
}

export interface RevisionDiff {
  readonly launch: { readonly tokensBefore: number; readonly tokensAfter: number; readonly changes: readonly Change[] };
  readonly folders: readonly FolderChanges[];
  /** The changes of `folders`, each once. */
  readonly instructions: readonly (Change & Spread)[];
  readonly text: TextChanges;
  readonly complete: boolean;
}

export interface Losses {
  readonly assistant: string;
  readonly name: string;
  readonly lost: readonly ReachingText[];
}

export interface DiffAnswer extends RevisionDiff {
  readonly assistantName: string;
  readonly words: Words;
  /** Only those that lose text. */
  readonly otherAssistants: readonly Losses[];
  /** Unchanged files outside a sparse checkout, which a partial clone has not fetched. They count as empty. */
  readonly unfetched: readonly string[];
  /** For each path in the answer. */
  readonly shownPaths: Readonly<Record<string, string>>;
}
