import type * as vscode from 'vscode';
import { shortened, tokens } from '../../../base/display';
import type { AddOn, CollectionRef, Injected, Item, Page, Wiring } from '../../../model/add-on';
import { totalTokens } from '../../../model/stack';
import type { At } from '../../../service/context';
import { openAt } from '../opening';
import { itemUri, openSentText } from '../read-only-documents';
import type { Services } from '../services';
import type { Session } from '../session';
import { briefTokens, fitted } from './fit';
import { PAGE_SIZE, rangeRows } from './paged-rows';
import type { Row } from './row-tree';

const WIRING_ICONS = { plugin: 'extensions', 'MCP server': 'server', hook: 'zap' } as const;
const MOST_FACTS = 200;

function opener(session: Session, at: At, ref: CollectionRef, { id, title, path, source }: Item): vscode.Command {
  if (source === undefined) return openAt(itemUri(at, { ...ref, id }, title));
  return openAt(session.uriOf(path), source === 'file' ? undefined : source);
}

function itemRow(item: Item, command: vscode.Command): Row {
  const { id, title, detail, text, facts = [] } = item;
  return {
    key: id,
    label: shortened(title.replace(/\s+/g, ' '), 100),
    description: detail,
    tooltip: `${shortened(text, 600)}\n\n${detail}`,
    icon: 'note',
    command,
    children: facts.slice(0, MOST_FACTS).map((label) => ({ label, icon: 'quote', command })),
  };
}

async function collectionRows({ server, session }: Services, at: At, ref: CollectionRef): Promise<Row[]> {
  const pageAt = (offset: number): Promise<Page> =>
    server.ask('addOns/page', { ...at, ...ref, offset, limit: PAGE_SIZE });
  const rowsOf = ({ items, problem }: Page): Row[] => {
    if (problem) return [{ label: problem.short, tooltip: problem.sentence, icon: 'warning', tone: 'warning' }];
    if (!items.length) return [{ label: 'Nothing here yet', icon: 'blank' }];
    return items.map((item) => itemRow(item, opener(session, at, ref, item)));
  };
  const first = await pageAt(0);
  return [...rowsOf(first), ...rangeRows(PAGE_SIZE, first.total, async (offset) => rowsOf(await pageAt(offset)))];
}

const wiringRow = (session: Session, { via, name, sentence, off, place }: Wiring): Row => ({
  key: `${via} ${name}`,
  ...fitted(name.replace(/@.*|^plugin:.*:/, ''), off ?? via),
  tooltip: sentence,
  icon: off ? 'circle-slash' : WIRING_ICONS[via],
  command: place && openAt(session.uriOf(place.path), place.line),
});

const injectedRow = (at: At, name: string, { conversation, part, event, tokens: cost }: Injected): Row => ({
  key: part,
  ...fitted('Injected', event, briefTokens(cost)),
  tooltip: `Last time its ${event} hook added ${tokens(cost)}. Click to read the text.`,
  icon: 'arrow-right',
  command: openSentText(at, conversation, part, `${name}, ${event}`),
});

function injectionRows(at: At, { name, injects, injected, wirings }: AddOn): Row[] {
  if (injected.length) return injected.map((it) => injectedRow(at, name, it));
  const row = { label: 'Injected', icon: 'arrow-right' };
  if (!injects || wirings.every(({ via }) => via === 'MCP server')) {
    return [{ ...row, description: 'nothing', tooltip: 'It adds nothing by itself: Claude has to ask it.' }];
  }
  const tooltip = `It is made to add ${injects}. The recent conversations on disk hold nothing from it.`;
  return [{ ...row, description: 'nothing on record', tooltip }];
}

function addOnRow(services: Services, at: At, addOn: AddOn): Row {
  const { id, name, isOn, wirings, home, injected, collections } = addOn;
  const cost = injected.length ? briefTokens(totalTokens(injected)) : '';
  return {
    key: id,
    ...fitted(name, isOn ? 'add-on' : 'add-on, off', cost),
    tooltip: [name, ...wirings.map(({ sentence }) => sentence), home.sentence].join('\n'),
    icon: 'plug',
    tone: isOn ? undefined : 'muted',
    children: [
      ...collections.map(({ id: collection, title }): Row => ({
        label: title,
        icon: 'database',
        children: () => collectionRows(services, at, { addOn: id, collection }),
      })),
      { ...fitted('Memory', home.short), tooltip: home.sentence, icon: 'folder-library' },
      ...injectionRows(at, addOn),
      ...wirings.map((wiring) => wiringRow(services.session, wiring)),
    ],
  };
}

export async function addOnRows(services: Services, at: At): Promise<Row[]> {
  return (await services.server.ask('addOns/list', at)).map((addOn) => addOnRow(services, at, addOn));
}
