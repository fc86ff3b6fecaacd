import * as vscode from 'vscode';
import { loadedAt } from '../../../assistants/claude-code/wording';
import { shortened, withoutIcons } from '../../../base/display';
import { totals, viewpointName } from '../../../model/stack-words';
import type { Services } from '../services';
import type { Answer } from '../session';

const MOST_NAMES = 3;

function titleOf({ stack, wording }: Answer): string {
  const specific = loadedAt(stack, 'read')
    .filter(({ reason }) => reason.kind !== 'imported')
    .map(({ source }) => shortened(wording.name(source), 40));
  const names =
    specific.slice(0, MOST_NAMES).join(', ') +
    (specific.length > MOST_NAMES ? ` +${specific.length - MOST_NAMES}` : '');
  const viewer = stack.viewpoint.kind === 'main' ? 'Claude' : `Claude (${viewpointName(stack.viewpoint)})`;
  const parts = [
    names || (stack.fileIsOutside ? 'outside the launch folder' : 'launch memory only'),
    `${totals(stack.loaded)}${names ? ' in all' : ''}`,
  ];
  return `$(layers)\u00A0${withoutIcons(`${viewer}: ${[...parts, ...(stack.undetermined.length ? ['more could not be determined'] : [])].join(' · ')}`)}`;
}

export function registerStackLens({ session }: Services): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  return [
    changed,
    session.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('memoryStack.codeLens') && changed.fire(),
    ),
    vscode.languages.registerCodeLensProvider(
      { scheme: 'file' },
      {
        onDidChangeCodeLenses: changed.event,
        async provideCodeLenses({ uri }) {
          const mode = vscode.workspace.getConfiguration('memoryStack', uri).get<string>('codeLens');
          const answer = mode === 'off' ? undefined : await session.answer(uri.fsPath);
          if (!answer || !(mode === 'specific' ? loadedAt(answer.stack, 'read') : answer.stack.loaded).length)
            return [];
          return [
            new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
              title: titleOf(answer),
              command: 'memoryStack.whichRules',
              arguments: [uri],
            }),
          ];
        },
      },
    ),
  ];
}
