// Documents for texts that are no file of the person's own.
import * as vscode from 'vscode';
import { printableLines, shortened } from '../../base/display';
import { withoutBom } from '../../base/text';
import type { ItemRef } from '../../model/add-on';
import type { SentTextParams } from '../../service/claude-code/conversations';
import type { At, PathParams } from '../../service/context';
import { own } from './lifetime';
import { openAt } from './opening';
import type { Session } from './session';

type Text = vscode.ProviderResult<string>;

const ADD_ON_ITEMS = 'memory-stack-add-on';
const SENT_TEXTS = 'memory-stack-sent';
const MEMORIES = 'memory-stack-memories';

/** An item of an add-on's database or cache. */
export function itemUri({ launchFolder }: At, item: ItemRef, title: string): vscode.Uri {
  const path = `/${shortened(title.replace(/[\s\\/:]+/g, ' '), 60)}.txt`;
  return vscode.Uri.from({ scheme: ADD_ON_ITEMS, path, query: JSON.stringify({ launchFolder, ...item }) });
}

/** What a hook added, or a listing. */
export function openSentText(at: At, conversation: string, part: string, title: string): vscode.Command {
  // Without a dot or a slash in its name it is plain text.
  const path = `/${title.replace(/[./\\]/g, ' ')}`;
  return openAt(vscode.Uri.from({ scheme: SENT_TEXTS, path, query: JSON.stringify({ ...at, conversation, part }) }));
}

/** A memory that an assistant rewrites itself. */
export const memoryFileUri = (params: PathParams): vscode.Uri =>
  vscode.Uri.file(params.path).with({ scheme: MEMORIES, query: JSON.stringify(params) });

function provide<Query>(scheme: string, textOf: (query: Query) => Text, onDidChange?: vscode.Event<vscode.Uri>): void {
  const provideTextDocumentContent = ({ query }: vscode.Uri): Text => textOf(JSON.parse(query) as Query);
  own(vscode.workspace.registerTextDocumentContentProvider(scheme, { provideTextDocumentContent, onDidChange }));
}

/** A URI holds the question for its text, so nothing is read until one is opened, and none is stored. */
export function registerReadOnlyDocuments(session: Session): void {
  const { server } = session;
  provide(ADD_ON_ITEMS, async (item: At & ItemRef) => printableLines((await server.ask('addOns/item', item)).text));
  provide(SENT_TEXTS, async (sent: SentTextParams) => printableLines(await server.ask('conversations/text', sent)));
  const changed = new vscode.EventEmitter<vscode.Uri>();
  provide(MEMORIES, (file: PathParams) => server.ask('memories/text', file), changed.event);
  const reloadMemories = (): void => {
    for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === MEMORIES) changed.fire(uri);
  };
  own(session.onDidChange(reloadMemories));
}

/** Gives a way to make documents of fixed texts. */
export function provideSnapshots(scheme: string): (path: string, text: string) => vscode.Uri {
  const texts: string[] = [];
  provide(scheme, (index: number) => texts[index]);
  return (path, text) => vscode.Uri.from({ scheme, path, query: String(texts.push(withoutBom(text)) - 1) });
}
