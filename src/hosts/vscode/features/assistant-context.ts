// The context keys that the menus ask about.
import * as vscode from 'vscode';
import { paths } from '../../lsp/launch-folders';
import type { Services } from '../services';

const setContext = (key: string, value: unknown): PromiseLike<unknown> =>
  vscode.commands.executeCommand('setContext', `memoryStack.${key}`, value);

/** Someone who uses one assistant sees no command about several. */
async function updateAssistants({ server, session }: Services): Promise<void> {
  const inUse = session.launchFolder ? await server.ask('stack/assistants', session.at()) : [];
  await setContext('severalAssistants', inUse.length > 1);
}

async function updateExtractions({ server, session }: Services): Promise<void> {
  const forRules: string[] = [];
  const forSkills: string[] = [];
  for (const { uri } of vscode.window.visibleTextEditors.map(({ document }) => document)) {
    if (uri.scheme !== 'file' || !/\.md$/i.test(uri.path)) continue;
    const file = paths.resolve(uri.fsPath);
    const { rule, skill } = await server.ask('language/extractions', { ...session.at(file), file });
    // `resourcePath` is the first in a local window, and the second in a remote one.
    if (rule) forRules.push(uri.fsPath, uri.path);
    if (skill) forSkills.push(uri.fsPath, uri.path);
  }
  await setContext('filesToExtractRulesFrom', forRules);
  await setContext('filesToExtractSkillsFrom', forSkills);
}

export function registerAssistantContext(services: Services): vscode.Disposable[] {
  const { session } = services;
  let askedFolder: string | undefined;
  const askAssistants = (): void => {
    askedFolder = session.launchFolder;
    session.inBackground(updateAssistants(services));
  };
  const askExtractions = (): void => session.inBackground(updateExtractions(services));
  return [
    session.onDidChange(askAssistants),
    session.subject.onDidChange(() => askedFolder !== session.launchFolder && askAssistants()),
    session.onDidChange(askExtractions),
    vscode.window.onDidChangeVisibleTextEditors(askExtractions),
  ];
}
