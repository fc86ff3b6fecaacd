export type Scope = 'managed' | 'user' | 'project' | 'local' | 'auto-memory' | 'agent-memory';

export interface Place {
  readonly path: string;
  /** From 1. */
  readonly line: number;
}

/** What lies past the point where Claude Code cuts a file. */
export interface Cut {
  /** Where the lost text starts in the source. */
  readonly offset: number;
  readonly lines: number;
  readonly characters: number;
}

export type Viewpoint = { readonly kind: 'main' | 'compacted' } | { readonly kind: 'agent'; readonly name: string };
