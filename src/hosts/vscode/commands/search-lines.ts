import * as vscode from 'vscode';
import { shortened } from '../../../base/display';
import { openAt, run } from '../ranges';
import { type Item, itemsOf } from './prompts';

export interface SearchableLine {
  readonly text: string;
  readonly uri: vscode.Uri;
  readonly name: string;
  readonly line: number;
}

const MOST_RESULTS = 200;

const folded = (text: string): string => text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();

/** Finds a phrase, also where it runs on over the next lines, and opens the line that it starts on. */
export function searchLines(title: string, all: readonly SearchableLine[]): void {
  const lines = all.filter(({ text }) => text.trim()).map((line) => ({ ...line, plain: folded(line.text) }));
  const startsAt = (index: number, phrase: string): number => {
    const { plain = '', uri } = lines[index] ?? {};
    const following = lines
      .slice(index + 1, index + 4)
      .filter((next) => next.uri.path === uri?.path)
      .map((next) => next.plain);
    const at = [plain, ...following].join(' ').indexOf(phrase);
    return at < plain.length ? at : -1;
  };
  const picker = vscode.window.createQuickPick<Item<SearchableLine>>();
  const show = (typed: string): void => {
    const phrase = folded(typed);
    const found = lines.filter((_, index) => startsAt(index, phrase) >= 0).slice(0, MOST_RESULTS);
    picker.items = itemsOf(
      found.map((line) => {
        const from = Math.max(0, line.plain.indexOf(phrase) - 40);
        return {
          value: line,
          label: shortened(`${from ? '…' : ''}${line.text.trim().slice(from)}`, 120),
          description: `${line.name}:${line.line}`,
        };
      }),
    ).map((item) => ({ ...item, alwaysShow: true }));
  };
  Object.assign(picker, { title, placeholder: 'Type a phrase' });
  picker.onDidChangeValue(show);
  picker.onDidAccept(() => {
    const line = picker.selectedItems[0]?.choice?.value;
    picker.hide();
    if (line) void run(openAt(line.uri, line.line));
  });
  picker.onDidHide(() => picker.dispose());
  show('');
  picker.show();
}
