import * as vscode from 'vscode';
import { buildContextMap } from '../../analysis/context-map';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { Debouncer } from '../../base/debouncer';
import { printable } from '../../base/display';
import { Pacer } from '../../base/pacer';
import type { ContextMap } from '../../model/context-map';
import type { PageMessage } from '../webview/messages';
import type { Services } from './services';
import { wordingOf } from './session';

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

/** The one Context Map page. It gets plain data, and may ask only to open a file that the data names. */
export class MapPanel {
  private static current: MapPanel | undefined;
  private readonly panel: vscode.WebviewPanel;
  private shown: { readonly map: ContextMap; readonly launch: ClaudeLaunch } | undefined;
  private running: AbortController | undefined;

  static show(services: Services): void {
    (MapPanel.current ??= new MapPanel(services)).panel.reveal();
  }

  private constructor(private readonly services: Services) {
    const { extensionUri, session, projects } = services;
    const options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [vscode.Uri.joinPath(extensionUri, 'dist')],
    };
    this.panel = vscode.window.createWebviewPanel('memoryStack.map', 'Context Map', vscode.ViewColumn.Active, options);
    this.panel.webview.html = pageOf(this.panel.webview, extensionUri);
    const settling = new Debouncer(() => session.inBackground(this.update()), 400);
    const subscriptions = vscode.Disposable.from(
      settling,
      session.onDidChange(() => settling.schedule()),
      projects.onDidChange(() => settling.schedule()),
      this.panel.webview.onDidReceiveMessage((message: PageMessage) =>
        session.inBackground(message.kind === 'ready' ? this.update() : this.open(message)),
      ),
    );
    this.panel.onDidDispose(() => {
      MapPanel.current = undefined;
      this.running?.abort();
      subscriptions.dispose();
    });
  }

  private async update(): Promise<void> {
    const { session, projects } = this.services;
    // A hidden page is dropped, and says "ready" again when it comes back.
    if (!this.panel.visible) return;
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    const launch = await session.launch();
    const project = await projects.scanOf(launch).get(true);
    if (!project) return;
    const wording = wordingOf(launch);
    const map = await buildContextMap(launch, project, new Pacer(signal), (source) => printable(wording.name(source)));
    signal.throwIfAborted();
    this.shown = { map, launch };
    await this.panel.webview.postMessage(map);
  }

  private async open(message: Exclude<PageMessage, { kind: 'ready' }>): Promise<void> {
    if (!this.shown) return;
    const { map, launch } = this.shown;
    const namesOf = (index: number): string[] => {
      const folder = map.folders[index];
      return folder && folder.parent >= 0 ? [...namesOf(folder.parent), folder.name] : [];
    };
    const path =
      message.kind === 'source'
        ? map[message.list === 'launch' ? 'launch' : 'onRead'][message.index]?.path
        : launch.disk.paths.resolve(
            launch.folder,
            ...namesOf(message.folder),
            map.folders[message.folder]?.groups[message.group]?.example ?? '',
          );
    if (!path || (await launch.disk.locate(path)).kind !== 'file') return;
    await vscode.commands.executeCommand(
      'vscode.open',
      this.services.session.uriOf(launch, path),
      vscode.ViewColumn.Beside,
    );
  }
}
