// Files under a name, or in a place, that Claude Code never looks for, such as `Claude.md` or `.claude/rule/a.md`.
import { filterAsync, flatMapAsync } from '../../../base/collections';
import { findMarkdownFiles } from '../../../formats/markdown-files';
import { Disk } from '../../../workspace/disk';
import { type Cause, type LoadedFile, type Skipped, type Source, unlessImported } from '../entries';
import { locateRealKey } from '../folder-files';
import { AGENTS_MD, CLAUDE_LOCAL_MD, CLAUDE_MD, INDEX_NAME } from '../names';
import type { ClaudeConfig } from '../settings/configuration';
import type { WalkContext } from '../walk';
import { accessOnly, unreadAbove } from './other-folders';

/** A folder that holds a CLAUDE.md and `rules`: a project's `.claude`, or the user's configuration folder. */
interface Holder extends Pick<Source, 'scope' | 'folder'> {
  readonly path: string;
}

const MAIN_NAMES = [CLAUDE_MD, CLAUDE_LOCAL_MD, AGENTS_MD];

const row = ({ scope, folder }: Omit<Holder, 'path'>, path: string, kind: Source['kind'], cause: Cause): Skipped => ({
  source: { path, scope, kind, folder },
  cause,
});

/** Such as `Claude.md` and `.claude/CLAUDE.local.md`. */
async function findMisnamed(disk: Disk, folder: string, parent: string): Promise<Skipped[]> {
  const { paths } = disk;
  const skipped: Skipped[] = [];
  for (const { name, kind } of (await disk.list(parent)) ?? []) {
    const rightName = MAIN_NAMES.find((right) => right.toLowerCase() === name.toLowerCase());
    // A lower-case agents.md is usually a page about agents.
    if (!rightName || kind === 'folder' || name === 'agents.md') continue;
    const path = paths.child(parent, name);
    const rightPath = paths.child(rightName === CLAUDE_LOCAL_MD ? folder : parent, rightName);
    const isFoundAnyway = rightPath === path || (paths.same(rightPath, path) && (await disk.exists(rightPath)));
    if (!isFoundAnyway)
      skipped.push(row({ scope: 'project', folder }, path, 'claude-md', { kind: 'wrong-name', rightPath }));
  }
  return skipped;
}

async function findMeantRules(disk: Disk, holder: Holder, wrongFolder: string): Promise<Skipped[]> {
  const { paths } = disk;
  const rules = paths.child(holder.path, 'rules');
  if (paths.same(wrongFolder, rules)) return [];
  return (await findMarkdownFiles(disk, wrongFolder)).map(({ path }) => {
    const rightPath = paths.resolve(rules, paths.relative(wrongFolder, path));
    return row(holder, path, 'rule', { kind: 'wrong-place', rightPath });
  });
}

async function findMeantMainFile(disk: Disk, holder: Holder, relative: string): Promise<Skipped[]> {
  const path = disk.paths.resolve(holder.path, relative);
  const rightPath = disk.paths.child(holder.path, CLAUDE_MD);
  const isThere = (await disk.locate(path)).kind === 'file';
  return isThere ? [row(holder, path, 'claude-md', { kind: 'wrong-place', rightPath })] : [];
}

/** `rule` for `rules`, and a `.claude` inside a `.claude`. `names` are those in the holder that are worth a look. */
function findMisplaced(disk: Disk, holder: Holder, names: readonly string[]): Promise<Skipped[]> {
  return flatMapAsync(names, async (name) => {
    const path = disk.paths.child(holder.path, name);
    if (/^rules?$/i.test(name)) return findMeantRules(disk, holder, path);
    if (name !== '.claude') return [];
    const mainFile = await findMeantMainFile(disk, holder, `.claude/${CLAUDE_MD}`);
    return [...mainFile, ...(await findMeantRules(disk, holder, disk.paths.child(path, 'rules')))];
  });
}

/** In one folder of a project. */
export async function lookAlikes({ disk, configDir }: ClaudeConfig, folder: string): Promise<Skipped[]> {
  const dotClaude = disk.paths.child(folder, '.claude');
  const atTop = disk.paths.same(folder, configDir) ? [] : await findMisnamed(disk, folder, folder);
  if (disk.paths.same(dotClaude, configDir)) return atTop;
  const names = (await disk.list(dotClaude))?.map(({ name }) => name) ?? [];
  return [
    ...atTop,
    ...(await findMisnamed(disk, folder, dotClaude)),
    ...(await findMisplaced(disk, { path: dotClaude, scope: 'project', folder }, names)),
  ];
}

/** The configuration folder changes all the time, so it is probed and not listed. */
async function userLookAlikes({ disk, configDir, folder }: ClaudeConfig): Promise<Skipped[]> {
  const holder: Holder = { path: configDir, scope: 'user', folder };
  const localFile = await findMeantMainFile(disk, holder, CLAUDE_LOCAL_MD);
  return [...localFile, ...(await findMisplaced(disk, holder, ['rule', '.claude']))];
}

/** A MEMORY.md in the project, which people take for the auto-memory index. */
function strayIndexes({ disk, folder, git }: ClaudeConfig, cause: Cause): Promise<Skipped[]> {
  return flatMapAsync(new Set([git?.checkout ?? folder, folder]), async (owner) => {
    const places = ['.', '.claude', '.claude/memory'].map((parent) => disk.paths.resolve(owner, parent, INDEX_NAME));
    const files = await filterAsync(places, async (path) => (await disk.locate(path)).kind === 'file');
    return files.map((path) => row({ scope: 'project', folder: owner }, path, 'claude-md', cause));
  });
}

/** Files that their authors expect a launch to load, and that Claude Code never looks at. */
export async function overlookedFiles(context: WalkContext, loaded: readonly LoadedFile[]): Promise<Skipped[]> {
  const { disk, folder } = context;
  const rows = [
    ...(await userLookAlikes(context)),
    ...(await lookAlikes(context, folder)),
    ...(await strayIndexes(context, unlessImported({ kind: 'stray-index' }, loaded))),
    ...(await unreadAbove(context)),
    ...(await accessOnly(context)),
  ];
  if (!rows.length) return rows;
  // One that a loading file links to does reach Claude.
  const files = loaded.filter(({ document }) => document);
  const loading = new Set(await Promise.all(files.map(({ source }) => locateRealKey(disk, source.path))));
  return filterAsync(rows, async ({ source }) => !loading.has(await locateRealKey(disk, source.path)));
}
