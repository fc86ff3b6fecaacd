// A tool that keeps memory for Claude Code: plain data, already put into words, and free of credentials.
import type { Place } from './stack';

/** One way in which an add-on reaches Claude Code. */
export interface Wiring {
  readonly via: 'plugin' | 'MCP server' | 'hook';
  /** The plugin's id, the server's name or the hook's event. */
  readonly name: string;
  readonly sentence: string;
  /** Why it does not run, in two or three words. */
  readonly off?: string;
  /** Absent for `.claude.json`, which holds credentials. */
  readonly place?: Place;
}

export interface CollectionRef {
  readonly addOn: string;
  readonly collection: string;
}

export interface ItemRef extends CollectionRef {
  readonly id: string;
}

/** What a hook added once. Its text is private, and is asked for by `conversation` and `part`. */
export interface Injected {
  readonly conversation: string;
  readonly part: string;
  readonly event: string;
  readonly tokens: number;
}

export interface AddOn {
  readonly id: string;
  readonly name: string;
  readonly isOn: boolean;
  readonly wirings: readonly Wiring[];
  /** Where its memory lives. */
  readonly home: { readonly short: string; readonly sentence: string };
  /** What it is made to inject. Absent if Claude has to ask it. */
  readonly injects?: string;
  /** What its hooks added to the last conversation in which they added anything. */
  readonly injected: readonly Injected[];
  /** What can be browsed. */
  readonly collections: readonly { readonly id: string; readonly title: string }[];
}

/** An observation, a summary, an entity, a note or a block. */
export interface Item {
  readonly id: string;
  readonly title: string;
  /** Its type or date. */
  readonly detail: string;
  readonly text: string;
  readonly path: string;
  /** `file`: the text is that of the file. A number: it was made from that line. Absent if the file is not for people. */
  readonly source?: 'file' | number;
  /** Short statements, to show as rows of their own. */
  readonly facts?: readonly string[];
}

export interface Page {
  readonly items: readonly Item[];
  readonly total: number;
  /** Why it cannot be read. */
  readonly problem?: { readonly short: string; readonly sentence: string };
}
