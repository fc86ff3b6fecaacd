import type { PathNames } from '../../../workspace/path-names';
import type { OwnCause } from './causes';
import type { Candidate } from './definition';

/** How one cause is put into words. */
export interface Words<Explained> {
  readonly short: string;
  readonly sentence: string | ((cause: Explained, names: PathNames, candidate: Candidate) => string);
  /** Whether this is how things are meant to work. */
  readonly isRoutine?: true;
}

export type WordsFor<Causes extends OwnCause> = {
  readonly [Kind in Causes['kind']]: Words<Causes & { readonly kind: Kind }>;
};
