// Files under a name, or in a place, that Claude Code never looks for, such as `Claude.md` or `.claude/rule/a.md`.
import { findMarkdownFiles } from '../../../formats/markdown-files';
import type { Cause, Skipped, Source } from '../entries';
import { AGENTS_MD, CLAUDE_LOCAL_MD, CLAUDE_MD, INDEX_NAME } from '../names';
import type { ClaudeConfig } from '../settings/configuration';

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
async function findMisnamed({ disk }: ClaudeConfig, folder: string, parent: string): Promise<Skipped[]> {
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

async function findMeantRules({ disk }: ClaudeConfig, holder: Holder, wrongFolder: string): Promise<Skipped[]> {
  const { paths } = disk;
  const rules = paths.child(holder.path, 'rules');
  if (paths.same(wrongFolder, rules)) return [];
  return (await findMarkdownFiles(disk, wrongFolder)).map(({ path }) => {
    const rightPath = paths.resolve(rules, paths.relative(wrongFolder, path));
    return row(holder, path, 'rule', { kind: 'wrong-place', rightPath });
  });
}

async function findMeantMainFile({ disk }: ClaudeConfig, holder: Holder, relative: string): Promise<Skipped[]> {
  const path = disk.paths.resolve(holder.path, relative);
  const rightPath = disk.paths.child(holder.path, CLAUDE_MD);
  const isThere = (await disk.locate(path)).kind === 'file';
  return isThere ? [row(holder, path, 'claude-md', { kind: 'wrong-place', rightPath })] : [];
}

/** `rule` for `rules`, and a `.claude` inside a `.claude`. `names` are those in the holder that are worth a look. */
async function findMisplaced(
  configuration: ClaudeConfig,
  holder: Holder,
  names: readonly string[],
): Promise<Skipped[]> {
  const { paths } = configuration.disk;
  const skipped: Skipped[] = [];
  for (const name of names) {
    const path = paths.child(holder.path, name);
    if (/^rules?$/i.test(name)) skipped.push(...(await findMeantRules(configuration, holder, path)));
    if (name !== '.claude') continue;
    skipped.push(...(await findMeantMainFile(configuration, holder, `.claude/${CLAUDE_MD}`)));
    skipped.push(...(await findMeantRules(configuration, holder, paths.child(path, 'rules'))));
  }
  return skipped;
}

/** In one folder of a project. */
export async function lookAlikes(configuration: ClaudeConfig, folder: string): Promise<Skipped[]> {
  const { disk, configDir } = configuration;
  const dotClaude = disk.paths.child(folder, '.claude');
  const atTop = disk.paths.same(folder, configDir) ? [] : await findMisnamed(configuration, folder, folder);
  if (disk.paths.same(dotClaude, configDir)) return atTop;
  const names = (await disk.list(dotClaude))?.map(({ name }) => name) ?? [];
  return [
    ...atTop,
    ...(await findMisnamed(configuration, folder, dotClaude)),
    ...(await findMisplaced(configuration, { path: dotClaude, scope: 'project', folder }, names)),
  ];
}

/** The configuration folder changes all the time, so it is probed and not listed. */
export async function userLookAlikes(configuration: ClaudeConfig): Promise<Skipped[]> {
  const holder: Holder = { path: configuration.configDir, scope: 'user', folder: configuration.folder };
  return [
    ...(await findMeantMainFile(configuration, holder, CLAUDE_LOCAL_MD)),
    ...(await findMisplaced(configuration, holder, ['rule', '.claude'])),
  ];
}

/** A MEMORY.md in the project, which people take for the auto-memory index. */
export async function strayIndexes({ disk, folder, git }: ClaudeConfig, cause: Cause): Promise<Skipped[]> {
  const skipped: Skipped[] = [];
  for (const owner of new Set([git?.checkout ?? folder, folder])) {
    for (const parent of ['.', '.claude', '.claude/memory']) {
      const path = disk.paths.resolve(owner, parent, INDEX_NAME);
      if ((await disk.locate(path)).kind !== 'file') continue;
      skipped.push(row({ scope: 'project', folder: owner }, path, 'claude-md', cause));
    }
  }
  return skipped;
}
