// The names that skills, commands and subagents are called by, in the project and in its texts.
import { memoize } from '../../base/cache';
import { groupBy } from '../../base/collections';
import { findNames } from '../../formats/called-names';
import type { Tracked } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';
import { holdsDefinitions } from './instruction-texts';
import type { ReferringFile } from './referring-files';

const DEFINITION =
  /(?:^|\/)(?:skills\/([^/]+)(?:\/SKILL\.md)?|(?:commands|prompts|agents)\/(?:[^/]+\/)*([^/.]+)(?:\.\w+)?\.(?:md|toml))$/;

export const OF_ELSEWHERE =
  /\b(available|plugins?|MCP|built-?in|global(ly)?|(user|personal)[- ](level|skills?)|install\w*)\b|~\/\./i;

/** The name that the file at `path` is called by, if it lies where skills, commands or subagents do. */
export function calledName(path: string): string | undefined {
  const [, skill, other] = DEFINITION.exec(path) ?? [];
  return skill ?? other;
}

/** Wherever they lie, since one may have moved into a plugin. */
export const trackedNames = memoize(({ entries }: Tracked) => new Set(entries.map(({ name }) => calledName(name))));

/** `clear-cache` may mean `src/clear-cache.ts`, or a package's folder. */
export const trackedStems = memoize(
  ({ entries }: Tracked) => new Set(entries.flatMap(({ name }) => name.split(/[/.]/))),
);

/** The names that `files` are called by: by their place, or in their front matter. */
export function namesDefinedBy(site: Site, files: readonly ReferringFile[]): Set<string | undefined> {
  const definitions = files.filter(({ place }) => place && holdsDefinitions(place));
  const declared = ({ text }: ReferringFile): string | undefined =>
    /^name: *["']?([\w:-]+)/m.exec(text.source.slice(0, 2000))?.[1];
  return new Set(definitions.flatMap((file) => [calledName(site.disk.paths.withSlashes(file.path)), declared(file)]));
}

export const namesIn = memoize(({ source }: ReferringFile['text']) => groupBy(findNames(source), ({ name }) => name));
