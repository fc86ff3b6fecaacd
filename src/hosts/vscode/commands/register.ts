import * as vscode from 'vscode';
import { withoutLinks } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { assertTrusted } from '../changes';
import { warn } from '../messages';
import type { Services } from '../services';
import { Cancelled } from './prompts';

export type Command = (services: Services, ...args: never[]) => unknown;

type Loader = () => Promise<{ command: Command }>;

const READING: Readonly<Record<string, Loader>> = {
  whichRules: () => import('./which-rules'),
  switchLaunchFolder: () => import('./switch-launch-folder'),
  viewAs: () => import('./view-as'),
  editMemory: () => import('./edit-memory'),
  openFile: () => import('./open-file'),
  showFiles: () => import('./show-files'),
  checkProject: () => import('./check-project'),
  cancelScan: () => import('./cancel-scan'),
  searchNotes: () => import('./search-notes'),
  openMemoryFolder: () => import('./open-memory-folder'),
  showContext: () => import('./show-context'),
  searchContext: () => import('./search-context'),
  compare: () => import('./compare'),
  showMap: () => import('./show-map'),
  copyResume: () => import('./copy-resume'),
};

const WRITING: Readonly<Record<string, Loader>> = {
  newRule: () => import('./new-rule'),
  applyFix: () => import('./apply-fix'),
  undo: () => import('./undo'),
  remember: () => import('./remember'),
  renameNote: () => import('./rename-note'),
  forgetNote: () => import('./forget-note'),
  promote: () => import('./promote'),
  extractToRule: () => import('./extract-to-rule'),
  toggleAutoMemory: () => import('./toggle-auto-memory'),
  exclude: () => import('./exclude'),
  include: () => import('./include'),
  recoverMemory: () => import('./recover-memory'),
};

/** A command's code is loaded when it first runs. */
export const registerCommands = (services: Services): vscode.Disposable[] =>
  Object.entries({ ...READING, ...WRITING }).map(([name, load]) =>
    vscode.commands.registerCommand(`memoryStack.${name}`, async (...args: never[]) => {
      try {
        if (name in WRITING) assertTrusted();
        await services.buffers.sync();
        await (await load()).command(services, ...args);
      } catch (error) {
        if (error instanceof Refusal) return warn(`${error.message}${name in WRITING ? ' Nothing was changed.' : ''}`);
        if (error instanceof Cancelled) return;
        services.session.log.error(error as Error);
        void vscode.window.showErrorMessage(withoutLinks((error as Error).message));
      }
    }),
  );
