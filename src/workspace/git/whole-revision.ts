import type { Site } from '../site';
import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { getOrMake } from '../../base/collections';
import { Refusal } from '../../base/refusal';
import { type FileSystem, type FolderEntry, MISSING } from '../file-system';

interface TreeEntry extends FolderEntry {
  readonly size: number;
  readonly object: string;
}

/** Plumbing only, with nothing of the repository's configuration that would run a program or fetch. */
async function git(checkout: string, ...args: string[]): Promise<Buffer> {
  const { stdout } = await promisify(execFile)(
    'git',
    ['-C', checkout, '-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never', ...args],
    {
      // Windows looks for the program in the working folder first.
      cwd: dirname(process.execPath),
      env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0' },
      encoding: 'buffer',
      maxBuffer: 1 << 29,
    },
  );
  return stdout;
}

async function treeOf(checkout: string, revision: string): Promise<string> {
  try {
    return (await git(checkout, 'rev-parse', '--verify', '--end-of-options', `${revision}^{tree}`)).toString().trim();
  } catch (error) {
    throw new Refusal(
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? 'Git is not installed.'
        : `Git knows no revision "${revision}" here.`,
    );
  }
}

const recordsOf = (output: Buffer): string[] => output.toString().split('\0').filter(Boolean);

/** The checkout as it was at a revision. What git does not keep (ignored files, submodules, the rest of the disk) is as it is now. */
export async function revisionFileSystem(site: Site, revision: string, now: FileSystem): Promise<FileSystem> {
  if (!site.git) throw new Refusal(`${site.folder} is not in a git repository.`);
  const { paths } = site.disk;
  const { checkout } = site.git;
  const tree = await treeOf(checkout, revision);
  const ignored = recordsOf(
    await git(checkout, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'),
  );
  const current = new Set(['.git', ...ignored].map((name) => paths.resolve(checkout, name)));
  const entries = new Map<string, TreeEntry>();
  const children = new Map<string, Map<string, FolderEntry>>();
  const addChild = (path: string, kind: FolderEntry['kind']): void => {
    const siblings = getOrMake(children, paths.parent(path), () => new Map());
    if (!siblings.has(path)) siblings.set(path, { name: paths.name(path), kind });
  };
  for (const record of recordsOf(await git(checkout, 'ls-tree', '-r', '-t', '-l', '-z', '--full-tree', tree))) {
    const [, mode, type, object = '', size, name = ''] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(record) ?? [];
    const path = paths.resolve(checkout, name);
    const kind = type !== 'blob' ? 'folder' : mode === '120000' ? 'link' : 'file';
    if (type === 'commit') current.add(path);
    else entries.set(path, { name, kind, object, size: Number(size) || 0 });
    addChild(path, kind);
  }
  for (const path of current) {
    const { kind } = await now.probe(path);
    if (kind === 'missing' || kind === 'unreadable') continue;
    for (const step of paths.below(checkout, path)) addChild(step, step === path ? kind : 'folder');
  }
  const isCurrent = (path: string): boolean =>
    !entries.has(path) &&
    (!paths.contains(checkout, path) || paths.below(checkout, path).some((step) => current.has(step)));
  const blob = (entry?: TreeEntry): Promise<Buffer | undefined> =>
    entry ? git(checkout, 'cat-file', 'blob', entry.object).catch(() => undefined) : Promise.resolve(undefined);
  return {
    async probe(path) {
      if (isCurrent(path)) return now.probe(path);
      const entry = entries.get(path);
      if (!entry) return children.has(path) ? { ...MISSING, kind: 'folder' } : MISSING;
      return {
        ...MISSING,
        kind: entry.kind,
        size: entry.size,
        linkTarget: entry.kind === 'link' ? (await blob(entry))?.toString() : undefined,
      };
    },
    list: (folder) =>
      isCurrent(folder) ? now.list(folder) : Promise.resolve([...(children.get(folder)?.values() ?? [])]),
    read: (file) => (isCurrent(file) ? now.read(file) : blob(entries.get(file))),
  };
}
