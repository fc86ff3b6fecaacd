import * as vscode from 'vscode';
import { withoutLinks } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { assertTrusted } from '../changes/changes';
import { warn } from '../messages';
import { ServerDown } from '../server';
import type { Command, Commands, Services } from '../services';
import { EDIT_COMMANDS, OPENING_COMMANDS } from './edits';
import { Cancelled } from './prompts';

const now = (command: Command) => (): Promise<{ command: Command }> => Promise.resolve({ command });

const READING: Commands = {
  whichRules: () => import('./which-rules'),
  whyNot: () => import('./why-not'),
  switchLaunchFolder: () => import('./switch-launch-folder'),
  viewAs: () => import('./view-as'),
  pin: now(({ session }) => session.subject.setPinned(true)),
  unpin: now(({ session }) => session.subject.setPinned(false)),
  visit: () => import('./visit'),
  ...OPENING_COMMANDS,
  openFile: () => import('./open-file'),
  showFiles: () => import('./show-files'),
  checkProject: () => import('./check-project'),
  cancelScan: now(({ server }) => server.ask('project/cancelScans', {})),
  restartServer: now(({ server }) => server.restart()),
  searchAll: async () => ({ command: (await import('./search')).searchAll }),
  searchNotes: async () => ({ command: (await import('./search')).searchNotes }),
  searchContext: async () => ({ command: (await import('./search')).searchContext }),
  openMemoryFolder: () => import('./open-memory-folder'),
  showContext: () => import('./show-context'),
  compare: () => import('./compare'),
  compareAssistants: () => import('./compare-assistants'),
  whatCostsMost: () => import('./what-costs-most'),
  showMap: () => import('./show-map'),
  copyResume: () => import('./copy-resume'),
};

const WRITING: Commands = {
  ...EDIT_COMMANDS,
  applyFix: () => import('./apply-fix'),
  applyRemedy: () => import('./apply-remedy'),
  undo: () => import('./undo'),
  installPlugin: () => import('./install-plugin'),
};

function report({ session }: Services, error: unknown, writes: boolean): void {
  if (error instanceof Cancelled) return;
  if (error instanceof Refusal) return warn(`${error.message}${writes ? ' Nothing was changed.' : ''}`);
  if (error instanceof ServerDown) return warn(error.message);
  session.log.error(error as Error);
  void vscode.window.showErrorMessage(withoutLinks((error as Error).message));
}

export const registerCommands = (services: Services): vscode.Disposable[] =>
  Object.entries({ ...READING, ...WRITING }).map(([name, load]) =>
    vscode.commands.registerCommand(`memoryStack.${name}`, async (...args: never[]) => {
      const writes = name in WRITING;
      try {
        if (writes) assertTrusted();
        await (await load()).command(services, ...args);
      } catch (error) {
        report(services, error, writes);
      }
    }),
  );
