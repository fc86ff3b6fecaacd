import { getOrMake, groupBy } from '../../base/collections';
import { folderOfName } from '../../base/paths';
import { asInput, type Step } from './mainline';
import { withNamesakes } from './namesakes';
import { type Departure, pathspecsFor, readDepartures, readMoves } from './plumbing';
import type { Removal } from './port';
import type { GitRunner } from './run';

const STAGED = ['diff-index', '--cached', 'HEAD'];
const COMMITTED = ['diff-tree', '--stdin'];

const committedIn = async (git: GitRunner, steps: readonly Step[], pathspecs: string[]): Promise<Departure[]> =>
  steps.length ? readDepartures(git, [...COMMITTED, ...pathspecs], asInput(steps)) : [];

/** The steps of the history, and the departures in the index and in those steps. Both newest first. */
export interface Survey {
  readonly steps: readonly Step[];
  readonly departures: readonly Departure[];
}

export async function takeSurvey(git: GitRunner, mainline: Promise<Step[]>): Promise<Survey> {
  try {
    const [steps, staged] = await Promise.all([mainline, readDepartures(git, STAGED)]);
    return { steps, departures: staged.concat(await committedIn(git, steps, [])) };
  } catch (error) {
    if (await git.text(['rev-parse', '--verify', '--quiet', 'HEAD'])) throw error;
    // Before the first commit, nothing has been removed.
    return { steps: [], departures: [] };
  }
}

/** For each of `names`, the departures at or below it, in their order. */
function byName(names: ReadonlySet<string>, departures: readonly Departure[]): Map<string, Departure[]> {
  const groups = new Map<string, Departure[]>();
  for (const departure of departures) {
    for (let { name } = departure; name; name = folderOfName(name))
      if (names.has(name)) getOrMake(groups, name, () => []).push(departure);
  }
  return groups;
}

/** A folder was renamed if most of its files went to one other folder under the same names. */
function destinationOf(name: string, departures: readonly Departure[]): string | undefined {
  const byDestination = groupBy(departures, ({ name: file, renamedTo }) => {
    const rest = file.slice(name.length);
    return renamedTo?.endsWith(rest) ? renamedTo.slice(0, renamedTo.length - rest.length) : undefined;
  });
  return [...byDestination].find(([, group]) => group.length * 2 > departures.length)?.[0];
}

function removalOf(name: string, newestFirst: readonly Departure[], moves: readonly Departure[]): Removal {
  const last = moves.filter(({ commit }) => commit === newestFirst[0]?.commit);
  const files = new Set(newestFirst.map((departure) => departure.name));
  return { renamedTo: destinationOf(name, last), ranEmpty: last.length * 2 < files.size };
}

const lastCommits = (history: ReadonlyMap<string, readonly Departure[]>): Set<string | undefined> =>
  new Set([...history.values()].map(([last]) => last?.commit));

/** As the survey, but the last departure of each name lies in a single step. */
async function historyOf(
  git: GitRunner,
  { steps, departures }: Survey,
  names: ReadonlySet<string>,
): Promise<[Step[], Map<string, Departure[]>]> {
  const deciding = lastCommits(byName(names, departures));
  const strides = steps.filter(({ newer, parts }) => parts && deciding.has(newer));
  const singles = strides.flatMap(({ parts = [] }) => parts);
  const closer = await committedIn(git, singles, pathspecsFor(names));

  const finerSteps = steps.flatMap((step) => (deciding.has(step.newer) && step.parts) || step);
  const inStride = new Set(strides.map(({ newer }) => newer));
  const all = departures.filter(({ commit }) => !inStride.has(commit)).concat(closer);
  const byCommit = groupBy(all, ({ commit }) => commit);
  const inOrder = ['', ...finerSteps.map(({ newer }) => newer)].flatMap((commit) => byCommit.get(commit) ?? []);
  return [finerSteps, byName(names, inOrder)];
}

export async function findRemovals(
  git: GitRunner,
  survey: Survey,
  asked: readonly string[],
): Promise<Map<string, Removal>> {
  const names = new Set(asked);
  const [steps, history] = await historyOf(git, survey, names);

  // Git sees a rename only when it looks at the whole commit, so that is done for just the commits that matter.
  const deciding = lastCommits(history);
  const decidingSteps = steps.filter(({ newer }) => deciding.has(newer));
  const input = asInput(decidingSteps);
  const moves = await Promise.all([
    deciding.has('') ? readMoves(git, STAGED).then(withNamesakes) : [],
    input ? readMoves(git, COMMITTED, input).then(withNamesakes) : [],
  ]);
  const movesByName = byName(names, moves.flat());
  const commitBefore = new Map(decidingSteps.map(({ newer, older }) => [newer, older]));
  const removals = new Map<string, Removal>();
  for (const [name, all] of history) {
    const lastCommit = commitBefore.get(all[0]?.commit ?? '');
    removals.set(name, { ...removalOf(name, all, movesByName.get(name) ?? []), lastCommit });
  }
  return removals;
}
