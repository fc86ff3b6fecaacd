// A change to files, as plain JSON.
import { isUtf8 } from 'node:buffer';
import type { Paths } from '../base/paths';
import type { Span } from '../base/text';
import type { Place } from './stack';

/** Text with its BOM and line endings, or the bytes of a file that is not UTF-8. */
export type Content = string | { readonly base64: string };

/** Without `before` the file is created; without `after` it is removed. */
export interface FileChange {
  readonly path: string;
  readonly before?: Content;
  readonly after?: Content;
  /** The permission bits of a file that is created, or that an undo would create again. */
  readonly mode?: number;
  /** The part of a new file that only spells out what held without it. It stays if an undo has to keep the file. */
  readonly implied?: string;
}

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** A file that has to load after the change: at launch, or with some file of the project. */
export interface Arrival {
  readonly path: string;
  /** The assistant has to get this text from it. */
  readonly text?: string;
  /** Whoever gets that file today has to get this one. */
  readonly takenFrom?: string;
  /** It has to load wherever one of these does. */
  readonly alongside?: readonly string[];
  /** It is enough that it would load with a file that matches, though the project has none. */
  readonly mayMatchNothing?: boolean;
}

/** Passages of a file as it is before the change: those that `span` touches, or else all of them. */
export interface Stretch {
  readonly path: string;
  readonly span?: Span;
}

/**
 * What a change is for. With nothing stated, the files that it writes may start to load, or load elsewhere,
 * but have to go on loading. Whatever else starts or stops is a side effect.
 * So is a passage that goes, is reworded, comes under another heading, or no longer reaches someone.
 */
export interface Intent {
  readonly loads?: readonly Arrival[];
  /** These have to stop loading. */
  readonly stops?: readonly string[];
  /** These may start or stop without a question. */
  readonly mayChange?: readonly string[];
  /** Text that is meant to go, or to give way to other text. */
  readonly drops?: readonly Stretch[];
  /** Text that may be reworded, as when a path in it is corrected. It has to stay, under its headings. */
  readonly rewords?: readonly Stretch[];
  /** Text that may come under other headings. */
  readonly refiles?: readonly Stretch[];
  /** Text that is meant for other readers from now on. It has to stay in some file, and to reach the other assistants. */
  readonly redirects?: readonly Stretch[];
  /** Files that the text's old place now points to. They do not load, and any assistant can follow the pointer. */
  readonly pages?: readonly string[];
  /** The launch may grow by much, as when a saving is undone. */
  readonly mayCost?: boolean;
  /** The user chose to let private text go to a shared file. A secret still does not. */
  readonly publishes?: boolean;
  /** Renames that have happened, in order. The change is compared with the time before them. */
  readonly follows?: readonly Move[];
}

interface Proposal {
  readonly title: string;
  /** In the order to apply them: new places come before removals. */
  readonly changes: readonly FileChange[];
  /** What the user should know about it. */
  readonly remarks?: readonly string[];
  /** Where the cursor goes afterwards. */
  readonly reveal?: Place;
}

/** A change that has not been judged. Nothing applies one. */
export interface Draft extends Proposal {
  readonly intent?: Intent;
  /** Side effects that the planner knows of, and that the judge cannot measure. */
  readonly sideEffects?: readonly string[];
}

/** What one step of a planner has to add to a draft. */
export interface DraftPart extends Partial<Pick<Draft, 'changes' | 'remarks' | 'sideEffects'>> {
  readonly intent?: Pick<Intent, 'mayChange' | 'drops' | 'rewords'>;
}

/** Only a type. No object literal has a private member, not even `{ ...plan }`, so a plan cannot be made up or altered. */
declare class Judged {
  private readonly judged: never;
}

/** A change that has passed the judge, which alone makes one. It has no `changes` if all is already as it should be. */
export interface Plan extends Proposal, Judged {
  /** The measured result, naming every file that is touched. */
  readonly outcome: string;
  /** What else starts or stops loading, in sentences. If there are any, a person has to agree. */
  readonly sideEffects: readonly string[];
  /** The files that start or stop loading, for anyone. Its undo may reverse that without a question. */
  readonly shifted?: readonly string[];
}

/** Where `path` is after the moves, made one after the other. */
export function movedPath(paths: Paths, moves: readonly Move[], path: string): string {
  const step = (at: string, { from, to }: Move): string => (paths.contains(from, at) ? to + at.slice(from.length) : at);
  return moves.reduce(step, path);
}

export const backwards = (moves: readonly Move[]): Move[] =>
  moves.toReversed().map(({ from, to }) => ({ from: to, to: from }));

export const bytesOf = (content: Content): Uint8Array =>
  typeof content === 'string' ? new TextEncoder().encode(content) : Buffer.from(content.base64, 'base64');

/** Text if the bytes are UTF-8. */
export function contentFrom(bytes: Uint8Array): Content {
  const buffer = Buffer.from(bytes);
  return isUtf8(buffer) ? buffer.toString() : { base64: buffer.toString('base64') };
}

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return a === b || Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
}

/** `first`, with the lists of each part added to its own, in order. */
export function extended<First extends Partial<Draft>>(first: First, ...parts: DraftPart[]): First {
  const all = [first, ...parts];
  return {
    ...first,
    changes: all.flatMap(({ changes = [] }) => changes),
    remarks: all.flatMap(({ remarks = [] }) => remarks),
    sideEffects: all.flatMap(({ sideEffects = [] }) => sideEffects),
    intent: {
      ...first.intent,
      mayChange: all.flatMap(({ intent }) => intent?.mayChange ?? []),
      drops: all.flatMap(({ intent }) => intent?.drops ?? []),
      rewords: all.flatMap(({ intent }) => intent?.rewords ?? []),
    },
  };
}

export const realChanges = ({ changes }: Draft): FileChange[] =>
  changes.filter(({ before, after }) => !sameContent(before, after));
