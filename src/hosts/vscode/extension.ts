import * as vscode from 'vscode';
import { Changes } from './changes/changes';
import { Previews } from './changes/preview';
import { registerCommands } from './commands/register';
import { ContextFiles } from './context-files';
import { registerAssistantContext } from './features/assistant-context';
import { registerDimming } from './features/dimming';
import { registerFollowMoves } from './features/follow-moves';
import { registerStatusItem } from './features/status-item';
import { disposeOwned } from './lifetime';
import { registerMapPanel } from './map-panel';
import { registerReadOnlyDocuments } from './read-only-documents';
import { Server } from './server';
import type { Services } from './services';
import { Session } from './session';
import { autoMemoryView } from './views/auto-memory-view';
import { conversationsView } from './views/conversations-view';
import { instructionsView } from './views/instructions-view';
import { stackView } from './views/stack-view';

export function activate(context: vscode.ExtensionContext): object | undefined {
  const { extensionUri } = context;
  const log = vscode.window.createOutputChannel('Memory Stack', { log: true });
  const server = new Server(extensionUri, log);
  const session = new Session(server, context.workspaceState, log);
  const changes = new Changes(session, context.globalStorageUri);
  const previews = new Previews(session);
  const contextFiles = new ContextFiles(session);
  const services: Services = { extensionUri, server, session, changes, previews, contextFiles };
  const views = {
    stack: stackView(services),
    autoMemory: autoMemoryView(services),
    instructions: instructionsView(services),
    conversations: conversationsView(services),
  };
  registerCommands(services);
  registerStatusItem(services);
  registerDimming(services);
  registerFollowMoves(services);
  registerMapPanel(services);
  registerAssistantContext(services);
  registerReadOnlyDocuments(session);
  context.subscriptions.push({ dispose: disposeOwned }, log);
  // VS Code has no API that reads a tree view, so the tests in the extension host get ours.
  return context.extensionMode === vscode.ExtensionMode.Test ? { views, services } : undefined;
}
