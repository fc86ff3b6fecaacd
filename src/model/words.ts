// The words in which assistants differ. Hosts build their sentences from these.
import type { When } from './stack';

export interface Words {
  /** What the assistant does with a file, and so loads more. With Claude Code: "a read", "is read" and "reading". */
  readonly noun: string;
  readonly participle: string;
  readonly gerund: string;
  /** The heading of what it is told about, and gets only if it asks. */
  readonly listedTitle: string;
  /** What there is to know about the instructions of a launch, and about those of a file. */
  readonly remarks: Readonly<Partial<Record<When, string>>>;
}

export const USUAL_WORDS: Words = {
  noun: 'read',
  participle: 'read',
  gerund: 'reading',
  listedTitle: 'Skills and subagents',
  remarks: {},
};

/** The heading of what loads then. */
export const arrivalTitle = (when: When, { participle }: Words): string =>
  when === 'launch' ? 'At launch' : `When this file is ${participle}`;

/** "at launch" or "on read". */
export const occasionOf = (when: When, { noun }: Words): string => (when === 'launch' ? 'at launch' : `on ${noun}`);
