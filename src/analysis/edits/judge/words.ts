// The sentences about what a change does.
import { groupBy } from '../../../base/collections';
import { count, figure, listed, tokens } from '../../../base/display';
import type { FileChange } from '../../../model/plan';
import { shortName } from '../short-name';
import { type Extent, loadsAtAll, type Reach, type Shift } from './reach';
import type { Comparison } from './trial';

const MOST_SENTENCES = 8;
const LONGEST_QUOTE = 60;

export const nameIn = ({ launch, stack }: Reach, path: string): string => shortName(launch, path, stack.autoMemoryDir);

export function atMostAFew(sentences: readonly string[]): string[] {
  if (sentences.length <= MOST_SENTENCES + 1) return [...sentences];
  const more = count(sentences.length - MOST_SENTENCES, 'more change');
  return [...sentences.slice(0, MOST_SENTENCES), `There are ${more} of this kind.`];
}

const extentText = ({ atLaunch, files }: Extent): string => (atLaunch ? 'at launch' : `with ${count(files, 'file')}`);

function filesText(reach: Reach, files: readonly string[]): string {
  const example = nameIn(reach, files[0] ?? '');
  return files.length > 1 ? `${example} and ${count(files.length - 1, 'other file')}` : example;
}

/** Paths are written as seen from `reach`, which is the user's own. */
export function shiftText(reach: Reach, { part, before, after, gainedBy, lostBy }: Shift): string {
  const name = nameIn(reach, part.path);
  if (!loadsAtAll(after)) return `${name} no longer loads.`;
  if (!loadsAtAll(before)) return `${name} now loads ${extentText(after)} (${tokens(part.tokens)}).`;
  if (before.atLaunch || after.atLaunch) return `${name} now loads ${extentText(after)}, not ${extentText(before)}.`;
  const gain = gainedBy.length ? [`now loads with ${filesText(reach, gainedBy)}`] : [];
  const loss = lostBy.length ? [`no longer loads with ${filesText(reach, lostBy)}`] : [];
  return `${name} ${[...loss, ...gain].join(', and ')}.`;
}

/** It never cuts inside a word, since a part of a key would not be masked. */
export function quoted(text: string): string {
  const line = text.slice(0, LONGEST_QUOTE + 1).replaceAll('\n', ' ');
  return line.length > LONGEST_QUOTE ? `"${line.replace(/ *[!-~]*$/, '')}…"` : `"${line}"`;
}

/** A sentence for each file. `fate` is its end, such as "would be lost". */
export function passagesText(
  reach: Reach,
  passages: readonly { path: string; text: string }[],
  fate: string,
): string[] {
  return [...groupBy(passages, ({ path }) => path)].map(([path, [first, ...others]]) => {
    const more = others.length ? ` and ${count(others.length, 'other passage')}` : '';
    return `${quoted(first?.text ?? '')}${more} of ${nameIn(reach, path)} ${fate}.`;
  });
}

export function forWhom({ person, isFromRoot }: Comparison): string {
  if (isFromRoot) return `For ${person === 'teammate' ? "a teammate's" : 'a'} launch at the top of the repository, `;
  return person === 'teammate' ? 'For teammates, ' : '';
}

export function launchCostText({ before: { launchTokens }, addedTokens }: Comparison): string | undefined {
  if (!addedTokens) return undefined;
  return `The launch goes from ~${figure(launchTokens)} to ${tokens(launchTokens + addedTokens)}.`;
}

function verbOf({ before, after }: FileChange): string {
  if (before === undefined) return 'created';
  return after === undefined ? 'deleted' : 'changed';
}

export function touchedText(reach: Reach, changes: readonly FileChange[]): string {
  const clauses = ['created', 'changed', 'deleted'].flatMap((verb) => {
    const names = changes.filter((change) => verbOf(change) === verb).map(({ path }) => nameIn(reach, path));
    return names.length ? [`${verb} ${listed(names)}`] : [];
  });
  return `${clauses.join('; ').replace(/^./, (first) => first.toUpperCase()) || 'No file needs a change'}.`;
}
