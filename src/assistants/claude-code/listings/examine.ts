// Reads the files of definitions, and settles which of two with one name stays.
import { flatMapAsync } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { byCodeUnit } from '../../../base/text';
import { textFieldOf, VERBATIM } from '../../../formats/verbatim-document';
import type { Site } from '../../../workspace/site';
import { MAX_DEFINITION_BYTES } from './built-in';
import type { ListingCause } from './causes';
import type { Definition, Examined, Located } from './definition';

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
