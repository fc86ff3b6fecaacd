// Where a rule's patterns miss a file.
import type { Draft } from './plan';
import type { Place } from './stack';

export interface NearestPattern {
  readonly pattern: string;
  /** The start of the file's path that it matches, from the rule's base folder. */
  readonly matched: string;
  /** Its next name, and what the path has in that place. */
  readonly wanted: string;
  readonly found: string;
  /** Patterns in it stand in backticks. */
  readonly sentence: string;
  readonly place: Place;
  /** It is written in a way that never matches what it names. */
  readonly isFlawed: boolean;
}

export interface LoadingDraft extends Draft {
  /** The same for the same change, whatever its title says. */
  readonly id: string;
  /** The pattern that it writes, if that is what it does. */
  readonly pattern?: string;
}

export interface PatternMiss {
  readonly nearest?: NearestPattern;
  readonly drafts: readonly LoadingDraft[];
}
