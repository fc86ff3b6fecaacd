import type { WrittenPattern } from './memory-document';
import { readPatterns } from './patterns';

/** Why a pattern does not match what it was written for. */
export interface Flaw {
  readonly why: string;
  readonly better?: string;
  /** False if an oddly named file could be meant, as by `a b.ts`. The flaw is then dropped if a file matches. */
  readonly isCertain?: boolean;
}

export const NEVER_ABSOLUTE = 'patterns are relative to the project, never absolute';

/** `path` as a pattern that matches only from the base folder: `docs` gives `/docs`, and `src/api` stays. */
export const anchored = (path: string): string => (path.replace(/\/\*\*$/, '').includes('/') ? path : `/${path}`);

/** The patterns in what a person typed, which may be a list with commas. */
export const typedPatterns = (value: string): WrittenPattern[] =>
  readPatterns('', [{ value, span: { start: 0, end: 0 } }]) ?? [];
