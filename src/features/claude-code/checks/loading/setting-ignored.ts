import { toStrictJson } from '../../../../analysis/edits/json-edits';
import { firstLine, type Fix, fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { type Layer, stringsIn } from '../../../../assistants/claude-code/settings/layers';
import type { IgnoredValue, SettingsProblem } from '../../../../assistants/claude-code/settings/settings-file';
import { flatMapAsync, isRecord } from '../../../../base/collections';
import type { Span } from '../../../../base/text';
import { parseJson } from '../../../../formats/json';
import type { ClaudeCheck } from '../check';

/** What is wrong with a value, and the value that was meant, where that is clear. */
interface Flaw {
  readonly message: string;
  readonly better?: unknown;
}

function occurrence({ path, file }: Layer, span: Span, { message, better }: Flaw): Occurrence[] {
  if (!file) return [];
  const text = JSON.stringify(better);
  const fixes = (): Fix[] =>
    better === undefined ? [] : fix('rewrite-value', `Change to ${text}`, path, file.source, [{ ...span, text }]);
  return [{ ...where(path, file, span), message, fixes }];
}

/** A string was written where its content, or a list of it, belongs. */
function meantValue({ expected, found }: SettingsProblem): unknown {
  if (typeof found !== 'string') return undefined;
  if (expected === 'list') return [found];
  const unquoted = parseJson(found);
  return (expected === 'boolean' || expected === 'number') && typeof unquoted === expected ? unquoted : undefined;
}

function syntaxError({ path, scope }: Layer, source: string, { message, span }: SettingsProblem): Occurrence {
  const outcome = scope === 'managed' ? 'refuses to start' : 'ignores this whole file';
  const fixes = (): Fix[] => {
    const after = toStrictJson(source);
    if (!isRecord(parseJson(after))) return [];
    return [
      { id: 'strict-json', title: 'Remove comments and trailing commas', changes: [{ path, before: source, after }] },
    ];
  };
  return { ...where(path, { source }, span), message: `Claude Code ${outcome}: ${message}.`, fixes };
}

function outcomeOf({ lost, replacement }: IgnoredValue): string {
  if (replacement !== undefined) return `uses ${JSON.stringify(replacement)} instead`;
  return lost ? `ignores "${lost}"` : 'ignores this value';
}

function wrongValues(layer: Layer): Occurrence[] {
  const { path, file, fault } = layer;
  if (!file) {
    // Where only we cannot read it, the finding is `undetermined`.
    const isNoFile = fault !== 'missing' && fault !== 'too-large' && fault !== 'unreadable';
    return isNoFile ? [{ ...firstLine(path), message: 'Claude Code cannot read this as a settings file.' }] : [];
  }
  const report = (problem: SettingsProblem, outcome: string): Occurrence[] =>
    occurrence(layer, problem.span, {
      message: `Claude Code ${outcome}: ${problem.message}.`,
      better: meantValue(problem),
    });
  if (!file.problems.length) return file.ignored.flatMap((problem) => report(problem, outcomeOf(problem)));
  return file.problems.flatMap((problem) =>
    problem.kind === 'syntax' ? syntaxError(layer, file.source, problem) : report(problem, 'ignores this whole file'),
  );
}

async function namesFolder({ disk, folder }: ClaudeLaunch, pattern: string): Promise<boolean> {
  if (pattern.endsWith('/')) return true;
  return !/[*?{]/.test(pattern) && (await disk.locate(disk.paths.resolve(folder, pattern))).kind === 'folder';
}

async function excludeFlaw(launch: ClaudeLaunch, { scope }: Layer, pattern: string): Promise<Flaw | undefined> {
  const { paths } = launch.disk;
  if (/^!(?!\()/.test(pattern))
    return { message: 'A leading ! does not take an exclude back: it excludes every other memory file.' };
  if (pattern.startsWith('~/')) {
    const better = paths.withSlashes(launch.home) + pattern.slice(1);
    return { message: 'This never matches: Claude Code does not expand ~ in an exclude.', better };
  }
  const isFolder = await namesFolder(launch, pattern);
  const forFiles = isFolder ? `${pattern.replace(/\/$/, '')}/**` : pattern;
  const isRelative = /^(?![A-Za-z]:[\\/])[\p{L}\p{N}._]|^\*(?!\*)/u.test(pattern);
  if (isRelative) {
    const absolute = paths.withSlashes(paths.resolve(launch.folder, forFiles));
    const better = scope === 'local' || pattern.startsWith('../') ? absolute : `**/${forFiles.replace(/^\.\//, '')}`;
    return { message: 'This never matches: Claude Code tries an exclude on the absolute path.', better };
  }
  if (!isFolder) return undefined;
  return { message: 'This never matches: an exclude must match the files, not their folder.', better: forFiles };
}

const flawedExcludes = (launch: ClaudeLaunch, layer: Layer): Promise<Occurrence[]> =>
  flatMapAsync(stringsIn(layer, 'claudeMdExcludes'), async ({ text, place }) => {
    const flaw = await excludeFlaw(launch, layer, text);
    return flaw ? occurrence(layer, place.span, flaw) : [];
  });

function ignoredMemoryFolder({ autoMemory, disk, folder }: ClaudeLaunch): Occurrence[] {
  if (!autoMemory.ignoredSetting) return [];
  const { layer, place, value } = autoMemory.ignoredSetting;
  // Only in personal settings for this project is it clear what the path was relative to.
  const isClear = layer.scope === 'local' && /^[\w.]/.test(String(value));
  return occurrence(layer, place.span, {
    message: 'Claude Code ignores this and uses the default folder: it must be an absolute path or a folder below ~/.',
    better: isClear ? disk.paths.resolve(folder, String(value)) : undefined,
  });
}

export const settingIgnored: ClaudeCheck = {
  code: 'setting-ignored',
  grade: 'warning',
  summary: 'Claude Code ignores a setting, or a whole settings file.',
  help: 'A comment, a trailing comma or [one wrong value](how-memory-loads.md#mistakes-in-settings) can make Claude Code ignore the whole file. A `claudeMdExcludes` pattern that cannot match, and a relative `autoMemoryDirectory`, are reported too.',
  fixes: [
    { id: 'rewrite-value', safe: false, summary: 'Rewrites the value.' },
    { id: 'strict-json', safe: false, summary: 'Removes comments and trailing commas.' },
  ],
  find: async ({ launch }) => [
    ...launch.layers.flatMap(wrongValues),
    ...(await flatMapAsync(launch.layers, (layer) => flawedExcludes(launch, layer))),
    ...ignoredMemoryFolder(launch),
  ],
};
