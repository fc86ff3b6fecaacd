import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { type Layer, stringsIn } from '../../../assistants/claude-code/settings/layers';
import { parseSettings } from '../../../assistants/claude-code/settings/settings-file';
import type { Span } from '../../../base/text';
import { toStrictJson } from '../../edits/json-edits';
import { type Check, firstLine, type Fix, fix, type Occurrence, where } from '../finding';

function replacement({ path, file }: Layer, span: Span, value: unknown): Fix[] {
  return file && value !== undefined
    ? fix('rewrite-value', `Change to ${JSON.stringify(value)}`, path, file.source, [
        { ...span, text: JSON.stringify(value) },
      ])
    : [];
}

function rejections(layer: Layer): Occurrence[] {
  const { path, scope, file, fault } = layer;
  if (fault && fault !== 'missing' && fault !== 'too-large')
    return [{ ...firstLine(path), message: 'Claude Code cannot read this as a settings file.' }];
  return (file?.problems ?? []).map(({ kind, message, span }) => {
    const source = file?.source ?? '';
    const outcome =
      scope !== 'managed' ? 'ignores this whole file' : kind === 'syntax' ? 'refuses to start' : 'ignores this key';
    const fixes = (): Fix[] => {
      const written = source.slice(span.start, span.end);
      if (kind === 'value' && message.endsWith('true or false') && /^"(true|false)"$/.test(written))
        return replacement(layer, span, written === '"true"');
      if (kind === 'value')
        return message.includes('a list') && written.startsWith('"')
          ? replacement(layer, span, [JSON.parse(written)])
          : [];
      const after = toStrictJson(source);
      const works = !parseSettings({ source: after }).problems.some((problem) => problem.kind === 'syntax');
      return works
        ? [
            {
              id: 'strict-json',
              title: 'Remove comments and trailing commas',
              changes: [{ path, before: source, after }],
            },
          ]
        : [];
    };
    return {
      ...where(path, file ?? { source }, span),
      message: `Claude Code ${outcome}: ${message}.`,
      fixes,
    };
  });
}

async function excludeFlaw(
  { disk, home, folder }: ClaudeLaunch,
  { scope }: Layer,
  text: string,
): Promise<{ message: string; better?: string } | undefined> {
  const { paths } = disk;
  if (/^!(?!\()/.test(text))
    return { message: 'A leading ! does not take an exclude back: it excludes every other memory file.' };
  if (text.startsWith('~/'))
    return {
      message: 'This never matches: Claude Code does not expand ~ in an exclude.',
      better: paths.withSlashes(home) + text.slice(1),
    };
  const isRelative = /^(?![A-Za-z]:[\\/])[\p{L}\p{N}._]|^\*(?!\*)/u.test(text);
  const isFolder =
    text.endsWith('/') || (!/[*?{]/.test(text) && (await disk.locate(paths.resolve(folder, text))).kind === 'folder');
  const whole = isFolder ? `${text.replace(/\/$/, '')}/**` : text;
  if (isRelative) {
    const better =
      scope === 'local' || text.startsWith('../')
        ? paths.withSlashes(paths.resolve(folder, whole))
        : `**/${whole.replace(/^\.\//, '')}`;
    return { message: 'This never matches: Claude Code tries an exclude on the absolute path.', better };
  }
  return isFolder
    ? { message: 'This never matches: an exclude must match the files, not their folder.', better: whole }
    : undefined;
}

export const settingIgnored: Check = {
  code: 'setting-ignored',
  grade: 'warning',
  summary: 'Claude Code ignores a setting, or a whole settings file.',
  help: 'Claude Code rejects the settings file (a comment, a trailing comma, a value of the wrong type), a `claudeMdExcludes` pattern cannot match, or `autoMemoryDirectory` is relative. Fixes make the JSON strict or rewrite the value.',
  fixes: [
    { id: 'rewrite-value', safe: false, summary: 'Rewrites the value.' },
    { id: 'strict-json', safe: false, summary: 'Removes comments and trailing commas.' },
  ],
  find: async ({ launch }) => {
    const findings = launch.layers.flatMap(rejections);
    for (const layer of launch.layers) {
      for (const { text, place } of stringsIn(layer, 'claudeMdExcludes')) {
        const flaw = await excludeFlaw(launch, layer, text);
        if (flaw && layer.file)
          findings.push({
            ...where(layer.path, layer.file, place.span),
            message: flaw.message,
            fixes: () => replacement(layer, place.span, flaw.better),
          });
      }
    }
    const { layer, place, value } = launch.autoMemory.ignoredSetting ?? {};
    if (!layer?.file || !place) return findings;
    // Only in personal settings for this project is it clear what the path was relative to.
    const better =
      layer.scope === 'local' && /^[\w.]/.test(String(value))
        ? launch.disk.paths.resolve(launch.folder, String(value))
        : undefined;
    const message =
      'Claude Code ignores this and uses the default folder: it must be an absolute path or a folder below ~/.';
    return [
      ...findings,
      {
        ...where(layer.path, layer.file, place.span),
        message,
        fixes: () => replacement(layer, place.span, better),
      },
    ];
  },
};
