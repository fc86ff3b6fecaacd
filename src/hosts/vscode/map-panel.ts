import * as vscode from 'vscode';
import { Debouncer } from '../../base/debouncer';
import { Refusal } from '../../base/refusal';
import type { ContextMap } from '../../model/context-map';
import { paths } from '../paths';
import type { ExtensionMessage, PageMessage } from '../webview/messages';
import { own } from './lifetime';
import { ServerDown } from './server';
import type { Services } from './services';

const VIEW_TYPE = 'memoryStack.map';

function pageOf(webview: vscode.Webview, extensionUri: vscode.Uri): string {
  const asset = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, 'dist', name)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}; base-uri 'none'; form-action 'none'">
<title>Context Map</title>
<link rel="stylesheet" href="${asset('map.css')}">
</head>
<body><main><p role="status">Working out the map…</p></main><script src="${asset('map.js')}"></script></body>
</html>`;
}

type OpenMessage = Exclude<PageMessage, { kind: 'ready' }>;

function pathOf(map: ContextMap, launchFolder: string, message: OpenMessage): string | undefined {
  if (message.kind === 'source') return (message.list === 'launch' ? map.launch : map.onRead)[message.index]?.path;
  const namesOf = (index: number): string[] => {
    const folder = map.folders[index];
    return folder && folder.parent >= 0 ? [...namesOf(folder.parent), folder.name] : [];
  };
  const example = map.folders[message.folder]?.groups[message.group]?.example;
  return example && paths.resolve(launchFolder, ...namesOf(message.folder), example);
}

/** The one Context Map page. It gets plain data, and may ask only to open a file that the data names. */
export class MapPanel {
  private static current: MapPanel | undefined;
  private shown: { readonly map: ContextMap; readonly launchFolder: string } | undefined;
  private running: AbortController | undefined;

  static show(services: Services): void {
    const { createWebviewPanel } = vscode.window;
    MapPanel.current ??= new MapPanel(services, createWebviewPanel(VIEW_TYPE, 'Context Map', vscode.ViewColumn.Active));
    MapPanel.current.panel.reveal();
  }

  /** The editor restores a tab when it is first looked at, which may be after another was opened. */
  static restore(services: Services, panel: vscode.WebviewPanel): void {
    MapPanel.current?.panel.dispose();
    MapPanel.current = new MapPanel(services, panel);
  }

  private constructor(
    private readonly services: Services,
    private readonly panel: vscode.WebviewPanel,
  ) {
    const { extensionUri, session } = services;
    const localResourceRoots = [vscode.Uri.joinPath(extensionUri, 'dist')];
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots };
    panel.webview.html = pageOf(panel.webview, extensionUri);
    const updating = new Debouncer(() => session.inBackground(this.update()), 400);
    const subscriptions = vscode.Disposable.from(
      updating,
      session.onDidChange(() => updating.schedule()),
      panel.webview.onDidReceiveMessage((message: PageMessage) =>
        session.inBackground(message.kind === 'ready' ? this.update() : this.open(message)),
      ),
    );
    panel.onDidDispose(() => {
      MapPanel.current = undefined;
      this.running?.abort();
      subscriptions.dispose();
    });
  }

  private async update(): Promise<void> {
    // A hidden page is dropped, and says "ready" again when it comes back.
    if (!this.panel.visible) return;
    this.running?.abort();
    this.running = new AbortController();
    const message = await this.ask(this.running.signal);
    this.shown = message.kind === 'map' ? message : undefined;
    await this.panel.webview.postMessage(message);
  }

  private async ask(signal: AbortSignal): Promise<ExtensionMessage> {
    const { server, session } = this.services;
    const { launchFolder } = session;
    if (!launchFolder) return { kind: 'problem', text: 'Open a folder or a file to see its map.' };
    try {
      const map = await server.ask('map/get', { launchFolder, assistant: session.view.assistant }, signal);
      signal.throwIfAborted();
      return { kind: 'map', map, launchFolder };
    } catch (error) {
      if (error instanceof Refusal || error instanceof ServerDown) return { kind: 'problem', text: error.message };
      throw error;
    }
  }

  private async open(message: OpenMessage): Promise<void> {
    const path = this.shown && pathOf(this.shown.map, this.shown.launchFolder, message);
    if (!path) return;
    const uri = this.services.session.uriOf(path);
    const stat = await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
    if (stat && stat.type & vscode.FileType.File)
      await vscode.commands.executeCommand('vscode.open', uri, vscode.ViewColumn.Beside);
  }
}

/** Brings the page back after a window reload. */
export function registerMapPanel(services: Services): void {
  const deserializeWebviewPanel = (panel: vscode.WebviewPanel): Promise<void> =>
    Promise.resolve(MapPanel.restore(services, panel));
  own(vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel }));
}
