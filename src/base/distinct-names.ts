// Short names for paths, told apart as an editor's tabs are. "…" marks every folder that is left out.
import { groupBy } from './collections';

/** What says that a path does not start here. It is never left out. */
const ANCHOR = /^(?:~\/|(?:\.\.\/)+)?/;
/** Such as CLAUDE.md and SKILL.md, which say nothing without a folder. */
const CONVENTIONAL_NAME = /^[A-Z]+\./;

interface SplitPath {
  readonly path: string;
  readonly anchor: string;
  readonly folders: readonly string[];
  readonly file: string;
}

function split(path: string): SplitPath {
  const anchor = ANCHOR.exec(path)?.[0] ?? '';
  const parts = path.slice(anchor.length).split('/');
  return { path, anchor, folders: parts.slice(0, -1), file: parts.at(-1) ?? '' };
}

function keeping({ anchor, folders, file }: SplitPath, start: number, end: number): string {
  const before = start > 0 ? ['…'] : [];
  const after = end < folders.length ? ['…'] : [];
  return anchor + [...before, ...folders.slice(start, end), ...after, file].join('/');
}

/** Keeps the fewest folders that no namesake has, and of those the nearest to the file. */
function shortestAmong(own: SplitPath, namesakes: readonly SplitPath[]): string {
  const { path, anchor, folders, file } = own;
  const rivals = namesakes.filter((it) => it.path !== path && it.anchor === anchor);
  if (!rivals.length && !CONVENTIONAL_NAME.test(file)) return keeping(own, folders.length, folders.length);
  for (let kept = 1; kept < folders.length; kept++) {
    for (let end = folders.length; end >= kept; end--) {
      const part = `/${folders.slice(end - kept, end).join('/')}/${end === folders.length ? file : ''}`;
      if (!rivals.some((rival) => `/${rival.path}`.includes(part))) return keeping(own, end - kept, end);
    }
  }
  return path;
}

/** Paths that are shown together, written with slashes. */
export class DistinctNames {
  private readonly byFile: Map<string, SplitPath[]>;

  constructor(paths: Iterable<string>) {
    this.byFile = groupBy([...new Set(paths)].map(split), ({ file }) => file);
  }

  /** Such as `…/api/CLAUDE.md` or `~/…/style.md`. The file's name is whole. */
  shortPath(path: string): string {
    const own = split(path);
    return shortestAmong(own, this.byFile.get(own.file) ?? []);
  }

  /** The file's name alone, unless another file has it too. */
  name(path: string): string {
    const { file } = split(path);
    return this.byFile.get(file)?.some((it) => it.path !== path) ? this.shortPath(path) : file;
  }
}
