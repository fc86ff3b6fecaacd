// Memories that an assistant writes itself, and that a person only looks at.
import type { Cut, Phrases } from './stack';

/** The one file among them that loads at launch. */
export interface MemorySummary {
  readonly path: string;
  readonly name: string;
  readonly bytes: number;
  readonly budget: number;
  readonly cut?: Cut;
  /** Why it loads, or does not. */
  readonly why: Phrases;
  readonly loads: boolean;
}

export interface Memories {
  readonly isOn: boolean;
  readonly why: Phrases;
  readonly shownFolder: string;
  readonly summary?: MemorySummary;
  /** Named from the folder. */
  readonly files: readonly { readonly path: string; readonly name: string }[];
  /** When the assistant sees those files. */
  readonly filesRemark: string;
}
