import { getOrMake } from '../../base/collections';
import type { Graded } from './finding';
import { undetermined } from './loading/undetermined';
import { invalidConfiguration } from './policy/invalid-configuration';

/** With one of these the comparison itself is in doubt. */
const ALWAYS_REPORTED = [undetermined.code, invalidConfiguration.code];

const keyOf = (path: string, { code, about }: Graded): string => [path, code, about.replace(/\s+/g, ' ')].join('\0');

/** Those of `now` that were not there `before`, or have grown. A file that was renamed keeps its findings. */
export function introduced<Item extends Graded>(
  now: readonly Item[],
  before: readonly Graded[],
  renames: ReadonlyMap<string, string>,
): Item[] {
  const amounts = new Map<string, number[]>();
  for (const finding of before) {
    const path = renames.get(finding.path) ?? finding.path;
    getOrMake(amounts, keyOf(path, finding), () => []).push(finding.amount ?? 0);
  }
  return now.filter((finding) => {
    const earlierAmount = amounts.get(keyOf(finding.path, finding))?.shift();
    return (
      earlierAmount === undefined || (finding.amount ?? 0) > earlierAmount || ALWAYS_REPORTED.includes(finding.code)
    );
  });
}
