// What the assistants share to say why a file loads, or does not.
import type { Phrases } from '../model/stack';
import type { PathNames } from '../workspace/path-names';

type Sentence<Cause, Names> = string | ((cause: Cause, names: Names) => string);

interface Words<Cause, Names> {
  readonly short: string;
  readonly sentence: Sentence<Cause, Names>;
  readonly isMistake: boolean;
}

export type WordsFor<Cause extends { readonly kind: string }, Names = PathNames> = {
  readonly [Kind in Cause['kind']]: Words<Cause & { readonly kind: Kind }, Names>;
};

/** For a cause that is how things are meant to work. */
export function routine<Cause, Names>(short: string, sentence: Sentence<Cause, Names> = short): Words<Cause, Names> {
  return { short, sentence, isMistake: false };
}

/** For a cause that deserves a look. */
export function mistake<Cause, Names>(short: string, sentence: Sentence<Cause, Names> = short): Words<Cause, Names> {
  return { short, sentence, isMistake: true };
}

export const FAULT_WORDS = {
  missing: mistake('no such file'),
  'dangling-link': mistake('broken link', 'a link to nothing'),
  'link-loop': mistake('link loop', 'a link that leads to itself'),
  folder: mistake('a folder', 'a folder, not a file'),
  special: mistake('not a file', 'a device or a pipe, not a file'),
};

export function phrasesFrom<Cause extends { readonly kind: string }, Names>(
  table: WordsFor<Cause, Names>,
  cause: Cause,
  names: Names,
): Phrases {
  const { short, sentence } = table[cause.kind as Cause['kind']];
  return { short, sentence: typeof sentence === 'string' ? sentence : sentence(cause, names) };
}

/** For a file that loads in spite of its flaws. They matter more than the reason, so the first gives the short words. */
export const withFlaws = <Reason extends Phrases>(reason: Reason, flaws: readonly Phrases[]): Reason => ({
  ...reason,
  short: (flaws[0] ?? reason).short,
  sentence: [reason, ...flaws].map(({ sentence }) => sentence).join('; '),
});
