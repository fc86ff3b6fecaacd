// An item of an add-on's database or cache, as a read-only document.
import * as vscode from 'vscode';
import { printableLines, shortened } from '../../base/display';
import type { ItemRef } from '../../model/add-on';
import type { At } from '../../service/context';
import type { Services } from './services';

const SCHEME = 'memory-stack-add-on';

export function itemUri({ launchFolder }: At, item: ItemRef, title: string): vscode.Uri {
  const name = shortened(title.replace(/[\s\\/:]+/g, ' '), 60);
  return vscode.Uri.from({ scheme: SCHEME, path: `/${name}.txt`, query: JSON.stringify({ launchFolder, ...item }) });
}

export const registerAddOnItems = ({ server }: Services): vscode.Disposable[] => [
  vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ query }) {
      const item = await server.ask('addOns/item', JSON.parse(query) as At & ItemRef);
      return printableLines(item.text);
    },
  }),
];
