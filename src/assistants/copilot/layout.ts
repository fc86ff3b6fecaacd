// All that is known of Copilot without loading its code.
import { findAsync } from '../../base/collections';
import { type Site, workspaceFolderOf } from '../../workspace/site';
import type { SharingLayout } from '../shared-rules';

const OWN_PLACES = ['.github/copilot-instructions.md', '.github/instructions/'];

export const USER_INSTRUCTIONS = '.copilot/instructions';

export const COPILOT_EXTENSIONS = ['github.copilot-chat', 'github.copilot'];

export async function usesCopilot(site: Site): Promise<boolean> {
  const { disk, home, git, environment } = site;
  if (environment.editor?.extensions.some((id) => COPILOT_EXTENSIONS.includes(id))) return true;
  const folders = [workspaceFolderOf(site), ...(git ? [git.checkout] : [])];
  const places = folders.flatMap((folder) => OWN_PLACES.map((place) => disk.paths.resolve(folder, place)));
  if (!environment.isImpersonal) places.push(disk.paths.resolve(home, USER_INSTRUCTIONS));
  return !!(await findAsync(places, (path) => disk.exists(path)));
}

export const COPILOT_LAYOUT: SharingLayout = {
  instructions: [...OWN_PLACES, 'AGENTS.md', 'CLAUDE.md', 'CLAUDE.local.md', '.claude/rules/'],
  // Its settings are the editor's, and `.vscode/settings.json` is an ordinary file of any project.
  settings: [],
  personalNames: [],
  isTiedToWorkspace: true,
  proofread: OWN_PLACES,
  sharedSpelling: async (site) =>
    (await usesCopilot(site)) ? (await import('./spelling')).SHARED_SPELLING : undefined,
};
