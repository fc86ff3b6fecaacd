import * as vscode from 'vscode';
import { shortened, withoutIcons } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Hit, SearchResult } from '../../../model/search';
import type { SearchParams } from '../../../service/search';
import { itemUri } from '../add-on-items';
import { openAt, run } from '../opening';
import type { Services } from '../services';
import { type Choice, type Item, itemsOf } from './prompts';
import { titleFor } from './targets';

type Scope = Omit<SearchParams, 'phrase' | 'most'>;

const MOST_HITS = 200;
const LEAD_CHARACTERS = 30;

function hitChoice(hit: Hit): Choice<Hit> {
  const from = Math.max(0, hit.column - LEAD_CHARACTERS);
  return {
    value: hit,
    label: shortened(`${from ? '…' : ''}${hit.text.slice(from)}`, 120),
    detail: `${hit.item ? hit.name : `${hit.name}:${hit.line}`} · ${hit.seen}`,
  };
}

const remark = (label: string, icon: string, detail?: string): Choice<undefined> => ({
  value: undefined,
  label,
  icon,
  detail,
});

function choicesOf({ hits, hasMore, problems }: SearchResult, phrase: string): Choice<Hit | undefined>[] {
  return [
    ...hits.map(hitChoice),
    ...(hasMore ? [remark(`These are the first ${hits.length} hits`, 'info')] : []),
    ...(phrase.trim() && !hits.length ? [remark('No hits', 'info')] : []),
    ...problems.map((problem) => remark('Not searched', 'warning', problem)),
  ];
}

/** Searches as the user types, and opens the line that a hit starts on. */
function showSearch({ server, session }: Services, title: string, scope: Scope, firstPhrase = ''): void {
  const picker = vscode.window.createQuickPick<Item<Hit | undefined>>();
  let asking = new AbortController();

  async function show(phrase: string): Promise<void> {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    picker.busy = true;
    const choices = await server.ask('search/find', { ...scope, phrase, most: MOST_HITS }, signal).then(
      (result) => choicesOf(result, phrase),
      (error: Error) => {
        if (!signal.aborted && !(error instanceof Refusal)) session.log.error(error);
        return [remark('Not searched', 'warning', error.message)];
      },
    );
    if (signal.aborted) return;
    picker.items = itemsOf(choices).map((item) => ({ ...item, alwaysShow: true }));
    picker.busy = false;
  }

  function open(): void {
    const hit = picker.selectedItems[0]?.choice?.value;
    if (!hit) return;
    picker.hide();
    void run(openAt(hit.item ? itemUri(scope, hit.item, hit.name) : session.uriOf(hit.path), hit.line));
  }

  // Without `sortByLabel`, which the API's types leave out, the editor would reorder the hits.
  Object.assign(picker, {
    title: withoutIcons(title),
    placeholder: 'Type a phrase',
    value: firstPhrase,
    sortByLabel: false,
  });
  picker.onDidChangeValue(show);
  picker.onDidAccept(open);
  picker.onDidHide(() => {
    asking.abort();
    picker.dispose();
  });
  picker.show();
  void show(firstPhrase);
}

/** A menu passes its row where a link passes a phrase. */
export function searchAll(services: Services, phrase?: unknown): void {
  const scope = { ...services.session.at(), within: 'all' } as const;
  showSearch(services, 'Search All Memory', scope, typeof phrase === 'string' ? phrase : '');
}

export function searchNotes(services: Services): void {
  showSearch(services, 'Search Notes', { ...services.session.at(), within: 'notes' });
}

export function searchContext(services: Services): void {
  const { session } = services;
  const { file } = session.subject;
  showSearch(services, titleFor('Search Effective Context', file), { ...session.stackParams(file), within: 'context' });
}
