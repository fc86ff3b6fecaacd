import type { Passage } from '../../../formats/passages';

/** A text, as far as evidence goes. */
export interface Subject {
  readonly title: string;
  /** The titles above it, the nearest first, without the file's own. */
  readonly above: readonly string[];
  /** The titles of its subsections. */
  readonly below: readonly string[];
  /** Those of its imports too, since they go where it goes. */
  readonly passages: readonly Passage[];
  /** Of a block: the passages just before and after it in its section, which stay behind. */
  readonly beside?: readonly Passage[];
}
