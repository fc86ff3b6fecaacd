import * as vscode from 'vscode';
import { Debouncer } from '../../../base/debouncer';
import type { Position } from '../../../base/text';
import type { Unseen } from '../../../model/language';
import { paths } from '../../lsp/launch-folders';
import type { Services } from '../services';

const toPosition = ({ line, column }: Position): vscode.Position => new vscode.Position(line, column);

async function unseenIn({ server, session }: Services, { uri }: vscode.TextDocument): Promise<Unseen> {
  // What is dimmed is what Claude Code drops, which says nothing about another assistant.
  if (uri.scheme !== 'file' || !/\.md$/i.test(uri.path) || session.view.assistant) return { ranges: [] };
  const file = paths.resolve(uri.fsPath);
  return server.ask('language/unseen', { ...session.at(file), file });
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
    const { ranges, cut } = await unseenIn(services, editor.document);
    editor.setDecorations(
      dimmed,
      ranges.map(({ start, end }) => ({
        range: new vscode.Range(toPosition(start), toPosition(end)),
        hoverMessage: 'Claude never sees this.',
      })),
    );
    const cutMark = cut && {
      range: new vscode.Range(toPosition(cut.position), toPosition(cut.position)),
      renderOptions: { after: { contentText: `✂ ${cut.text} from here`, color, margin: '0 0 0 2em' } },
    };
    editor.setDecorations(cutLine, cutMark ? [cutMark] : []);
  };
  const decorating = new Debouncer(
    () => session.inBackground(Promise.all(vscode.window.visibleTextEditors.map(decorate))),
    30,
    300,
  );
  decorating.schedule();
  return [
    dimmed,
    cutLine,
    decorating,
    session.onDidChange(() => decorating.schedule()),
    vscode.window.onDidChangeVisibleTextEditors(() => decorating.schedule()),
  ];
}
