import fs from 'node:fs';
import path from 'node:path';
import { createSandbox } from './sandbox.mjs';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  // Without a graphics card, the processor draws whatever moves.
  'editor.cursorBlinking': 'solid',
  'workbench.reduceMotion': 'on',
  // Work of the editor's own that the extension has no part in.
  'typescript.tsserver.useSyntaxServer': 'always',
  'editor.occurrencesHighlight': 'off',
  'extensions.webWorker': false,
  'editor.experimental.asyncTokenization': false,
  'editor.stickyScroll.enabled': false,
  'workbench.localHistory.enabled': false,
  'workbench.commandPalette.experimental.enableNaturalLanguageSearch': false,
  // So that a page can be driven the same way on a desktop.
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'files.simpleDialog.enable': true,
};

/** F1 first lists every command, which takes longer than the search. Ctrl+P, pressed again, opens a file. */
export const QUICK_OPEN_KEY = 'Control+Alt+Shift+P';
/** Closes the prompt, the notifications and the tabs. */
export const CLOSE_ALL_KEY = 'Control+Alt+Shift+W';
const KEYBINDINGS = [
  { key: 'ctrl+alt+shift+p', command: 'workbench.action.quickOpen' },
  {
    key: 'ctrl+alt+shift+w',
    command: 'runCommands',
    args: {
      commands: ['workbench.action.closeQuickOpen', 'notifications.clearAll', 'workbench.action.closeAllGroups'],
    },
  },
];

const extensionsOf = ({ top }) => path.join(top, 'extensions');

/** Writes a fresh VS Code profile in the sandbox, and returns the arguments that select it. */
export function createProfile(sandbox, settings) {
  const data = path.join(sandbox.top, 'data');
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(path.join(data, 'User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));
  fs.writeFileSync(path.join(data, 'User/keybindings.json'), JSON.stringify(KEYBINDINGS));
  return ['--user-data-dir', data, '--extensions-dir', extensionsOf(sandbox)];
}

const installations = new Map();

/** Gives the sandbox its own copy of `vsix`, installed. The editor's command line, `runEditor`, installs each file once. */
export function addExtension(sandbox, vsix, runEditor) {
  if (!installations.has(vsix)) {
    const template = createSandbox();
    process.on('exit', template.remove);
    runEditor([...createProfile(template), '--install-extension', vsix], template.env);
    installations.set(vsix, extensionsOf(template));
  }
  fs.cpSync(installations.get(vsix), extensionsOf(sandbox), { recursive: true });
}
