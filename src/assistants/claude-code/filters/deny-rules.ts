import { flatMapAsync, groupBy } from '../../../base/collections';
import type { Paths } from '../../../base/paths';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';
import { type ClaudeConfig, managedLayers } from '../settings/configuration';
import { type Layer, type ListedString, stringsIn, topSetting } from '../settings/layers';
import { causesFrom, type Filter, firstCause, NO_FILTER, PAST_LIMIT, type PathTest, withRealPrefix } from './filter';

interface DenyLine {
  /** The folder that the pattern is relative to. Without one, it is matched against the whole path in POSIX form. */
  readonly base?: string;
  readonly text: string;
  readonly owner: ListedString;
}

const DENIES_EVERY_READ = ['*', 'Read', 'Read(*)'];

/** On Windows a pattern may have backslashes only if it starts with a drive, `~\` or `\`. */
function withUnixAnchor(paths: Paths, pattern: string): string {
  if (paths.platform !== 'win32') return pattern;
  if (/^[a-z]:[\\/]/i.test(pattern)) return `/${paths.inPosixForm(pattern)}`;
  return /^~?\\/.test(pattern) ? paths.withSlashes(pattern) : pattern;
}

const withoutTail = (text: string): string => (text === '/**' ? '**' : text.replace(/\/\*\*$/, ''));

function baseOf({ home, configDir, folder }: ClaudeConfig, layer: Layer, anchor: string): string | undefined {
  if (anchor === '//') return undefined;
  if (anchor === '~/') return home;
  return layer.scope === 'user' ? configDir : folder;
}

async function denyLines(config: ClaudeConfig, layer: Layer, owner: ListedString): Promise<DenyLine[]> {
  const { paths } = config.disk;
  const written = DENIES_EVERY_READ.includes(owner.text) ? '//**' : /^Read\((.+)\)$/.exec(owner.text)?.[1];
  if (!written) return [];
  const pattern = withUnixAnchor(paths, written);
  const anchor = /^(\/\/|~\/|\/)/.exec(pattern)?.[0];
  if (!anchor) return [{ base: config.folder, text: withoutTail(pattern.replace(/^\.\//, '')), owner }];

  const base = baseOf(config, layer, anchor);
  const rest = pattern.slice(anchor.length);
  const line = { base, text: withoutTail(`/${rest}`), owner };
  const absolute = base ? paths.withSlashes(paths.child(base, '')) + rest : paths.fromPosixForm(`/${rest}`);
  const real = paths.lacksDrive(absolute) ? undefined : await withRealPrefix(config, absolute);
  return real ? [line, { text: withoutTail(paths.inPosixForm(real)), owner }] : [line];
}

function testOf(paths: Paths, base: string | undefined, lines: readonly DenyLine[]): PathTest {
  const list = new GitignoreList(lines);
  return (path) => {
    if (base && !paths.contains(base, path)) return undefined;
    const verdict = list.decide(base ? paths.relative(base, path) : paths.inPosixForm(path).slice(1));
    if (verdict === 'undetermined') return PAST_LIMIT;
    return isMatch(verdict) ? { kind: 'denied', pattern: verdict.owner.text, place: verdict.owner.place } : undefined;
  };
}

/** The settings whose permission rules count. */
export function permissionLayers({ layers }: ClaudeConfig): readonly Layer[] {
  const managed = managedLayers(layers);
  return topSetting(managed, 'allowManagedPermissionRulesOnly')?.value === true ? managed : layers;
}

/** `Read(...)` rules form one gitignore list for each settings file and base folder. */
export async function denyFilter(config: ClaudeConfig): Promise<Filter> {
  const tests: PathTest[] = [];
  for (const layer of permissionLayers(config)) {
    const rules = stringsIn(layer, 'permissions', 'deny');
    const lines = await flatMapAsync(rules, (rule) => denyLines(config, layer, rule));
    for (const [base, group] of groupBy(lines, (line) => line.base)) {
      tests.push(testOf(config.disk.paths, base, group));
    }
  }
  if (!tests.length) return NO_FILTER;
  // Not cached: it is asked about every file that is read, not only about memory files.
  return firstCause((path) => causesFrom(tests, path));
}
