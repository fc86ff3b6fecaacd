import { type Site, topFolderOf } from '../../workspace/site';
import { DOT_CODEX } from './names';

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
  for (const path of [codexHomeOf(site), ...inProject]) {
    if ((await disk.locate(path)).kind === 'folder') return true;
  }
  return false;
}
