import { count, figure, printable, tokens } from '../../base/display';
import type { ContextMap, MapSource } from '../../model/context-map';
import { type Area, areaAt, averageOf, buildAreas, titleOf } from './areas';
import { button, element } from './dom';
import { launchBar, launchTable } from './launch-part';
import type { Tile } from './layout';
import type { ExtensionMessage } from './messages';
import { Page } from './page';
import { type Column, drawTable } from './table';
import { drawTreemap } from './treemap';
import './map.css';

const MOST_NAMED_SOURCES = 12;
const FOLDERS = 'Folders';

/** What makes the map's instructions load: for a heading, and as a noun. */
function occasionOf({ addedBy, words: { gerund, noun } }: ContextMap): { heading: string; words: string } {
  if (addedBy === 'launch') return { heading: "What starting in a file's folder adds", words: 'a launch there' };
  return { heading: `What ${gerund} a file adds`, words: `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}` };
}

const page = new Page(draw);
let received: ExtensionMessage | undefined;

function choose({ group, path }: Area): void {
  if (group) page.send({ kind: 'file', folder: group.folder, group: group.group });
  else page.change({ zoom: path });
}

/** What is too small to draw even in the folder on show is in the table. */
function chooseTile({ kind, area }: Tile, top: Area): void {
  if (kind !== 'rest' || area.parent !== top) return choose(area);
  page.change({ folderTable: { sortedBy: 'Files', descending: false } });
  document.getElementById(`table-${FOLDERS}`)?.scrollIntoView();
}

function trailTo(top: Area): HTMLElement {
  const trail: Area[] = [];
  for (let area: Area | undefined = top; area; area = area.parent) trail.unshift(area);
  const steps = trail.map((area) => button(area === top ? 'here' : `up-${area.path}`, area.name, () => choose(area)));
  return element('nav', { ariaLabel: 'Zoom' }, ...steps);
}

function lightUp({ onRead }: ContextMap, root: Area, picked: number): HTMLElement[] {
  const optionOf = ({ label }: MapSource, index: number): HTMLOptionElement =>
    element('option', { value: String(index), selected: index === picked }, printable(label));
  const options = onRead.map(optionOf).sort((a, b) => a.text.localeCompare(b.text));
  const onchange = (): void => page.change({ picked: onRead[Number(select.value)]?.path });
  const none = element('option', { value: '-1', selected: picked < 0 }, 'no instruction');
  const select = element('select', { id: 'pick', onchange }, none, ...options);
  const label = element('label', {}, 'Light up ', select);
  if (picked < 0) return onRead.length ? [label] : [];
  return [
    label,
    element('span', { role: 'status' }, `loads for ${count(root.lit, 'file')}`),
    button('open-picked', 'Open it', () => page.send({ kind: 'source', list: 'onRead', index: picked })),
  ];
}

function folderTable(top: Area, isPicking: boolean): HTMLElement {
  const column = (title: string, key: (area: Area) => number, mark = ''): Column<Area> => ({
    title,
    key,
    cell: (area) => mark + figure(key(area)),
  });
  const link = (area: Area): HTMLElement => button(`area-${area.path}`, titleOf(area), () => choose(area));
  return drawTable({
    caption: FOLDERS,
    rows: top.children,
    columns: [
      { title: 'Folder or files', cell: link, key: ({ name }) => name },
      column('Files', ({ files }) => files),
      column('Average tokens', averageOf, '~'),
      column('Most tokens', ({ most }) => most, '~'),
      column('Adding nothing', ({ uncovered }) => uncovered),
      ...(isPicking ? [column('Lit up', ({ lit }) => lit)] : []),
    ],
    state: page.state.folderTable ?? { sortedBy: 'Files', descending: true },
    onChange: (state) => page.change({ folderTable: state }),
  });
}

function describe(map: ContextMap, area: Area): string {
  const average = averageOf(area);
  const spread = area.most > average ? ` on average, and at most ${tokens(area.most)}` : '';
  const sources = area.group?.sources ?? [];
  const unnamed = sources.length - MOST_NAMED_SOURCES;
  return [
    (area.parent?.path ?? '') + titleOf(area),
    `${count(area.files, 'file')}; ${occasionOf(map).words} adds ${tokens(average)}${spread}`,
    ...sources.slice(0, MOST_NAMED_SOURCES).map((index) => `• ${printable(map.onRead[index]?.label ?? '')}`),
    ...(unnamed > 0 ? [`and ${figure(unnamed)} more`] : []),
  ].join('\n');
}

function remarksOn({ assistant, addedBy, complete }: ContextMap): HTMLElement[] {
  const onlyAtLaunch = `${assistant} loads nothing when it reads a file. A folder's instructions load only if it is started there.`;
  const incomplete = 'Part of this could not be determined: something is unreadable, or past a limit of Memory Stack.';
  return [
    ...(addedBy === 'launch' ? [element('p', { className: 'remark' }, onlyAtLaunch)] : []),
    ...(complete ? [] : [element('p', { role: 'alert' }, incomplete)]),
  ];
}

function partsOf(map: ContextMap, width: number): HTMLElement[] {
  const picked = map.onRead.findIndex(({ path }) => path === page.state.picked);
  const isPicking = picked >= 0;
  const root = buildAreas(map, picked);
  if (!root) return launchBar(page, map);
  const top = areaAt(root, page.state.zoom ?? '');
  const { heading, words } = occasionOf(map);
  const launchTables = map.launch.length ? [launchTable(page, map)] : [];
  return [
    element('h1', {}, `${map.assistant} in ${root.name}`),
    ...launchBar(page, map),
    element('h2', {}, `${heading}, over ${count(root.files, 'file')}`),
    ...remarksOn(map),
    element('div', { className: 'controls' }, trailTo(top), ...lightUp(map, root, picked)),
    ...drawTreemap(top, {
      width,
      height: Math.max(280, Math.round(innerHeight * 0.52)),
      isPicking,
      occasion: words,
      describe: (area) => describe(map, area),
      onPick: (tile) => chooseTile(tile, top),
    }),
    element('div', { className: 'tables' }, folderTable(top, isPicking), ...launchTables),
  ];
}

function draw(): void {
  const main = document.querySelector('main');
  if (!received || !main) return;
  if (received.kind === 'problem') return main.replaceChildren(element('p', { role: 'alert' }, received.text));
  const focused = document.activeElement?.id;
  main.replaceChildren(...partsOf(received.map, main.clientWidth));
  if (focused) (document.getElementById(focused) ?? document.getElementById('here'))?.focus({ preventScroll: true });
}

addEventListener('message', ({ data }: MessageEvent<ExtensionMessage>) => {
  received = data;
  const isAnotherProject = data.kind === 'map' && data.launchFolder !== page.state.launchFolder;
  if (isAnotherProject) page.change({ launchFolder: data.launchFolder, zoom: '', picked: '' });
  else draw();
});
addEventListener('resize', draw);
page.send({ kind: 'ready' });
