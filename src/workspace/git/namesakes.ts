// Git pairs files by their text, so it loses one that was moved and rewritten, and follows the largest part of a split one.
import { groupBy } from '../../base/collections';
import { leafOfName } from '../../base/paths';
import type { Changes, Departure } from './plumbing';

/** Any folder may have one of its own. */
export const NAME_IN_ANY_FOLDER =
  /^(\W|_|(index|main|mod|lib|page|layout|route|types|utils|package|README|SKILL|CLAUDE|AGENTS)\.)|^[^.]*$/;

const SEVERAL_WORDS = /[a-z][-_A-Z]\w/;

/** From this likeness, git's pair stands even against a new file of the same name. */
const SURE_LIKENESS = 90;

/** Under this, two files may share no more than a licence and their imports. */
const FAIR_LIKENESS = 60;

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
const withUsualExtension = (path: string): string =>
  path.replace(/(\.d)?\.[cm]?[jt]sx?$/, '.js').replace(/\.mdx$/, '.md');
const keyOf = ({ commit, name }: Pick<Departure, 'commit' | 'name'>): string =>
  `${commit} ${withUsualExtension(leafOfName(name))}`;

/** A name of one word is the same file only straight up or down, or in a folder of the same name. */
function mayBeSameFile(from: string, to: string): boolean {
  if (withUsualExtension(from) === withUsualExtension(to)) return true;
  const isUpOrDown = to.startsWith(folderOf(from)) || from.startsWith(folderOf(to));
  const keepsFolderName = from.split('/').at(-2) === to.split('/').at(-2);
  return (
    !NAME_IN_ANY_FOLDER.test(leafOfName(from)) &&
    (isUpOrDown || keepsFolderName || SEVERAL_WORDS.test(leafOfName(from)))
  );
}

/** It kept neither its name nor its folder, and little of its text. */
const isChancePair = ({ name, renamedTo = name, likeness = 0 }: Departure): boolean =>
  likeness < FAIR_LIKENESS && leafOfName(renamedTo) !== leafOfName(name) && !renamedTo.startsWith(folderOf(name));

/** If one file of a name leaves in a commit, and one new file takes that name, it has moved there. */
export function withNamesakes({ departures, arrivals }: Changes): Departure[] {
  const left = groupBy(departures, keyOf);
  const came = groupBy(arrivals, keyOf);
  return departures.map((departure) => {
    const [arrival, ...others] = came.get(keyOf(departure)) ?? [];
    const isOnlyPair = arrival && !others.length && left.get(keyOf(departure))?.length === 1;
    const { name, renamedTo = '', likeness = 0 } = departure;
    if (leafOfName(renamedTo) === leafOfName(name) || likeness >= SURE_LIKENESS) return departure;
    if (isOnlyPair && mayBeSameFile(name, arrival.name)) return { ...departure, renamedTo: arrival.name };
    return isChancePair(departure) ? { ...departure, renamedTo: undefined } : departure;
  });
}
