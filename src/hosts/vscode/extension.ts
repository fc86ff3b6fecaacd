import * as vscode from 'vscode';
import { Buffers } from './buffers';
import { Changes } from './changes';
import { registerCommands } from './commands/register';
import { ContextDocuments } from './context-documents';
import { Diagnostics } from './diagnostics';
import { registerDimming } from './features/dimming';
import { registerFollowMoves } from './features/follow-moves';
import { registerImportFeatures } from './features/imports';
import { registerNoteLinks } from './features/note-links';
import { registerPatternFeatures } from './features/patterns';
import { registerStackHover } from './features/stack-hover';
import { registerStackLens } from './features/stack-lens';
import { registerStatusItem } from './features/status-item';
import { Projects } from './projects';
import type { Services } from './services';
import { Session } from './session';
import { autoMemoryView } from './views/auto-memory-view';
import { conversationsView } from './views/conversations-view';
import { instructionsView } from './views/instructions-view';
import { stackView } from './views/stack-view';

export function activate(context: vscode.ExtensionContext): object | undefined {
  const log = vscode.window.createOutputChannel('Memory Stack', { log: true });
  const session = new Session(context.workspaceState, log);
  const buffers = new Buffers(session);
  const projects = new Projects(session, buffers);
  const diagnostics = new Diagnostics(session, projects);
  const changes = new Changes(session, buffers, context.globalStorageUri);
  const contextDocuments = new ContextDocuments(session);
  const services: Services = {
    extensionUri: context.extensionUri,
    session,
    buffers,
    projects,
    diagnostics,
    changes,
    contextDocuments,
  };
  const views = {
    stack: stackView(services),
    autoMemory: autoMemoryView(services),
    instructions: instructionsView(services),
    conversations: conversationsView(services),
  };
  const features = [
    registerCommands,
    registerStackLens,
    registerStackHover,
    registerStatusItem,
    registerPatternFeatures,
    registerImportFeatures,
    registerNoteLinks,
    registerDimming,
    registerFollowMoves,
  ];
  context.subscriptions.push(
    log,
    session,
    buffers,
    projects,
    diagnostics,
    changes,
    contextDocuments,
    ...Object.values(views),
    ...features.flatMap((register) => register(services)),
  );
  // VS Code has no API that reads a tree view, so the tests in the extension host get ours.
  return context.extensionMode === vscode.ExtensionMode.Test ? { views, services } : undefined;
}
