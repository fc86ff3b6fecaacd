import * as vscode from 'vscode';
import type { Services } from '../services';

/** Someone who uses one assistant sees no command about several. */
export function registerAssistantContext({ server, session }: Services): vscode.Disposable[] {
  let askedFolder: string | undefined;
  const update = async (): Promise<void> => {
    askedFolder = session.launchFolder;
    const inUse = askedFolder ? await server.ask('stack/assistants', session.at()) : [];
    await vscode.commands.executeCommand('setContext', 'memoryStack.severalAssistants', inUse.length > 1);
  };
  return [
    session.onDidChange(() => session.inBackground(update())),
    session.subject.onDidChange(() => askedFolder !== session.launchFolder && session.inBackground(update())),
  ];
}
