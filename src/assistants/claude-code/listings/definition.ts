import { flatMapAsync } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { byCodeUnit } from '../../../base/text';
import type { MemoryDocument, WrittenPattern } from '../../../formats/memory-document';
import { textFieldOf, VERBATIM } from '../../../formats/verbatim-document';
import type { EntryKind, ListedKind, Place, ScopedPath } from '../../../model/stack';
import type { Site } from '../../../workspace/site';
import { MAX_DEFINITION_BYTES } from './built-in';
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

export const underWrittenName = (examined: Examined): Examined => ({
  ...examined,
  name: (examined.document && textFieldOf(examined.document, 'name')) || examined.name,
});

export const withCause = (examined: Examined, cause: ListingCause | undefined): Examined =>
  cause && !examined.cause ? { ...examined, cause } : examined;

export const underAreaName = (skill: Definition): Definition => ({
  ...skill,
  name: `${skill.area}:${skill.name}`,
  plainName: skill.name,
});

/** The listed ones, but for Claude Code's own. */
export const ownDefinitionsIn = ({ lines }: Listing): Definition[] =>
  lines.map(({ definition }) => definition).filter(({ isBuiltIn }) => !isBuiltIn);

/** The same listing, with every line held back by `cause`. */
export const heldBack = (listing: Listing, cause: ListingCause): Listing => ({
  lines: [],
  unlisted: [...ownDefinitionsIn(listing).map((definition) => ({ ...definition, cause })), ...listing.unlisted],
});

export async function examine({ disk }: Site, candidate: Located): Promise<Examined> {
  const { realPath, size } = await disk.locate(candidate.path);
  const bytes = MAX_DEFINITION_BYTES[candidate.kind];
  if (size > bytes) return { ...candidate, cause: { kind: 'too-long', bytes } };
  const { value: document, fault } = await disk.read(candidate.path, VERBATIM);
  if (fault) return { ...candidate, cause: { kind: fault } };
  if (document.frontMatter?.status === 'undetermined')
    return { ...candidate, cause: { kind: 'undetermined', limit: 'front-matter' } };
  return { ...candidate, document, realPath };
}

/** Reads the files in turn. Those after the stack's size limit are `undetermined`. */
export function examineEach(site: Site, files: readonly Located[]): Promise<Examined[]> {
  let characters = 0;
  return flatMapAsync<Located, Examined>(files, async (file) => {
    if (characters > LIMITS.stackCharacters) return [{ ...file, cause: { kind: 'undetermined', limit: 'stack-size' } }];
    const examined = await examine(site, file);
    characters += examined.document?.source.length ?? 0;
    return [examined];
  });
}

/** Its `path` is a label in angle brackets. */
export async function builtInDefinition(candidate: Located): Promise<Definition> {
  return { ...candidate, realPath: candidate.path, isBuiltIn: true, document: await VERBATIM.parse({ source: '' }) };
}

/** Of the definitions with one `key`, the first stays and the others get a cause. */
function firstOfEach(all: readonly Examined[], key: 'name' | 'realPath', kind: 'shadowed' | 'duplicate'): Examined[] {
  const firsts = new Map<string, Definition>();
  return all.map((examined) => {
    if (examined.cause) return examined;
    const first = firsts.get(examined[key]);
    if (!first) firsts.set(examined[key], examined);
    return withCause(examined, first && { kind, by: first.path });
  });
}

export const firstOfEachName = (all: readonly Examined[]): Examined[] => firstOfEach(all, 'name', 'shadowed');

/** Links can lead to one file in several ways. */
export const firstOfEachFile = (all: readonly Examined[]): Examined[] => firstOfEach(all, 'realPath', 'duplicate');

const PLAIN_NAME = /^[a-z\d-]*$/;

/** Alphabetical. Names such as `code-review` skip `localeCompare`, whose data made a cold `explain` 10% slower. */
export const byName = ({ name: a }: { name: string }, { name: b }: { name: string }): number =>
  PLAIN_NAME.test(a + b) ? byCodeUnit(a, b) : a.localeCompare(b, 'en');
