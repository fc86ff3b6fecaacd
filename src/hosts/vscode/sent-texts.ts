// Read-only documents for what a hook added and for listings. Nothing is read until one is opened, and none is stored.
import * as vscode from 'vscode';
import { printableLines } from '../../base/display';
import type { At } from '../../service/context';
import type { SentTextParams } from '../../service/claude-code/conversations';
import { openAt } from './opening';
import type { Server } from './server';

const SCHEME = 'memory-stack-sent';

export const provideSentTexts = (server: Server): vscode.Disposable =>
  vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: async ({ query }) =>
      printableLines(await server.ask('conversations/text', JSON.parse(query) as SentTextParams)),
  });

export function openSentText(at: At, conversation: string, part: string, title: string): vscode.Command {
  const params: SentTextParams = { ...at, conversation, part };
  // Without a dot or a slash in its name it is plain text.
  const path = `/${title.replace(/[./\\]/g, ' ')}`;
  return openAt(vscode.Uri.from({ scheme: SCHEME, path, query: JSON.stringify(params) }));
}
