// What an assistant knows when it works on a file: plain data, already put into words.
import { sum } from '../base/collections';
import { lineAt } from '../base/text';

export type Scope = 'managed' | 'user' | 'project' | 'local' | 'auto-memory' | 'agent-memory';

export type When = 'launch' | 'read';

export type ListedKind = 'skill' | 'command' | 'agent' | 'output-style';

/** `prompt`: text that a setting puts in the prompt, apart from the instruction files. */
export type EntryKind = 'instructions' | 'rule' | 'import' | 'index' | 'setting' | 'prompt' | ListedKind;

/** A file or folder, and whose it is. */
export interface ScopedPath {
  readonly path: string;
  readonly scope: Scope;
}

export interface Place {
  readonly path: string;
  /** From 1. */
  readonly line: number;
}

/** What lies past the point where an assistant cuts a file. */
export interface Cut {
  /** Where the lost text starts in the source. */
  readonly offset: number;
  readonly lines: number;
  readonly characters: number;
}

export type Viewpoint = { readonly kind: 'main' | 'compacted' } | { readonly kind: 'agent'; readonly name: string };

/** The reason why something loads, or the cause why it does not, in words. */
export interface Phrases {
  /** Two or three words, about 18 characters, for a row of the sidebar. No backticks. */
  readonly short: string;
  /** Patterns in it stand in backticks. */
  readonly sentence: string;
  /** The line that decides: the pattern, the import, the cut or the setting. Absent if there is none to open. */
  readonly place?: Place;
}

export interface Explanation extends Phrases {
  readonly code: string;
}

export type EntryAction = 'exclude' | 'include' | 'extract' | 'recover';

export interface Entry {
  /** As the assistant names it. */
  readonly path: string;
  /** Short, and still tells it from its neighbours. */
  readonly name: string;
  readonly scope: Scope;
  readonly kind: EntryKind;
  readonly why: Explanation;
  readonly importedBy?: string;
  /** For an entry that stands for a whole folder, such as a plugin. */
  readonly folder?: string;
  /** Whether `path` is a file that can be opened. */
  readonly isFile: boolean;
  readonly unsaved?: boolean;
  readonly actions?: readonly EntryAction[];
  /** A limit of ours keeps us from knowing whether it loads. */
  readonly isUndetermined?: boolean;
}

/** Text that reaches the model. */
export interface Loaded extends Entry {
  readonly when: When;
  readonly text: string;
  readonly tokens: number;
  readonly cut?: Cut;
  /** For each line of `text`, its line in the file, from 1. Only when asked for. */
  readonly lineOrigins?: readonly number[];
}

/** A skill, command, subagent or output style: `text` and `tokens` are those of its line. */
export interface Listed extends Loaded {
  /** `instructions`: a file that the assistant is only told about, and may open. */
  readonly kind: ListedKind | 'instructions';
  /** What it adds once it is used. For instructions, only for an editor. */
  readonly bodyTokens?: number;
}

export interface Skipped extends Entry {
  /** Only for an editor, and absent if it was not read. */
  readonly tokens?: number;
  /** Whether this is likely not what its author meant. */
  readonly isMistake: boolean;
  /** It would load for this file, had the assistant been started further down. */
  readonly isBelowLaunch?: boolean;
  /** The code of a finding whose fixes can be offered right here. */
  readonly finding?: string;
}

/** A configured hook that can add context. It is never run. */
export interface Hook {
  readonly event: string;
  /** Where it comes from, in words. Never its command line, which may hold a key. */
  readonly origin: string;
  readonly place: Place;
}

export interface Stack {
  /** The id of the assistant. */
  readonly assistant: string;
  readonly launchFolder: string;
  readonly file?: string;
  readonly fileIsOutside: boolean;
  readonly viewpoint: Viewpoint;
  readonly autoMemoryDir?: string;
  /** Why the assistant does not start at all, if it does not. */
  readonly failsToStart?: Explanation;
  readonly loaded: readonly Loaded[];
  readonly listed: readonly Listed[];
  /** It may have skills and subagents that we do not follow, so `listed` says nothing about them. */
  readonly skillsAreUnknown?: boolean;
  readonly hooks: readonly Hook[];
  readonly notLoaded: readonly Skipped[];
  readonly undetermined: readonly Skipped[];
}

/** The first line, for a file that was not read. */
export const placeAt = (path: string, file?: { readonly source: string }, offset = 0): Place => ({
  path,
  line: file && offset ? lineAt(file, offset) : 1,
});

export const splitSkipped = (skipped: readonly Skipped[]): Pick<Stack, 'notLoaded' | 'undetermined'> => ({
  notLoaded: skipped.filter(({ isUndetermined }) => !isUndetermined),
  undetermined: skipped.filter(({ isUndetermined }) => isUndetermined),
});

export const totalTokens = (entries: readonly { readonly tokens: number }[]): number =>
  sum(entries, (entry) => entry.tokens);

export const arrivingAt = <Item extends { readonly when: When }>(entries: readonly Item[], when: When): Item[] =>
  entries.filter((entry) => entry.when === when);

/** All that the assistant gets. To be told of an instruction file is not to get it. */
export const receivedIn = ({ loaded, listed }: Stack): Loaded[] => [
  ...loaded,
  ...listed.filter(({ kind }) => kind !== 'instructions'),
];

/** All that costs tokens. */
export const contextOf = ({ loaded, listed }: Stack): Loaded[] => [...loaded, ...listed];
