import * as vscode from 'vscode';
import { Buffers } from './editor/buffers';
import { Changes } from './editor/changes';
import { registerCommands } from './editor/commands/register';
import { ContextDocuments } from './editor/context-documents';
import { Diagnostics } from './editor/diagnostics';
import { registerDimming } from './editor/features/dimming';
import { registerFollowMoves } from './editor/features/follow-moves';
import { registerImportFeatures } from './editor/features/imports';
import { registerNoteLinks } from './editor/features/note-links';
import { registerPatternFeatures } from './editor/features/patterns';
import { registerStackHover } from './editor/features/stack-hover';
import { registerStackLens } from './editor/features/stack-lens';
import { registerStatusItem } from './editor/features/status-item';
import { Projects } from './editor/projects';
import type { Services } from './editor/services';
import { Session } from './editor/session';
import { autoMemoryView } from './editor/views/auto-memory-view';
import { conversationsView } from './editor/views/conversations-view';
import { instructionsView } from './editor/views/instructions-view';
import { stackView } from './editor/views/stack-view';

export function activate(context: vscode.ExtensionContext): object | undefined {
  const log = vscode.window.createOutputChannel('Memory Stack', { log: true });
  const session = new Session(context.workspaceState, log);
  const buffers = new Buffers(session);
  const projects = new Projects(session, buffers);
  const diagnostics = new Diagnostics(session, projects);
  const changes = new Changes(session, buffers, context.globalStorageUri);
  const contextDocuments = new ContextDocuments(session);
  const services: Services = { extensionUri: context.extensionUri, session, buffers, projects, diagnostics, changes, contextDocuments };
  const views = {
    stack: stackView(services),
    autoMemory: autoMemoryView(services),
    instructions: instructionsView(services),
    conversations: conversationsView(services),
  };
  const features = [
    registerCommands, registerStackLens, registerStackHover, registerStatusItem, registerPatternFeatures,
    registerImportFeatures, registerNoteLinks, registerDimming, registerFollowMoves,
  ];
  context.subscriptions.push(
    log, session, buffers, projects, diagnostics, changes, contextDocuments,
    ...Object.values(views), ...features.flatMap((register) => register(services)),
  );
  // VS Code has no API that reads a tree view, so the tests in the extension host get ours.
  return context.extensionMode === vscode.ExtensionMode.Test ? { views, services } : undefined;
}
