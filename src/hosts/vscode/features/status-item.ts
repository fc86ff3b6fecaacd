import * as vscode from 'vscode';
import { printableLines, tokens } from '../../../base/display';
import { totalTokens } from '../../../model/stack';
import { totals, viewpointName } from '../../../model/stack-words';
import type { Services } from '../services';

export function registerStatusItem({ session }: Services): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem('memoryStack.status', vscode.StatusBarAlignment.Right);
  item.name = 'Memory Stack';
  item.command = 'memoryStack.stack.focus';
  let asked = 0;
  const update = async (): Promise<void> => {
    const question = ++asked;
    const answer = await session.answer(session.file);
    if (question !== asked) return;
    if (!answer?.stack.loaded.length) return item.hide();
    const { stack, wording } = answer;
    const summary = `Claude Code loads ${totals(stack.loaded)}`;
    item.text = `$(layers) ${stack.loaded.length} · ${tokens(totalTokens(stack.loaded))}`;
    item.tooltip = printableLines(
      `${summary} (${viewpointName(stack.viewpoint)})\nLaunched in ${wording.absolute(stack.launchFolder)}`,
    );
    item.accessibilityInformation = { label: summary };
    item.show();
  };
  session.inBackground(update());
  return [item, session.onDidChangeOrSwitch(() => session.inBackground(update()))];
}
