import type { GitEntry, GitSettings, IndexEntry } from './port';
import type { GitRunner } from './run';

const KINDS: Readonly<Record<string, GitEntry['kind']>> = { 120000: 'link', 160000: 'submodule' };

/** `<mode> blob <object>\t<name>` in a tree, and `<tag> <mode> <object> <stage>\t<name>` in the index. */
const RECORD = /^(?:\S )?(\d+) (?:blob |commit )?(\w+)[^\t]*\t([^]*)/;

function entryOf(record: string): GitEntry {
  const [, mode = '', object = '', name = ''] = RECORD.exec(record) ?? [];
  return mode === '100755'
    ? { name, kind: 'file', isExecutable: true, object }
    : { name, kind: KINDS[mode] ?? 'file', object };
}

// Windows allows a command line of 32,767 characters. Past this it is also quicker to ask about all files.
const MAX_NAMES_LENGTH = 8000;

/** The operands that narrow a question to `names`. The answer may hold other files too. */
export const pathspecsFor = (names: ReadonlySet<string>): string[] =>
  [...names].join(' ').length > MAX_NAMES_LENGTH ? [] : ['--', ...names];

export async function readIndex(git: GitRunner): Promise<IndexEntry[]> {
  const records = await git.records(['ls-files', '-z', '--stage', '-t']);
  return records.map((record) => ({ ...entryOf(record), skipped: record.startsWith('S') }));
}

/** `file:<origin>\0<key>\n<value>\0`. A key alone has no line break. */
const SETTING = /(?:file:([^\0]*)|[^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g;

const GIT_FALSE = /^(false|no|off|0*)$/i;

/** Starting git costs more than its work, so one run reads all. Only git can expand a path, so that takes another. */
export async function readSettings(git: GitRunner): Promise<GitSettings> {
  const settings = [...(await git.text(['config', '-z', '--list', '--show-origin'])).matchAll(SETTING)];
  // Of two values for one key, the later counts.
  const values = new Map(settings.map(([, , key, value = 'true']) => [key, value]));
  const switchOf = (key: string): boolean | undefined =>
    values.has(key) ? !GIT_FALSE.test(values.get(key) ?? '') : undefined;
  const excludesFile =
    values.has('core.excludesfile') && (await git.text(['config', '-z', '--path', '--get', 'core.excludesFile']));
  return {
    excludesFile: excludesFile ? excludesFile.slice(0, -1) : undefined,
    ignoreCase: switchOf('core.ignorecase') ?? false,
    fileMode: switchOf('core.filemode'),
    files: [...new Set(settings.flatMap(([, file]) => file ?? []))],
  };
}

export async function readTree(git: GitRunner, tree: string): Promise<GitEntry[]> {
  return (await git.records(['ls-tree', '-r', '-z', '--full-tree', tree])).map(entryOf);
}

/** A file that a commit, or the index, no longer has under its name. */
export interface Departure {
  /** Empty for the index. */
  readonly commit: string;
  readonly name: string;
  readonly renamedTo?: string;
  /** How much of its text git found under the new name, in percent. */
  readonly likeness?: number;
}

/** The files that left, and those that are new. */
export interface Changes {
  readonly departures: Departure[];
  readonly arrivals: Pick<Departure, 'commit' | 'name'>[];
}

/** `command` is `diff-tree` or `diff-index`, and its operands. `statuses` are git's letters for the changes to read. */
async function readChanges(
  git: GitRunner,
  command: readonly string[],
  statuses: string,
  input?: string,
): Promise<Changes> {
  const [verb = '', ...operands] = command;
  const records = await git.records(
    [verb, '-r', '-z', '--name-status', `--diff-filter=${statuses}`, ...operands],
    input,
  );
  const changes: Changes = { departures: [], arrivals: [] };
  let commit = '';
  let at = 0;
  const next = (): string => records[at++] ?? '';
  while (at < records.length) {
    const record = next();
    if (record === 'D') changes.departures.push({ commit, name: next() });
    else if (record === 'A') changes.arrivals.push({ commit, name: next() });
    else if (record.startsWith('R'))
      changes.departures.push({ commit, name: next(), renamedTo: next(), likeness: Number(record.slice(1)) });
    else commit = record;
  }
  return changes;
}

export const readDepartures = async (
  git: GitRunner,
  command: readonly string[],
  input?: string,
): Promise<Departure[]> => (await readChanges(git, command, 'DR', input)).departures;

/** The same with renames told from deletions. Where a partial clone lacks the texts, only unchanged files are paired. */
export const readMoves = (git: GitRunner, command: readonly string[], input?: string): Promise<Changes> =>
  readChanges(git, [...command, '-M'], 'ADR', input).catch(() =>
    readChanges(git, [...command, '-M100%'], 'ADR', input),
  );
