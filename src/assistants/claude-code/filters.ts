import { getOrMake, groupBy } from '../../base/collections';
import { GitignoreList, isMatch } from '../../workspace/patterns/gitignore-list';
import type { Cause } from './entries';
import type { Configuration } from './settings/configuration';
import { type Layer, type ListedString, stringsIn } from './settings/layers';

/** Gives the cause if a setting keeps the file at any of these paths from loading. */
export type Filter = (paths: readonly string[]) => Cause | undefined;

const OUT_OF_TIME: Cause = { kind: 'undetermined', limit: 'time' };

/** Claude Code also tries an absolute pattern with the links in its fixed leading folders resolved. */
async function withRealPrefix({ disk }: Configuration, pattern: string): Promise<string[]> {
  const { paths } = disk;
  const prefix = /^[^*?{[]*\//.exec(pattern)?.[0] ?? '';
  if (!paths.isAbsolute(prefix) || prefix.length > 4096) return [pattern];
  const { realPath } = await disk.locate(paths.resolve(prefix));
  const real = paths.withSlashes(paths.child(realPath, '')) + pattern.slice(prefix.length);
  return real === pattern ? [pattern] : [pattern, real];
}

type PathTest = (path: string) => Cause | undefined;

const causesFrom = (tests: readonly PathTest[], path: string): Cause[] => tests.flatMap((test) => test(path) ?? []);

function firstCause(causesOf: (path: string) => readonly Cause[]): Filter {
  return (paths) => {
    const causes = [...new Set(paths)].flatMap(causesOf);
    return causes.find(({ kind }) => kind !== 'undetermined') ?? causes[0];
  };
}

export async function excludeFilter(configuration: Configuration): Promise<Filter> {
  const patterns = configuration.layers.flatMap((layer) => stringsIn(layer, 'claudeMdExcludes'));
  if (!patterns.length) return () => undefined;
  const { paths } = configuration.disk;
  const { shellGlob } = await import('../../formats/shell-glob');
  const tests: PathTest[] = [];
  for (const { text, place } of patterns) {
    for (const spelling of await withRealPrefix(configuration, text.replaceAll('\\', '/'))) {
      const matches = shellGlob(spelling);
      tests.push((path: string): Cause | undefined => {
        const outcome = matches(paths.withSlashes(path));
        return outcome === 'undetermined'
          ? OUT_OF_TIME
          : outcome
            ? { kind: 'excluded', pattern: text, place }
            : undefined;
      });
    }
  }
  const results = new Map<string, Cause[]>();
  return firstCause((path) => getOrMake(results, path, () => causesFrom(tests, path)));
}

interface DenyLine {
  readonly base: string;
  readonly text: string;
  readonly owner: ListedString;
}

async function denyLines(configuration: Configuration, layer: Layer, owner: ListedString): Promise<DenyLine[]> {
  const {
    disk: { paths },
    folder,
    home,
    configDir,
  } = configuration;
  const root = paths.lineage(folder)[0] ?? folder;
  const pattern = ['*', 'Read', 'Read(*)'].includes(owner.text) ? '//**' : /^Read\((.+)\)$/.exec(owner.text)?.[1];
  if (!pattern) return [];
  const withoutTail = (text: string): string => (text === '/**' ? '**' : text.replace(/\/\*\*$/, ''));
  const [, anchor, rest = ''] = /^(\/\/|~\/|\/)(.*)$/.exec(pattern) ?? [];
  if (!anchor) return [{ base: folder, text: withoutTail(pattern.replace(/^\.\//, '')), owner }];
  const drive = anchor === '//' && paths.platform === 'win32' ? /^([a-z])\/(.*)/i.exec(rest) : null;
  const base = drive
    ? paths.resolve(`${drive[1]}:/`)
    : anchor === '//'
      ? root
      : anchor === '~/'
        ? home
        : layer.scope === 'user'
          ? configDir
          : folder;
  const below = drive?.[2] ?? rest;
  const [, real] = await withRealPrefix(configuration, paths.withSlashes(paths.child(base, '')) + below);
  const realLines = real ? [{ base: root, text: withoutTail(real.slice(real.indexOf('/'))), owner }] : [];
  return [{ base, text: withoutTail(`/${below}`), owner }, ...realLines];
}

/** `Read(...)` rules form one gitignore list for each settings file and base folder. */
export async function denyFilter(configuration: Configuration): Promise<Filter> {
  const { paths } = configuration.disk;
  const tests: PathTest[] = [];
  for (const layer of configuration.layers) {
    const lines = await Promise.all(
      stringsIn(layer, 'permissions', 'deny').map((rule) => denyLines(configuration, layer, rule)),
    );
    for (const [base, group] of groupBy(lines.flat(), (line) => line.base)) {
      const list = new GitignoreList(group);
      tests.push((path: string): Cause | undefined => {
        const verdict = paths.contains(base, path) ? list.decide(paths.relative(base, path)) : undefined;
        if (verdict === 'undetermined') return OUT_OF_TIME;
        return isMatch(verdict)
          ? { kind: 'denied', pattern: verdict.owner.text, place: verdict.owner.place }
          : undefined;
      });
    }
  }
  // Not remembered: it is asked about every file that is read, not only about memory files.
  return firstCause((path) => causesFrom(tests, path));
}
