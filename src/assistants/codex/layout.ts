// All that is known of Codex without loading its code.
import { findAsync } from '../../base/collections';
import type { FileLayout } from '../../workspace/assistant-files';
import { type Site, topFolderOf } from '../../workspace/site';
import { AGENTS_MD, CREDENTIALS_NAME, DOT_CODEX, OVERRIDE_MD } from './names';

export const CODEX_LAYOUT: FileLayout = {
  instructions: [AGENTS_MD, OVERRIDE_MD, '.agents/skills/', '.codex/skills/', '.codex/prompts/'],
  settings: ['.codex/'],
  personalNames: [],
  home: { folder: DOT_CODEX, variable: 'CODEX_HOME' },
  variablePrefix: 'CODEX_',
  credentialFiles: (paths, { home, variables }) =>
    [DOT_CODEX, variables.CODEX_HOME || DOT_CODEX].map((folder) => paths.resolve(home, folder, CREDENTIALS_NAME)),
};

export function codexHomeOf({ disk: { paths }, environment, home, folder }: Site): string {
  const given = environment.variables.CODEX_HOME;
  return given ? paths.resolve(folder, given) : paths.child(home, DOT_CODEX);
}

/** Where an administrator's files are. */
export function systemFolderOf({ disk: { paths }, environment }: Site): string {
  const { platform, variables, managedDir } = environment;
  if (variables.MEMORY_STACK_MANAGED_DIR) return paths.child(managedDir, 'codex');
  if (platform !== 'win32') return '/etc/codex';
  return paths.resolve(variables.ProgramData ?? variables.PROGRAMDATA ?? 'C:\\ProgramData', 'OpenAI', 'Codex');
}

/** Codex makes its home on its first run. A project that is set up for it has a `.codex`. */
export async function usesCodex(site: Site): Promise<boolean> {
  const { disk, folder } = site;
  const { paths } = disk;
  const top = topFolderOf(site);
  const inProject = [top, ...paths.below(top, folder)].map((it) => paths.child(it, DOT_CODEX));
  const isFolder = async (path: string): Promise<boolean> => (await disk.locate(path)).kind === 'folder';
  return !!(await findAsync([codexHomeOf(site), ...inProject], isFolder));
}
