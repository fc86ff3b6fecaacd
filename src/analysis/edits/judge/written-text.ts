// What a change does to the passages of the files that it writes, whoever reads them.
import { groupBy } from '../../../base/collections';
import { findFrontMatter } from '../../../formats/front-matter';
import { parsePassages, type Passage } from '../../../formats/passages';
import type { Content, FileChange, Intent, Stretch } from '../../../model/plan';
import { comparePassages, type Pair } from '../../passages';
import { identityOf } from './reach';
import type { Comparison } from './trial';
import { nameIn, passagesText, quoted } from './words';

export interface FiledPassage extends Passage {
  readonly path: string;
  readonly identity: string;
}

export interface WrittenText {
  /** The passages that stay in some file, and are not meant to go. */
  readonly kept: readonly Pair<FiledPassage>[];
  readonly sideEffects: readonly string[];
}

const textIn = (content: Content | undefined): string => (typeof content === 'string' ? content : '');
const bodyOf = (source: string): string => source.slice(findFrontMatter(source)?.bodyStart);

/** A file that is converted to UTF-8 had no passages to follow. */
export const changesBody = ({ before, after }: FileChange): boolean =>
  typeof before !== 'object' && typeof after !== 'object' && bodyOf(textIn(before)) !== bodyOf(textIn(after));

export const isIn = (stretches: readonly Stretch[] | undefined, { path, start, end }: FiledPassage): boolean =>
  !!stretches?.some(
    ({ span, ...file }) =>
      file.path === path && (!span || (span.start <= end && start < Math.max(span.end, span.start + 1))),
  );

const hasWords = ({ text }: Passage): boolean => /[\p{L}\p{N}]/u.test(text);

interface Sides {
  readonly before: FiledPassage[];
  readonly after: FiledPassage[];
  /** The files that are past our limits. */
  readonly unread: string[];
}

async function readSides(
  { before: today, after: planned }: Comparison,
  changes: readonly FileChange[],
): Promise<Sides> {
  const files: { before: FiledPassage[]; after: FiledPassage[] }[] = [];
  const unread: string[] = [];
  for (const { path, before, after } of changes.filter(changesBody)) {
    const identity = await identityOf(planned.launch.disk, path);
    if (!/\.mdc?$/i.test(path) && !today.anywhere.has(identity)) continue;
    const [old, now] = [before, after].map((content) =>
      parsePassages(textIn(content))
        ?.filter(hasWords)
        .map((passage) => ({ ...passage, path, identity })),
    );
    if (old && now) files.push({ before: old, after: now });
    else unread.push(path);
  }
  return { before: files.flatMap(({ before }) => before), after: files.flatMap(({ after }) => after), unread };
}

/** Where a plan may reword a file, a title that only one side has is a reworded heading, and no other place. */
function findRefiled(kept: readonly Pair<FiledPassage>[], sides: Sides, intent: Intent): Pair<FiledPassage>[] {
  const oldTitles = new Set(sides.before.flatMap(({ headings }) => headings));
  const newTitles = new Set(sides.after.flatMap(({ headings }) => headings));
  const reworded = new Set(intent.rewords?.map(({ path }) => path));
  return kept.filter(({ before, after }) => {
    const isSameHeading = (title: string, index: number): boolean => {
      const now = after.headings[index] ?? '';
      return title === now || (reworded.has(before.path) && !newTitles.has(title) && !oldTitles.has(now));
    };
    const stays = before.headings.length === after.headings.length && before.headings.every(isSameHeading);
    return !stays && !isIn(intent.refiles, before);
  });
}

function placeText({ before, after }: Pair<FiledPassage>): string {
  const trail = ({ headings }: Passage): string => (headings.length ? quoted(headings.join(' > ')) : 'no heading');
  return `would stand under ${trail(after)} instead of ${trail(before)}`;
}

export async function followWrittenText(
  comparison: Comparison,
  changes: readonly FileChange[],
  intent: Intent,
): Promise<WrittenText> {
  const own = comparison.after;
  const sides = await readSides(comparison, changes);
  const { same, edited, lost, added } = comparePassages(sides.before, sides.after);
  const isMeantToStay = (passage: FiledPassage): boolean => !isIn(intent.drops, passage);
  const kept = [...same, ...edited].filter(({ before }) => isMeantToStay(before));
  // A short passage, such as a path alone, is not recognised once it is reworded. A new one stands in for it.
  const hasSuccessor = (passage: FiledPassage): boolean => isIn(intent.rewords, passage) && added.length > 0;
  const gone = lost.filter((passage) => isMeantToStay(passage) && !hasSuccessor(passage));
  const reworded = edited.map(({ before }) => before).filter((it) => isMeantToStay(it) && !isIn(intent.rewords, it));
  const refiled = groupBy(findRefiled(kept, sides, intent), placeText);
  return {
    kept,
    sideEffects: [
      ...sides.unread.map((path) => `${nameIn(own, path)} is too large or intricate to check that its text is kept.`),
      ...passagesText(own, gone, 'would be lost'),
      ...passagesText(own, reworded, 'would be reworded'),
      ...[...refiled].flatMap(([fate, pairs]) =>
        passagesText(
          own,
          pairs.map(({ before }) => before),
          fate,
        ),
      ),
    ],
  };
}
