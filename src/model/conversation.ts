// What a transcript says that a conversation was given. No text is part of it.

/** One memory file reaching a conversation. */
export interface Load {
  readonly path: string;
  readonly when: 'launch' | 'read';
  readonly time?: number;
  /** A hash of its text. */
  readonly digest: string;
  readonly globs?: readonly string[];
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

export interface Conversation {
  readonly id: string;
  readonly version?: string;
  readonly modified: number;
  /** Each file once, in load order, with the text that it last had. */
  readonly loads: readonly Load[];
  readonly injections: readonly Injection[];
  readonly listings: readonly SentListing[];
  readonly reads: readonly FileRead[];
  /** False if a part of the transcript was out of reach. */
  readonly isWhole: boolean;
  /** Why the lists may be incomplete. */
  readonly problem?: string;
}
