import { getOrMake, groupBy } from '../../base/collections';
import { type Departure, readDepartures, readMoves } from './plumbing';
import type { Removal } from './port';
import type { GitRunner } from './run';

/** How far back the history is read, along first parents. */
const MAX_COMMITS = 2000;

// Windows allows a command line of 32,767 characters. Past this it is also quicker to ask about all files.
const MAX_NAMES_LENGTH = 8000;

const STAGED = ['diff-index', '--cached', 'HEAD'];
const COMMITTED = ['diff-tree', '--stdin'];

/** Newest first, from each commit to the line that has `diff-tree` compare it with its first parent. */
async function recentCommits(git: GitRunner): Promise<Map<string, string>> {
  const output = await git.text(['rev-list', '--first-parent', '--parents', `-${MAX_COMMITS}`, 'HEAD', '--']);
  return new Map([...output.matchAll(/^(\w+) \w+/gm)].map(([pair, commit = '']) => [commit, `${pair}\n`]));
}

/** Newest first. */
async function departuresIn(git: GitRunner, commits: Map<string, string>, pathspecs: string[]): Promise<Departure[]> {
  const [staged, committed] = await Promise.all([
    readDepartures(git, [...STAGED, ...pathspecs]),
    readDepartures(git, [...COMMITTED, ...pathspecs], [...commits.values()].join('')),
  ]);
  return staged.concat(committed);
}

export async function findRemovedFiles(git: GitRunner): Promise<string[]> {
  const departures = await departuresIn(git, await recentCommits(git), []);
  return [...new Set(departures.map(({ name }) => name))];
}

/** The name itself, and each folder above it. */
const namesAbove = (name: string): string[] =>
  name.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));

/** For each of `names`, the departures at or below it, in their order. */
function byName(names: ReadonlySet<string>, departures: readonly Departure[]): Map<string, Departure[]> {
  const groups = new Map<string, Departure[]>();
  for (const departure of departures) {
    for (const name of namesAbove(departure.name))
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

export async function findRemovals(git: GitRunner, names: readonly string[]): Promise<Map<string, Removal>> {
  const asked = new Set(names);
  const pathspecs = names.join(' ').length > MAX_NAMES_LENGTH ? [] : ['--', ...names];
  const commits = await recentCommits(git);
  const history = byName(asked, await departuresIn(git, commits, pathspecs));

  // Git sees a rename only when it looks at the whole commit, so that is done for just the commits that matter.
  const deciding = new Set([...history.values()].map(([last]) => last?.commit));
  const lines = [...commits].filter(([commit]) => deciding.has(commit)).map(([, line]) => line);
  const moves = await Promise.all([
    deciding.has('') ? readMoves(git, STAGED) : [],
    lines.length ? readMoves(git, COMMITTED, lines.join('')) : [],
  ]);
  const movesByName = byName(asked, moves.flat());
  return new Map([...history].map(([name, all]) => [name, removalOf(name, all, movesByName.get(name) ?? [])]));
}
