import { CLAUDE_LOCAL_MD, CLAUDE_MD } from './names';
import type { ClaudeConfig } from './settings/configuration';

export const CLAUDE_SCOPES = ['project', 'local', 'user'] as const;

export type ClaudeScope = (typeof CLAUDE_SCOPES)[number];

/** Where a scope's CLAUDE file is, or would be. */
export async function locateClaudeFile({ disk, folder, configDir }: ClaudeConfig, scope: ClaudeScope): Promise<string> {
  const { paths } = disk;
  if (scope === 'user') return paths.child(configDir, CLAUDE_MD);
  if (scope === 'local') return paths.child(folder, CLAUDE_LOCAL_MD);
  const [top, inner] = [paths.child(folder, CLAUDE_MD), paths.resolve(folder, '.claude', CLAUDE_MD)];
  return !(await disk.exists(top)) && (await disk.exists(inner)) ? inner : top;
}
