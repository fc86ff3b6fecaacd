import * as vscode from 'vscode';
import { printableLines, tokens, withoutIcons } from '../../../base/display';
import { contextOf, totalTokens } from '../../../model/stack';
import { hasUnsaved, totals, viewerName, viewpointName } from '../../../model/stack-words';
import type { StackAnswer } from '../../../service/stack';
import { own } from '../lifetime';
import type { Services } from '../services';
import type { Session } from '../session';

function textOf({ view, subject }: Session, stack: StackAnswer): string {
  const parts = [
    view.assistant && stack.assistantName,
    stack.viewpoint.kind !== 'main' && viewpointName(stack.viewpoint),
    stack.failsToStart ? 'does not start' : `${stack.loaded.length} · ${tokens(totalTokens(contextOf(stack)))}`,
    hasUnsaved(stack) && 'unsaved',
  ];
  return `$(${subject.isPinned ? 'pinned' : 'layers'}) ${withoutIcons(parts.filter(Boolean).join(' · '))}`;
}

function summaryOf(stack: StackAnswer): string {
  const viewer = viewerName(stack.assistantName, stack.viewpoint);
  if (stack.failsToStart) return stack.failsToStart.sentence;
  return `${viewer} loads ${totals(stack.loaded, stack.listed)}${stack.file ? ` for ${stack.shownPaths[stack.file]}` : ''}`;
}

export function registerStatusItem({ session }: Services): void {
  const item = vscode.window.createStatusBarItem('memoryStack.status', vscode.StatusBarAlignment.Right);
  item.name = 'Memory Stack';
  item.command = 'memoryStack.stack.focus';
  const update = async (): Promise<void> => {
    if (session.server.state !== 'running') return item.hide();
    const asked = session.stack();
    const stack = await asked.catch(() => undefined);
    // An answer that arrives after the question has changed is dropped.
    if (asked !== session.stack()) return;
    const isUsualView = !session.view.assistant && stack?.viewpoint.kind === 'main';
    if (!stack || (isUsualView && !contextOf(stack).length)) return item.hide();
    const summary = summaryOf(stack);
    item.text = textOf(session, stack);
    item.tooltip = printableLines(`${summary}\nLaunched in ${stack.shownPaths[stack.launchFolder]}`);
    item.accessibilityInformation = { label: summary };
    item.show();
  };
  own(item);
  own(session.onDidChangeOrSwitch(() => session.inBackground(update())));
}
