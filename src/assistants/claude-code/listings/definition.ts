import type { MemoryDocument, WrittenPattern } from '../../../formats/memory-document';
import type { EntryKind, ListedKind, Place, ScopedPath } from '../../../model/stack';
import type { ListingCause } from './causes';
import type { Plugin } from './plugins/plugin';

/** A file or folder that the listings consider. */
export interface Candidate extends ScopedPath {
  readonly kind: EntryKind;
  /** The name by which Claude knows it. */
  readonly name: string;
  readonly plugin?: Plugin;
  /** For a skill of a nested or an added folder, that folder as a prefix: `apps/web` in `apps/web:deploy`. */
  readonly area?: string;
  /** Given by a plugin's manifest, in place of the file's own. */
  readonly description?: string;
  readonly document?: MemoryDocument;
}

/** A skill, command, subagent or output style that may be at `path`. */
export interface Located extends Candidate {
  readonly kind: ListedKind;
}

/** One whose file was read. */
export interface Definition extends Located {
  readonly document: MemoryDocument;
  readonly realPath: string;
  /** `deploy`, if `name` is `apps/web:deploy`. */
  readonly plainName?: string;
  /** Claude Code's own, with no file. */
  readonly isBuiltIn?: true;
  readonly cause?: never;
}

export interface Unlisted extends Candidate {
  readonly cause: ListingCause;
}

export type Examined = Definition | Unlisted;

export type LineReason =
  | { readonly kind: 'always' | 'nested' | 'over-budget' | 'preloaded' }
  | { readonly kind: 'matches'; readonly pattern: WrittenPattern }
  | { readonly kind: 'name-only' | 'chosen'; readonly place: Place }
  /** `place` is the `agent` setting, if that is why. */
  | { readonly kind: 'prompt'; readonly place?: Place };

/** What the model is told of a definition. */
export interface Line {
  readonly definition: Definition;
  readonly text: string;
  /** Given where `text` only stands in for what the model gets. */
  readonly tokens?: number;
  readonly reason: LineReason;
}

export interface Listing {
  readonly lines: readonly Line[];
  readonly unlisted: readonly Unlisted[];
}

export const isDefinition = (examined: Examined): examined is Definition => !examined.cause;

export const isUnlisted = (examined: Examined): examined is Unlisted => !!examined.cause;

/** For one whose body is given, and not only its description. */
export const wholeText = (definition: Definition, reason: LineReason): Line => ({
  definition,
  text: definition.document.text,
  reason,
});

/** The listed ones, but for Claude Code's own. */
export const ownDefinitionsIn = ({ lines }: Listing): Definition[] =>
  lines.map(({ definition }) => definition).filter(({ isBuiltIn }) => !isBuiltIn);

/** The same listing, with every line held back by `cause`. */
export const heldBack = (listing: Listing, cause: ListingCause): Listing => ({
  lines: [],
  unlisted: [...ownDefinitionsIn(listing).map((definition) => ({ ...definition, cause })), ...listing.unlisted],
});
