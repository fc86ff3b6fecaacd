import { type Site, workspaceFolderOf } from '../../workspace/site';
import type { Launch } from '../assistant';
import type { PatternDialect } from '../inventory';
import { type CopilotFile, passedOver, type Workspace } from './files';
import { findMainFiles, type MainFile } from './main-files';
import { findPatternFiles } from './pattern-files';
import { patternsAt } from './patterns';
import { loadSettings } from './settings';

/** Copilot in the workspace folder that holds the launch folder. */
export interface CopilotLaunch extends Workspace, Launch {
  readonly patterns: PatternDialect;
  readonly mainFiles: readonly MainFile[];
  readonly patternFiles: readonly CopilotFile[];
  /** The AGENTS.md files that a setting has it told about. */
  readonly nestedFiles: readonly string[];
  /** What our limits kept us from looking at. */
  readonly gaps: readonly CopilotFile[];
}

/** From the workspace folder up to the nearest `.git`, if there is one below the home folder. */
async function foldersUpToRepository({ disk, home }: Site, workspace: string): Promise<string[]> {
  const folders: string[] = [];
  for (const folder of disk.paths.lineage(workspace).reverse()) {
    if (folders.length && disk.paths.same(folder, home)) break;
    folders.push(folder);
    if (await disk.exists(disk.paths.child(folder, '.git'))) return folders;
  }
  return [workspace];
}

export async function resolveLaunch(site: Site): Promise<CopilotLaunch> {
  const folder = workspaceFolderOf(site);
  const settings = await loadSettings(site, folder);
  const looksAbove = settings.get('chat.useCustomizationsInParentRepositories') === true;
  const roots = looksAbove ? await foldersUpToRepository(site, folder) : [folder];
  const workspace = { ...site, workspace: folder, roots, settings };
  const looksBelow = settings.get('chat.useAgentsMdFile') && settings.get('chat.useNestedAgentsMdFiles');
  const nested = looksBelow
    ? await (await import('./search')).searchFiles(workspace, folder, '**/AGENTS.md')
    : undefined;
  const gaps = [settings.unreadFile ?? [], nested?.isComplete === false ? folder : []].flat();
  return {
    ...workspace,
    patterns: patternsAt(site),
    mainFiles: await findMainFiles(workspace),
    patternFiles: await findPatternFiles(workspace),
    nestedFiles: nested?.paths ?? [],
    gaps: gaps.map((path) => passedOver(workspace, path, { kind: 'past-limit' })),
  };
}
