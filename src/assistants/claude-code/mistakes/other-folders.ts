// What other folders hold, and a launch here does not get.
import { flatMapAsync, valueAt } from '../../../base/collections';
import type { Skipped, Source } from '../entries';
import { accessFoldersIn } from '../filters/outside-reads';
import { filesOf, passedOver } from '../folder-files';
import { indexSource } from '../memory/index-entry';
import { AGENT_MEMORY_FOLDERS } from '../names';
import { memoryVariablesIn } from '../settings/claude-state';
import type { ClaudeConfig } from '../settings/configuration';
import { SETTINGS } from '../settings/layers';
import type { WalkContext } from '../walk';

const KEYS_THAT_SHAPE_CONTEXT = [
  'claudeMdExcludes',
  'autoMemoryEnabled',
  'autoMemoryDirectory',
  'permissions.blockReadsOutsideWorkingDirectories',
  'enabledPlugins',
  'skillOverrides',
  'outputStyle',
  'agent',
  'hooks.SessionStart',
  'hooks.UserPromptSubmit',
];

/** From the root of the checkout down to the launch folder. */
export function foldersFromCheckout({ disk: { paths }, git, folder }: ClaudeConfig): string[] {
  return git ? [git.checkout, ...paths.below(git.checkout, folder)] : [folder];
}

function keysThatShapeContext(values: unknown): string[] {
  const denyRules = valueAt(values, 'permissions', 'deny');
  const deniesReads = Array.isArray(denyRules) && denyRules.some((rule) => /^Read\b/.test(String(rule)));
  const variables = Object.keys(memoryVariablesIn(valueAt(values, 'env')));
  return [
    ...KEYS_THAT_SHAPE_CONTEXT.filter((key) => valueAt(values, ...key.split('.')) !== undefined),
    ...(deniesReads ? ['permissions.deny'] : []),
    ...variables.filter((name) => /MEMORY|CLAUDE_MD|ATTACHMENTS|CONTEXT/.test(name)).map((name) => `env.${name}`),
  ];
}

async function unreadSettings({ disk, layers }: ClaudeConfig, owner: string): Promise<Skipped[]> {
  const path = disk.paths.resolve(owner, '.claude/settings.json');
  const { value: file } = await disk.read(path, SETTINGS);
  if (!file) return [];
  // A package may link to the root's settings, or repeat them.
  const isRepeated = (key: string): boolean => {
    const written = (values: unknown): string => JSON.stringify(valueAt(values, ...key.split('.')));
    return layers.some(({ values }) => written(values) === written(file.values));
  };
  const lostKeys = keysThatShapeContext(file.values).filter((key) => !isRepeated(key));
  const source: Source = { path, scope: 'project', kind: 'setting', folder: owner };
  return [{ source, cause: { kind: 'settings-above', lostKeys } }];
}

async function unreadSubagentMemory({ disk, folder }: ClaudeConfig, owner: string): Promise<Skipped[]> {
  const { paths } = disk;
  const skipped: Skipped[] = [];
  for (const store of [AGENT_MEMORY_FOLDERS.project, AGENT_MEMORY_FOLDERS.local]) {
    for (const { name } of (await disk.list(paths.resolve(owner, '.claude', store))) ?? []) {
      const source = indexSource(disk, paths.resolve(owner, '.claude', store, name), 'agent-memory');
      const usedFolder = paths.resolve(folder, '.claude', store, name);
      if (await disk.exists(source.path)) skipped.push({ source, cause: { kind: 'agent-memory-above', usedFolder } });
    }
  }
  return skipped;
}

/** A launch in a package reads the root's CLAUDE.md and rules, but not its shared settings or subagent memory. */
export function unreadAbove(config: ClaudeConfig): Promise<Skipped[]> {
  const { disk, home } = config;
  const owners = foldersFromCheckout(config).slice(0, -1);
  return flatMapAsync(owners, async (owner) => {
    if (disk.paths.same(owner, home)) return [];
    return [...(await unreadSettings(config, owner)), ...(await unreadSubagentMemory(config, owner))];
  });
}

/** `permissions.additionalDirectories` gives access to a folder, and none of its memory. */
export function accessOnly(context: WalkContext): Promise<Skipped[]> {
  const { disk, folder, configDir, home, addedFolders, layers } = context;
  const { paths } = disk;
  const hasOwnRows = (path: string): boolean =>
    paths.contains(folder, path) ||
    paths.contains(path, folder) ||
    [configDir, home, ...addedFolders].some((other) => paths.same(other, path));
  return flatMapAsync(accessFoldersIn(context, layers), async ({ path, place }) => {
    if (hasOwnRows(path) || !(await disk.list(path))) return [];
    const { shared, rules, local } = filesOf(context, path);
    return passedOver(context, [...shared, ...rules, local], { kind: 'access-only', place });
  });
}
