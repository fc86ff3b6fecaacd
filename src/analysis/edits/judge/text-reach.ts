// Checks that the passages which a change keeps still reach the same people and assistants.
import { memoize } from '../../../base/cache';
import type { AddedText } from '../../../assistants/assistant';
import { getOrMake, groupBy } from '../../../base/collections';
import { Pacer } from '../../../base/pacer';
import { parseSentPassages } from '../../../formats/passages';
import type { FileChange, Intent } from '../../../model/plan';
import { KnownMatches } from '../../../workspace/patterns/line-classes';
import type { Site } from '../../../workspace/site';
import type { Pair } from '../../passages';
import { identityOf, measureReach, type Reach } from './reach';
import type { Comparison, Trial } from './trial';
import { forWhom, nameIn, passagesText } from './words';
import { changesBody, type FiledPassage, followWrittenText, isIn } from './written-text';

type Sides = Pick<Comparison, 'before' | 'after'>;
type Kept = readonly Pair<FiledPassage>[];

export const textsOf = memoize((part: AddedText) => new Set(parseSentPassages(part.text)?.map(({ text }) => text)));

function gets({ anywhere }: Reach, { identity, text }: FiledPassage): boolean {
  const part = anywhere.get(identity);
  return !!part && textsOf(part).has(text);
}

/** Whether the file `to` now loads wherever the file `from` did. */
function loadsAsWidely({ before, after }: Sides, from: string, to: string): boolean {
  if (after.atLaunch.has(to)) return true;
  if (before.atLaunch.has(from) || !after.anywhere.has(to)) return false;
  return [...before.onRead].every(([file, parts]) => !parts.has(from) || after.onRead.get(file)?.has(to) !== false);
}

/** The passages that go to a file which loads less widely, by the path of that file. */
function findNarrowed(sides: Sides, kept: Kept): Map<string, Pair<FiledPassage>[]> {
  const verdicts = new Map<string, boolean>();
  const narrowed = kept.filter(({ before, after }) => {
    if (before.identity === after.identity || !gets(sides.before, before)) return false;
    const route = `${before.identity}\0${after.identity}`;
    return !getOrMake(verdicts, route, () => loadsAsWidely(sides, before.identity, after.identity));
  });
  return groupBy(narrowed, ({ after }) => after.path);
}

/** The passages that their file now loads without. A file that stops loading is a shift, and is named as one. */
async function findCutOff(
  sides: Sides,
  kept: Kept,
  written: ReadonlySet<string>,
): Promise<{ path: string; text: string }[]> {
  const cut: { path: string; text: string }[] = kept
    .filter(
      ({ before, after }) =>
        gets(sides.before, before) && sides.after.anywhere.has(after.identity) && !gets(sides.after, after),
    )
    .map(({ before }) => before);
  // Where files share a budget, as with Codex, more text in one cuts another.
  for (const { path } of sides.after.stack.loaded) {
    const identity = await identityOf(sides.after.launch.disk, path);
    const old = sides.before.atLaunch.get(identity);
    const now = sides.after.atLaunch.get(identity);
    if (!old || !now || old.text.length <= now.text.length || written.has(identity)) continue;
    for (const text of textsOf(old)) if (!textsOf(now).has(text)) cut.push({ path, text });
  }
  return cut;
}

/** The launches of the user's other assistants: here, and in each folder below whose instructions are written. */
async function compareOtherAssistants(
  { assistant, roster, own }: Trial,
  changes: readonly FileChange[],
): Promise<(Sides & { name: string })[]> {
  const { disk, folder } = own.before.launch;
  const edited = changes.filter(({ before }) => before !== undefined).map(({ path }) => disk.paths.parent(path));
  const folders = new Set([folder, ...edited.filter((it) => disk.paths.contains(folder, it))]);
  const comparisons: (Sides & { name: string })[] = [];
  for (const other of await roster.loadInUse(own.after.launch)) {
    if (other.id === assistant.id) continue;
    const measure = async (site: Site, at: string): Promise<Reach> =>
      measureReach(
        other,
        await other.launch(at === folder ? site : { ...site, folder: at, givenFolder: at }, []),
        [],
        new Pacer(),
        new KnownMatches(),
      );
    for (const at of other.layout.isTiedToWorkspace ? [folder] : folders) {
      comparisons.push({
        name: other.name,
        before: await measure(own.before.launch, at),
        after: await measure(own.after.launch, at),
      });
    }
  }
  return comparisons;
}

async function findLossesOfPeople({ own, others }: Trial, kept: Kept, written: ReadonlySet<string>): Promise<string[]> {
  // A loss that the user has too is not repeated for teammates.
  const sentences = new Map<string, string>();
  for (const comparison of [own, ...others]) {
    // A file that stops loading is a shift, and is named as one.
    const { anywhere } = comparison.after;
    const stillLoaded = kept.filter(
      ({ before, after }) => anywhere.has(before.identity) || anywhere.has(after.identity),
    );
    const narrowed = [...findNarrowed(comparison, stillLoaded)].flatMap(([path, pairs]) =>
      passagesText(
        own.after,
        pairs.map(({ before }) => before),
        `would go to ${nameIn(own.after, path)}, which loads less widely`,
      ),
    );
    const cut = passagesText(own.after, await findCutOff(comparison, kept, written), 'would be cut off');
    for (const text of [...narrowed, ...cut]) getOrMake(sentences, text, () => forWhom(comparison) + text);
  }
  return [...sentences.values()];
}

async function findLossesOfAssistants(
  trial: Trial,
  changes: readonly FileChange[],
  kept: Kept,
  written: ReadonlySet<string>,
): Promise<string[]> {
  const own = trial.own.after;
  const sentences: string[] = [];
  for (const { name, ...sides } of await compareOtherAssistants(trial, changes)) {
    for (const [to, pairs] of findNarrowed(sides, kept)) {
      for (const from of new Set(pairs.map(({ before }) => before.path)))
        sentences.push(`${name} reads ${nameIn(own, from)} too, and does not get the text in ${nameIn(own, to)}.`);
    }
    sentences.push(...passagesText(own, await findCutOff(sides, kept, written), `would be cut off for ${name}`));
  }
  return [...new Set(sentences)];
}

/** What happens to text that the change was not for. Only the files that it writes, or that it cuts, are parsed. */
export async function findTextEffects(trial: Trial, changes: readonly FileChange[], intent: Intent): Promise<string[]> {
  if (!changes.some(changesBody)) return [];
  const { kept, sideEffects } = await followWrittenText(trial.own, changes, intent);
  const written = new Set(await Promise.all(changes.map(({ path }) => identityOf(trial.own.after.launch.disk, path))));
  const forSameReaders = kept.filter((pair) => !isIn(intent.redirects, pair.before));
  const withoutPointer = kept.filter(({ after }) => !intent.pages?.includes(after.path));
  return [
    ...sideEffects,
    ...(await findLossesOfPeople(trial, forSameReaders, written)),
    // A rename is judged for each assistant in turn.
    ...(intent.follows ? [] : await findLossesOfAssistants(trial, changes, withoutPointer, written)),
  ];
}
