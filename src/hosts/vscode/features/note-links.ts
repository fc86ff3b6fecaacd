import * as vscode from 'vscode';
import { linkTarget } from '../../../analysis/edits/notes';
import { type MemoryStore, noteOfLink, storeHolding } from '../../../assistants/claude-code/memory/store';
import { findNoteLinks } from '../../../formats/note-links';
import { MARKDOWN_FILES } from '../ranges';
import type { Services } from '../services';

export function registerNoteLinks({ session }: Services): vscode.Disposable[] {
  const storeOf = async (path: string): Promise<MemoryStore | undefined> =>
    storeHolding(await session.launch(path), path);
  return [
    vscode.languages.registerDocumentLinkProvider(MARKDOWN_FILES, {
      async provideDocumentLinks(document) {
        const path = session.paths.resolve(document.uri.fsPath);
        const store = await storeOf(path);
        return (
          store &&
          findNoteLinks(document.getText()).flatMap((link) => {
            const note = noteOfLink(session.engine.disk, store.notes, path, link);
            const range = new vscode.Range(
              document.positionAt(link.targetSpan.start),
              document.positionAt(link.targetSpan.end),
            );
            return note ? [new vscode.DocumentLink(range, vscode.Uri.file(note.path))] : [];
          })
        );
      },
    }),
    vscode.languages.registerCompletionItemProvider(
      MARKDOWN_FILES,
      {
        async provideCompletionItems(document, position) {
          const { paths } = session;
          const path = paths.resolve(document.uri.fsPath);
          const [, opening, typed = ''] =
            /(\[\[|\]\()([^[\]()]{0,200})$/.exec(document.lineAt(position).text.slice(0, position.character)) ?? [];
          const store = opening ? await storeOf(path) : undefined;
          return store?.notes
            .filter((note) => note.path !== path)
            .map(({ path: notePath, name, stem, description }): vscode.CompletionItem => ({
              label:
                opening === '[['
                  ? name && !/[\s[\]|#]/.test(name)
                    ? name
                    : stem
                  : linkTarget(paths.relative(paths.parent(path), notePath)),
              detail: description,
              kind: vscode.CompletionItemKind.Reference,
              range: new vscode.Range(position.translate(0, -typed.length), position),
            }));
        },
      },
      '[',
      '(',
    ),
  ];
}
