import { groupBy } from '../../base/collections';
import { isAtLeast } from '../../model/finding';
import type { Graded } from './finding';
import { invalidConfiguration } from './policy/own-files';
import { undetermined } from './undetermined';

/** With one of these the comparison itself is in doubt. */
const ALWAYS_REPORTED = [undetermined.code, invalidConfiguration.code];

const keyOf = (path: string, { assistant, code, about }: Graded): string =>
  [assistant, path, code, about.replace(/\s+/g, ' ')].join('\0');

const hasWorsened = (then: Graded, now: Graded): boolean =>
  (now.amount ?? 0) > (then.amount ?? 0) || !isAtLeast(then.severity, now.severity);

/** Those of `now` that were not there `before`, or have worsened. A file that was renamed keeps its findings. */
export function introduced<Item extends Graded>(
  now: readonly Item[],
  before: readonly Graded[],
  renames: ReadonlyMap<string, string>,
): Item[] {
  const unpaired = groupBy(before, (finding) => keyOf(renames.get(finding.path) ?? finding.path, finding));
  return now.filter((finding) => {
    const earlier = unpaired.get(keyOf(finding.path, finding))?.shift();
    return !earlier || hasWorsened(earlier, finding) || ALWAYS_REPORTED.includes(finding.code);
  });
}
