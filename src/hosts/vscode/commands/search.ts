import * as vscode from 'vscode';
import { shortened } from '../../../base/display';
import type { SearchableLine } from '../../../service/search';
import { openAt, run } from '../opening';
import type { Services } from '../services';
import type { Session } from '../session';
import { type Item, itemsOf } from './prompts';

const MOST_RESULTS = 200;

const folded = (text: string): string => text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();

/** Finds a phrase, also where it runs on over the next lines, and opens the line that it starts on. */
function searchLines(session: Session, title: string, all: readonly SearchableLine[]): void {
  const lines = all.filter(({ text }) => text.trim()).map((line) => ({ ...line, plain: folded(line.text) }));
  const startsAt = (index: number, phrase: string): number => {
    const { plain = '', path } = lines[index] ?? {};
    const following = lines
      .slice(index + 1, index + 4)
      .filter((next) => next.path === path)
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
    if (line) void run(openAt(session.uriOf(line.path), line.line));
  });
  picker.onDidHide(() => picker.dispose());
  show('');
  picker.show();
}

export async function searchNotes({ server, session }: Services): Promise<void> {
  searchLines(session, 'Search Notes', await server.ask('search/noteLines', session.at()));
}

export async function searchContext({ server, session }: Services): Promise<void> {
  searchLines(
    session,
    'Search Effective Context',
    await server.ask('search/contextLines', session.stackParams(session.subject.file)),
  );
}
