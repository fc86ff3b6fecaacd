import { ObjectReader } from './object-reader';
import { readMoves, readTree } from './plumbing';
import { GitFailure, type Snapshot } from './port';
import type { GitRunner } from './run';

const FROM_MERGE_BASE = /^(.+)\.\.\.(?:HEAD|@)?$/;
const DEEPEN = 'This clone is shallow: fetch its history with "git fetch --unshallow" (in CI, fetch-depth: 0).';

const objectNamed = async (git: GitRunner, name: string): Promise<string> =>
  (await git.text(['rev-parse', '--verify', '--quiet', '--end-of-options', name])).trim();

async function failureOfHistory(git: GitRunner, message: string): Promise<GitFailure> {
  const isShallow = (await git.text(['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  return new GitFailure(isShallow ? `${message} ${DEEPEN}` : message);
}

async function resolve(git: GitRunner, revision: string): Promise<string> {
  if (revision.includes('..')) {
    throw new GitFailure(`"${revision}" is a range. Name one revision, such as main, or main... for the merge base.`);
  }
  const object = await objectNamed(git, `${revision}^{commit}`);
  if (/^[\da-f]+$/.test(object)) return object;
  const unknown = `Git knows no revision "${revision}" here.`;
  if (await objectNamed(git, `origin/${revision}`)) throw new GitFailure(`${unknown} It knows "origin/${revision}".`);
  throw await failureOfHistory(git, unknown);
}

async function mergeBaseWith(git: GitRunner, revision: string): Promise<string> {
  const base = (await git.text(['merge-base', await resolve(git, revision), 'HEAD'])).trim();
  if (base) return base;
  throw await failureOfHistory(git, `"${revision}" and HEAD have no commit in common here.`);
}

async function unfetchedObjects(git: GitRunner, tree: string): Promise<Set<string>> {
  const output = await git.text(['rev-list', '--objects', '--quiet', '--missing=print', '--indexed-objects', tree]);
  return new Set(output.match(/(?<=^\?)\w+/gm));
}

export async function takeSnapshot(git: GitRunner, revision: string): Promise<Snapshot> {
  const branch = FROM_MERGE_BASE.exec(revision)?.[1];
  const commit = await (branch ? mergeBaseWith(git, branch) : resolve(git, revision));
  const tree = `${commit}^{tree}`;
  const [entries, ignored, unfetched] = await Promise.all([
    readTree(git, commit),
    git.records(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']),
    // A failure here is that of `readTree` too, which has the better words for it.
    unfetchedObjects(git, tree).catch(() => new Set<string>()),
  ]);
  const sizes = new ObjectReader(git, '--batch-check');
  const contents = new ObjectReader(git, '--batch');
  return {
    entries,
    ignored,
    unfetched,
    async renames() {
      const { departures } = await readMoves(git, ['diff-index', '--cached', tree]);
      return new Map(departures.flatMap(({ name, renamedTo }) => (renamedTo ? [[name, renamedTo]] : [])));
    },
    size: async (object) => (await sizes.get(object)).size,
    read: async (object) => (await contents.get(object)).bytes,
    close() {
      sizes.close();
      contents.close();
    },
  };
}
