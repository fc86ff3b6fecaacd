import { filterAsync } from '../../base/collections';
import type { Paths } from '../../base/paths';
import type { Scope } from '../../model/stack';
import type { Disk } from '../../workspace/disk';
import type { FileFault } from '../../workspace/file-system';
import type { Cause, Skipped, Source } from './entries';
import { AGENTS_MD, CLAUDE_LOCAL_MD, CLAUDE_MD } from './names';
import type { ClaudeConfig } from './settings/configuration';

/** Names in a folder that may be, or hold, memory files. */
export const MEMORY_NAME = /^(?:\.claude|(?:claude(?:\.local)?|agents)\.md)$/i;

export const isInDotClaude = (relative: string): boolean => /(^|\/)\.claude(\/|$)/.test(relative);

export const isClaudeFileName = (name: string): boolean => name === CLAUDE_MD || name === CLAUDE_LOCAL_MD;

export interface FolderFiles {
  /** `CLAUDE.md` and `.claude/CLAUDE.md`. */
  readonly shared: readonly Source[];
  readonly local: Source;
  readonly agentsMd: readonly Source[];
  /** `.claude/rules`, if it counts. */
  readonly rules: readonly Source[];
}

export function filesOf({ disk: { paths }, home, folder: launchFolder }: ClaudeConfig, folder: string): FolderFiles {
  const dotClaude = paths.child(folder, '.claude');
  const source = (owner: string, name: string, kind: Source['kind'], scope: Scope = 'project'): Source => ({
    path: paths.child(owner, name),
    scope,
    kind,
    folder,
  });
  // `~/.claude` is a project's `.claude` only for a launch in the home folder itself.
  const ownsDotClaude = !paths.same(folder, home) || paths.same(folder, launchFolder);
  return {
    shared: (ownsDotClaude ? [folder, dotClaude] : [folder]).map((owner) => source(owner, CLAUDE_MD, 'claude-md')),
    local: source(folder, CLAUDE_LOCAL_MD, 'claude-md', 'local'),
    agentsMd: [folder, dotClaude].map((owner) => source(owner, AGENTS_MD, 'agents-md')),
    rules: ownsDotClaude ? [source(dotClaude, 'rules', 'rule')] : [],
  };
}

/** The folder that a project file applies to: `pkg` for both `pkg/CLAUDE.md` and `pkg/.claude/rules/a.md`. */
export function folderSpokenFor(paths: Paths, path: string): string {
  const rules = paths.withSlashes(path).lastIndexOf('/.claude/rules/');
  if (rules >= 0) return paths.resolve(path.slice(0, rules + 1));
  const parent = paths.parent(path);
  return paths.name(parent) === '.claude' ? paths.parent(parent) : parent;
}

/** Rows for those of `sources` that exist, without reading them. */
export async function passedOver({ disk }: ClaudeConfig, sources: readonly Source[], cause: Cause): Promise<Skipped[]> {
  return (await filterAsync(sources, ({ path }) => disk.exists(path))).map((source) => ({ source, cause }));
}

export function personalRuleFolders(config: ClaudeConfig): { managed: Source; user: Source } {
  const { disk, managedDir, configDir, folder } = config;
  return {
    managed: { path: disk.paths.resolve(managedDir, '.claude/rules'), scope: 'managed', kind: 'rule', folder },
    user: { path: disk.paths.child(configDir, 'rules'), scope: 'user', kind: 'rule', folder },
  };
}

/** Equal for all the names of one file. */
export const locateRealKey = async (disk: Disk, path: string): Promise<string> =>
  disk.paths.key((await disk.locate(path)).realPath);

/** If a folder on the way is unreadable, the row names that folder, since the file may not exist at all. */
export async function faultRow(disk: Disk, source: Source, kind: FileFault): Promise<Skipped> {
  let { path } = source;
  while (!source.import && (await disk.locate(path)).kind === 'unreadable') path = disk.paths.parent(path);
  return { source: { ...source, path }, cause: { kind } };
}
