import { Refusal } from './refusal';

/** Another program's data cannot be shown. */
export class UnreadableStore extends Refusal {
  constructor(
    /** A few words, for a row of the sidebar. */
    readonly short: string,
    sentence: string,
  ) {
    super(sentence);
  }
}
