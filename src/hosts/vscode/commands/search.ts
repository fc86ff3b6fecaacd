import * as vscode from 'vscode';
import { count, shortened, withoutIcons } from '../../../base/display';
import { Phrase } from '../../../base/phrase';
import { Refusal } from '../../../base/refusal';
import type { Hit, SearchResult } from '../../../model/search';
import type { SearchParams } from '../../../service/search';
import { findHitSpan } from '../../hit-span';
import { warn } from '../messages';
import { itemUri } from '../read-only-documents';
import type { Services } from '../services';
import { type Choice, type Item, itemsOf } from './prompts';
import { titleFor } from './targets';

type Scope = Omit<SearchParams, 'phrase' | 'most'>;

const MOST_HITS = 200;
const LEAD_CHARACTERS = 30;
/** A phrase may run on over wrapped lines. */
const LINES_OF_A_MATCH = 20;
/** The open hit and the next. */
const SHOWN_WHEN_FOLDED = 2;
/** Even a folded list lies over these first lines of a file, and they cannot be scrolled clear of it. */
const COVERED_LINES = 6;

function hitChoice(hit: Hit): Choice<Hit> {
  const from = Math.max(0, hit.column - LEAD_CHARACTERS);
  return {
    value: hit,
    label: shortened(`${from ? '…' : ''}${hit.text.slice(from)}`, 120),
    detail: `${hit.item ? hit.name : `${hit.name}:${hit.line}`} · ${hit.seen}`,
  };
}

const remark = (label: string): Choice<undefined> => ({ value: undefined, label, icon: 'info' });

const notSearched = (detail: string): Choice<undefined> => ({ ...remark('Not searched'), icon: 'warning', detail });

function choicesOf({ hits, hasMore, problems }: SearchResult, phrase: string): Choice<Hit | undefined>[] {
  return [
    ...hits.map(hitChoice),
    ...(hasMore ? [remark(`These are the first ${hits.length} hits`)] : []),
    ...(phrase.trim() && !hits.length ? [remark('No hits')] : []),
    ...problems.map(notSearched),
  ];
}

/** With the match selected. */
async function openHit({ session }: Services, scope: Scope, hit: Hit, phrase: string): Promise<void> {
  const uri = hit.item ? itemUri(scope, hit.item, hit.name) : session.uriOf(hit.path);
  const document = await vscode.workspace.openTextDocument(uri);
  const lines = new vscode.Range(hit.line - 1, 0, hit.line - 1 + LINES_OF_A_MATCH, 0);
  const span = phrase.trim() ? findHitSpan(document.getText(lines), hit, new Phrase(phrase)) : undefined;
  const positionOf = (offset = 0): vscode.Position => document.positionAt(document.offsetAt(lines.start) + offset);
  const selection = new vscode.Selection(positionOf(span?.end), positionOf(span?.start));
  const editor = await vscode.window.showTextDocument(document, { selection });
  // Opening takes only the range, and would leave the cursor at its end.
  editor.selection = selection;
  editor.revealRange(selection, vscode.TextEditorRevealType.InCenter);
}

const button = (icon: string, tooltip: string): vscode.QuickInputButton => ({
  iconPath: new vscode.ThemeIcon(icon),
  tooltip,
});

/** Searches as the user types. A search of all memory stays open, since one fact may have many copies to correct. */
class SearchList {
  private readonly picker = vscode.window.createQuickPick<Item<Hit | undefined>>();
  private readonly doneButton = button('close', 'Done');
  private readonly staysOpen: boolean;
  private asking = new AbortController();
  private items: readonly Item<Hit | undefined>[] = [];
  /** The index of the hit that is open. A long list would cover its text, so only the hits from there on show. */
  private foldedAt: number | undefined;
  private isOpenHitAtTop = false;

  constructor(
    private readonly services: Services,
    private readonly title: string,
    private scope: Scope,
  ) {
    this.staysOpen = scope.within === 'all';
  }

  show(firstPhrase = ''): void {
    const { picker, services } = this;
    // Without `sortByLabel`, which the API's types leave out, the editor would reorder the hits.
    Object.assign(picker, {
      placeholder: 'Type a phrase',
      value: firstPhrase,
      sortByLabel: false,
      ignoreFocusOut: this.staysOpen,
    });
    picker.onDidChangeValue(() => this.search());
    picker.onDidAccept(() => this.accept());
    picker.onDidTriggerButton((pressed) => (pressed === this.doneButton ? picker.hide() : this.toggleProjects()));
    const following = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document }) => services.session.inBackground(this.follow(document))),
      vscode.workspace.onDidSaveTextDocument((document) => services.session.inBackground(this.follow(document))),
    );
    picker.onDidHide(() => {
      this.asking.abort();
      following.dispose();
      picker.dispose();
    });
    this.showHeading();
    picker.show();
    void this.search();
  }

  private showHeading(): void {
    const { allProjects } = this.scope;
    const projects = allProjects
      ? button('folder', 'Only this project')
      : button('folder-library', "Include other projects' notes");
    this.picker.title = withoutIcons(allProjects ? `${this.title} · all projects` : this.title);
    this.picker.buttons = this.staysOpen ? [projects, this.doneButton] : [];
  }

  private toggleProjects(): void {
    this.scope = { ...this.scope, allProjects: !this.scope.allProjects };
    this.showHeading();
    void this.search();
  }

  /** An edit corrects a hit, or moves the lines of the others. */
  private async follow({ uri }: vscode.TextDocument): Promise<void> {
    const { session, server } = this.services;
    const paths = this.items.flatMap(({ choice }) => choice?.value?.path ?? []);
    if (!paths.some((path) => session.uriOf(path).toString() === uri.toString())) return;
    await server.refresh();
    await this.search(true);
  }

  private async search(keepsPlace = false): Promise<void> {
    const { picker, scope } = this;
    const { server, session } = this.services;
    const phrase = picker.value;
    this.asking.abort();
    this.asking = new AbortController();
    const { signal } = this.asking;
    picker.busy = true;
    const choices = await server.ask('search/find', { ...scope, phrase, most: MOST_HITS }, signal).then(
      (result) => choicesOf(result, phrase),
      (error: Error) => {
        if (!signal.aborted && !(error instanceof Refusal)) session.log.error(error);
        return [notSearched(error.message)];
      },
    );
    if (signal.aborted) return;
    this.items = itemsOf(choices).map((item) => ({ ...item, alwaysShow: true }));
    this.showItems(keepsPlace ? this.foldedAt : undefined);
    picker.busy = false;
  }

  private showItems(foldedAt: number | undefined): void {
    const { picker, items } = this;
    this.foldedAt = foldedAt;
    const hits = items.filter(({ choice }) => choice?.value).length;
    const isShort = !this.isOpenHitAtTop && items.length <= SHOWN_WHEN_FOLDED + 1;
    if (foldedAt === undefined || !hits || isShort) {
      picker.items = items;
      return;
    }
    const first = Math.max(0, Math.min(foldedAt, hits - SHOWN_WHEN_FOLDED));
    const unfold = {
      label: hits === 1 ? 'Show the hit' : `Show all ${count(hits, 'hit')}`,
      iconPath: new vscode.ThemeIcon('unfold'),
      alwaysShow: true,
    };
    picker.items = this.isOpenHitAtTop ? [unfold] : [...items.slice(first, first + SHOWN_WHEN_FOLDED), unfold];
  }

  private accept(): void {
    const { picker, services, scope } = this;
    const [item] = picker.selectedItems;
    const hit = item?.choice?.value;
    if (!hit) return this.showItems(undefined);
    const phrase = picker.value;
    this.isOpenHitAtTop = hit.line <= COVERED_LINES;
    if (this.staysOpen) this.showItems(this.items.indexOf(item));
    else picker.hide();
    openHit(services, scope, hit, phrase).catch((error: Error) => warn(error.message));
  }
}

/** A menu passes its row where a link passes a phrase. */
export function searchAll(services: Services, phrase?: unknown): void {
  const scope = { ...services.session.at(), within: 'all' } as const;
  new SearchList(services, 'Search All Memory', scope).show(typeof phrase === 'string' ? phrase : '');
}

export function searchNotes(services: Services): void {
  new SearchList(services, 'Search Notes', { ...services.session.at(), within: 'notes' }).show();
}

export function searchContext(services: Services): void {
  const { session } = services;
  const { file } = session.subject;
  const scope = { ...session.stackParams(file), within: 'context' } as const;
  new SearchList(services, titleFor('Search Effective Context', file), scope).show();
}
