import * as vscode from 'vscode';
import { storeHolding } from '../../../assistants/claude-code/memory/store';
import { Debouncer } from '../../../base/debouncer';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { Cut } from '../../../model/stack';
import { cutText } from '../../../model/stack-words';
import { rangeIn } from '../ranges';
import type { Services } from '../services';

async function unseenIn(
  { session, projects }: Services,
  document: vscode.TextDocument,
): Promise<{ document?: MemoryDocument; cut?: Cut }> {
  if (document.uri.scheme !== 'file' || !/\.md$/i.test(document.uri.path)) return {};
  const instruction = await projects.instructionIn(document);
  const path = session.paths.resolve(document.uri.fsPath);
  const store = await storeHolding(await session.launch(path), path);
  return (store && session.paths.same(store.indexPath, path) ? store.index : instruction) ?? {};
}

/** Dims what Claude never sees: comment blocks, and all below a cut, which gets a line. */
export function registerDimming(services: Services): vscode.Disposable[] {
  const { session } = services;
  const color = new vscode.ThemeColor('editorWarning.foreground');
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: '0.45' });
  const cutLine = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderWidth: '1px 0 0 0',
    borderStyle: 'dashed',
    borderColor: color,
    overviewRulerColor: color,
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  const decorate = async (editor: vscode.TextEditor): Promise<void> => {
    const { document, cut } = await unseenIn(services, editor.document);
    const comments =
      document?.removed.map(({ start, end }) => ({
        start,
        end: start + document.source.slice(start, end).trimEnd().length,
      })) ?? [];
    const spans =
      document && cut
        ? [...comments.filter(({ end }) => end <= cut.offset), { start: cut.offset, end: document.source.length }]
        : comments;
    editor.setDecorations(
      dimmed,
      document
        ? spans.map((span) => ({ range: rangeIn(document, span), hoverMessage: 'Claude never sees this.' }))
        : [],
    );
    editor.setDecorations(
      cutLine,
      document && cut
        ? [
            {
              range: rangeIn(document, { start: cut.offset, end: cut.offset }),
              renderOptions: { after: { contentText: `✂ ${cutText(cut)} from here`, color, margin: '0 0 0 2em' } },
            },
          ]
        : [],
    );
  };
  const settling = new Debouncer(
    () => session.inBackground(Promise.all(vscode.window.visibleTextEditors.map(decorate))),
    30,
    300,
  );
  settling.schedule();
  return [
    dimmed,
    cutLine,
    settling,
    session.onDidChange(() => settling.schedule()),
    vscode.window.onDidChangeVisibleTextEditors(() => settling.schedule()),
  ];
}
