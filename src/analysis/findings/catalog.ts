import { uniqueBy } from '../../base/collections';
import type { FindingKind } from '../../model/finding';
import type { Feature } from '../feature';
import { launchOverBudget, readOverBudget } from './budgets';
import { hiddenCharacters } from './content/hidden-characters';
import { copiesDiffer } from './copies/copies-differ';
import { duplicateText } from './copies/duplicate-text';
import type { Check } from './finding';
import { patternMatchesNoFile } from './patterns/pattern-matches-no-file';
import { patternNeverMatches } from './patterns/pattern-never-matches';
import { patternWiderThanWritten } from './patterns/pattern-wider-than-written';
import { invalidConfiguration } from './policy/own-files';
import { privateContent } from './repository/private-content';
import { referencesInDoubt, staleReference } from './repository/stale-reference';
import { undetermined } from './undetermined';

const NEUTRAL_CHECKS: readonly Check[] = [
  patternNeverMatches,
  patternMatchesNoFile,
  patternWiderThanWritten,
  hiddenCharacters,
  duplicateText,
  copiesDiffer,
  privateContent,
  staleReference,
  undetermined,
  referencesInDoubt,
  launchOverBudget,
  readOverBudget,
];

/** One of an assistant's own checks may find further cases of a neutral code. */
export const checksFor = ({ checks = [] }: Feature): Check[] => [...checks, ...NEUTRAL_CHECKS];

/** The codes that `.memory-stack.json` can turn off or re-grade. */
export const gradableKinds = (features: readonly Feature[]): FindingKind[] =>
  uniqueBy([...NEUTRAL_CHECKS, ...features.flatMap(checksFor)], ({ code }) => code);

export const allKinds = (features: readonly Feature[]): FindingKind[] => [
  ...gradableKinds(features),
  invalidConfiguration,
];
