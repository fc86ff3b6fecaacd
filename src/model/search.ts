import type { ItemRef } from './add-on';
import type { Place } from './stack';

export interface Hit extends Place {
  /** What holds it: `instructions`, `note`, `agent-memory`, `skill` and the like, or an add-on's id. */
  readonly source: string;
  /** The line on which the phrase starts; of a long one, the part around it. */
  readonly text: string;
  /** Where in `text`. */
  readonly column: number;
  /** The file or the item, for a person. */
  readonly name: string;
  /** When the assistant would see this line. */
  readonly seen: string;
  /** For what is kept in a database or a cache. `line` then counts in the item's text. */
  readonly item?: ItemRef;
}

export interface SearchResult {
  readonly hits: readonly Hit[];
  /** There are more than were asked for. */
  readonly hasMore: boolean;
  /** What could not be searched, in sentences. */
  readonly problems: readonly string[];
}
