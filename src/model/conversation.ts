// What a transcript says that a conversation was given. No text is part of it.

/** One memory file reaching a conversation. */
export interface Load {
  readonly path: string;
  readonly when: 'launch' | 'read';
  readonly time?: number;
  /** A hash of its text. */
  readonly digest: string;
  readonly globs?: readonly string[];
  /** The file whose creation it came straight after. */
  readonly follows?: string;
}

/** A text that stays in the transcript until someone asks for it by its `id`. */
export interface SentText {
  readonly id: string;
  readonly tokens: number;
  readonly time?: number;
}

/** What one hook added once. */
export interface Injection extends SentText {
  readonly event: string;
  /** The start of the hook's command, where the transcript has it. It may hold a key: never show it. */
  readonly command?: string;
}

export type ListingKind = 'skills' | 'subagents' | 'output-style';

export interface SentListing extends SentText {
  readonly kind: ListingKind;
  readonly names: readonly string[];
}

/** A Markdown file that Claude opened. */
export interface FileRead {
  readonly path: string;
  readonly time?: number;
}

/** A file that Claude worked on other than with its Read tool. */
export interface FileTouch {
  readonly path: string;
  readonly how: 'shell' | 'create' | 'edit';
  readonly time?: number;
  /** How many of the conversation's `loads` it had by then. */
  readonly loadsBefore: number;
}

/** Claude worked on `file` without the instructions at `path`. */
export interface Miss {
  readonly path: string;
  readonly file: string;
  readonly cause: 'shell' | 'late' | 'agents-md';
  /** The name of the subagent that did. */
  readonly subagent?: string;
}

export interface HookProblem {
  readonly event: string;
  readonly problem: 'failed' | 'dropped' | 'cut';
}

export interface Conversation {
  readonly id: string;
  readonly version?: string;
  readonly started?: number;
  readonly modified: number;
  /** Its name, in the conversation of a subagent. */
  readonly subagent?: string;
  /** Each file once, in load order, with the text that it last had. */
  readonly loads: readonly Load[];
  readonly injections: readonly Injection[];
  readonly listings: readonly SentListing[];
  readonly reads: readonly FileRead[];
  readonly touches: readonly FileTouch[];
  /** Each once. */
  readonly hookProblems: readonly HookProblem[];
  /** False if a part of the transcript was out of reach. */
  readonly isWhole: boolean;
  /** Why the lists may be incomplete. */
  readonly problem?: string;
}

export interface WithSubagents extends Conversation {
  /** Oldest first. Each has a context of its own. */
  readonly subagents: readonly Conversation[];
}
