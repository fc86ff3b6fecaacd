import type { ClaudeLaunch } from './launch';
import { CLAUDE_LOCAL_MD, CLAUDE_MD } from './names';

export const CLAUDE_SCOPES = ['project', 'local', 'user'] as const;

export type ClaudeScope = (typeof CLAUDE_SCOPES)[number];

/** Where a scope's CLAUDE file is, or would be. */
export async function locateClaudeFile({ disk, folder, configDir }: ClaudeLaunch, scope: ClaudeScope): Promise<string> {
  const { paths } = disk;
  if (scope !== 'project')
    return scope === 'user' ? paths.child(configDir, CLAUDE_MD) : paths.child(folder, CLAUDE_LOCAL_MD);
  const [top, inner] = [paths.child(folder, CLAUDE_MD), paths.resolve(folder, '.claude', CLAUDE_MD)];
  return !(await disk.exists(top)) && (await disk.exists(inner)) ? inner : top;
}
