// What speaks for a missing path being a mistake, and how much its name tells.
import type { Paths } from '../../base/paths';
import type { Span } from '../../base/text';
import type { Reference } from '../../formats/references';
import type { DeadEnd } from './dead-ends';
import type { Reading } from './referring-files';

/** Why a path is taken for a mistake. */
export interface Evidence extends Reading {
  readonly kind: 'history' | 'letter-case' | 'link' | 'page-to-read' | 'wording';
  /** The path of today. */
  readonly newTarget?: string;
  readonly ranEmpty?: boolean;
  readonly lastCommit?: string;
  readonly isInFormerFolder?: boolean;
}

/** Such as `parse_dates.py` or `DatePicker.tsx`, as opposed to `index.ts`. */
const DISTINCT_NAME = /^(?!.*\d\d).*[a-z\d][-_.A-Z][\w-]+\.[a-z]+$/;

export const NAME_IN_ANY_PROJECT =
  /(^|\/)((index|main|lib|app|page|layout|route)\.\w+|Cargo\.toml|go\.mod|(package|tsconfig)\.json|pyproject\.toml|requirements\.txt)$/;

export const isDistinct = (path: string): boolean => DISTINCT_NAME.test(path.replace(/.*\//, ''));

/** Only a common name or a folder's ties the former file to the text, so it may be another file, with another new name. */
export const isLooseMatch = ({ wholePath, readings }: DeadEnd, { base }: Reading): boolean =>
  (/^[^/]*$|\/$/.test(wholePath) || NAME_IN_ANY_PROJECT.test(wholePath)) &&
  !isDistinct(wholePath) &&
  !readings.some((it) => it.base === base);

export const isUnproven = ({ file }: DeadEnd, { kind }: Evidence): boolean =>
  kind === 'wording' || kind === 'page-to-read' || (kind === 'link' && !!file.place);

export const holdsForHalf = (places: readonly Reference[], holds: (span: Span) => boolean): boolean =>
  2 * places.filter(({ span }) => holds(span)).length >= places.length;

/**
 * A folder whose files left a few at a time, or for one that the text knows as another, as those of a queue do.
 * Where they went is not its new name.
 */
export function hasDrained(
  paths: Paths,
  { path, company }: DeadEnd,
  { target, newTarget = '', ranEmpty }: Evidence,
): boolean {
  const name = paths.name(newTarget);
  const isKnownAsAnother = path.endsWith('/') && company.live.some((it) => paths.name(it.path) === name);
  const keepsItsName = newTarget.split(/[\\/]/).slice(-2).includes(paths.name(target));
  return !keepsItsName && (!!ranEmpty || isKnownAsAnother);
}
