import * as vscode from 'vscode';
import { Debouncer } from '../../../base/debouncer';
import type { Range, Unseen } from '../../../model/language';
import { paths } from '../../paths';
import { own } from '../lifetime';
import type { Services } from '../services';

const toRange = ({ start, end }: Range): vscode.Range =>
  new vscode.Range(start.line, start.column, end.line, end.column);

async function unseenIn({ server, session }: Services, { uri }: vscode.TextDocument): Promise<Unseen> {
  // What is dimmed is what Claude Code drops, which says nothing about another assistant.
  if (uri.scheme !== 'file' || !/\.md$/i.test(uri.path) || session.view.assistant) return { ranges: [] };
  const file = paths.resolve(uri.fsPath);
  return server.ask('language/unseen', { ...session.at(file), file });
}

/** Dims what Claude never sees: comment blocks, and all below a cut, which gets a line. */
export function registerDimming(services: Services): void {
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
    const marks = ranges.map((range) => ({ range: toRange(range), hoverMessage: 'Claude never sees this.' }));
    editor.setDecorations(dimmed, marks);
    const cutMark = cut && {
      range: toRange({ start: cut.position, end: cut.position }),
      renderOptions: { after: { contentText: `✂ ${cut.text} from here`, color, margin: '0 0 0 2em' } },
    };
    editor.setDecorations(cutLine, cutMark ? [cutMark] : []);
  };
  const decorateAll = (): void => session.inBackground(Promise.all(vscode.window.visibleTextEditors.map(decorate)));
  const decorating = new Debouncer(decorateAll, 30, 300);
  decorating.schedule();
  const schedule = (): void => decorating.schedule();
  own(
    dimmed,
    cutLine,
    decorating,
    session.onDidChange(schedule),
    vscode.window.onDidChangeVisibleTextEditors(schedule),
  );
}
