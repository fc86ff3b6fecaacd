// For an assistant that reads another one's rules, and matches their patterns in a way of its own.
import type { FileLayout } from '../workspace/assistant-files';
import type { Site } from '../workspace/site';

/** How to write the other assistant's patterns so that this one takes them as they are meant. */
export interface SharedSpelling {
  /** The name of the other assistant's dialect. */
  readonly dialect: string;
  respell(pattern: string): string;
}

export interface SharingLayout extends FileLayout {
  /** Undefined where it is not in use. */
  sharedSpelling(site: Site): Promise<SharedSpelling | undefined>;
}

export const sharesRules = (layout: FileLayout): layout is SharingLayout => 'sharedSpelling' in layout;
