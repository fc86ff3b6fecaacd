import type { Cause } from '../entries';
import type { ClaudeConfig } from '../settings/configuration';

/** Gives the cause if a setting keeps the file at any of these paths from loading. */
export type Filter = (paths: readonly string[]) => Cause | undefined;

export type PathTest = (path: string) => Cause | undefined;

export const NO_FILTER: Filter = () => undefined;

export const PAST_LIMIT: Cause = { kind: 'undetermined', limit: 'setting-pattern' };

const LONGEST_PATH = 4096;

export const causesFrom = (tests: readonly PathTest[], path: string): Cause[] =>
  tests.flatMap((test) => test(path) ?? []);

export function firstCause(causesOf: (path: string) => readonly Cause[]): Filter {
  return (paths) => {
    const causes = [...new Set(paths)].flatMap(causesOf);
    return causes.find(({ kind }) => kind !== 'undetermined') ?? causes[0];
  };
}

/**
 * Claude Code also tries a pattern with symbolic links resolved up to its first wildcard, as in `/private/tmp/*.md`.
 */
export async function withRealPrefix({ disk, folder }: ClaudeConfig, pattern: string): Promise<string | undefined> {
  const { paths } = disk;
  const prefix = /^[^*?{[]*\//.exec(pattern)?.[0] ?? '';
  if (!paths.isAbsolute(prefix) || prefix.length > LONGEST_PATH) return undefined;
  const { realPath } = await disk.locate(paths.resolve(folder, prefix));
  const real = paths.withSlashes(paths.child(realPath, '')) + pattern.slice(prefix.length);
  return real === pattern ? undefined : real;
}
