// The context keys that the menus ask about.
import * as vscode from 'vscode';
import { paths } from '../../paths';
import { own } from '../lifetime';
import { setContext } from '../opening';
import type { Services } from '../services';

/** Someone who uses one assistant sees no command about several. */
async function updateAssistants({ server, session }: Services): Promise<void> {
  const inUse = session.launchFolder ? await server.ask('stack/assistants', session.at()) : [];
  setContext('severalAssistants', inUse.length > 1);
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
  setContext('filesToExtractRulesFrom', forRules);
  setContext('filesToExtractSkillsFrom', forSkills);
}

export function registerAssistantContext(services: Services): void {
  const { session } = services;
  const askExtractions = (): void => session.inBackground(updateExtractions(services));
  own(session.onDidChange(() => session.inBackground(updateAssistants(services))));
  own(session.onDidChange(askExtractions), vscode.window.onDidChangeVisibleTextEditors(askExtractions));
}
