import { count, figure, tokens } from '../../base/display';
import type { ContextMap } from '../../model/context-map';
import { type Area, averageOf, buildAreas } from './areas';
import { button, element, table } from './dom';
import './map.css';
import type { PageMessage } from './messages';
import { drawTreemap } from './treemap';

/** By path, so that it outlives new data. */
interface View {
  readonly zoom: string;
  readonly picked: string;
}

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): View | undefined;
  setState(view: View): void;
};

const MOST_ROWS = 300;
const BAR_COLOURS = 5;
const editor = acquireVsCodeApi();
let view = editor.getState() ?? { zoom: '', picked: '' };
let map: ContextMap | undefined;

function change(part: Partial<View>): void {
  editor.setState((view = { ...view, ...part }));
  draw();
}

function choose({ group, path }: Area): void {
  if (group) editor.postMessage({ kind: 'file', folder: group.folder, group: group.group });
  else change({ zoom: path });
}

function launchSection({ launch }: ContextMap): HTMLElement[] {
  const total = launch.reduce((sum, source) => sum + source.tokens, 0);
  const open = (index: number) => (): void => editor.postMessage({ kind: 'source', list: 'launch', index });
  const segments = launch.map((source, index) => {
    const segment = element(
      'div',
      {
        className: `segment colour-${index % BAR_COLOURS}`,
        title: `${source.label}: ${tokens(source.tokens)}`,
        onclick: open(index),
      },
      source.label,
    );
    segment.style.flexGrow = String(source.tokens);
    return segment;
  });
  const rows = launch.map((source, index) => [
    button(`launch-${index}`, source.label, open(index)),
    `~${figure(source.tokens)}`,
    `${Math.round((100 * source.tokens) / total)}%`,
  ]);
  return [
    element('h2', {}, `At every launch: ${tokens(total)} in ${count(launch.length, 'file')}`),
    element(
      'div',
      { className: 'bar', role: 'img', ariaLabel: 'The launch cost by file. The Launch files table has its figures.' },
      ...segments,
    ),
    table('Launch files', ['File', 'Tokens', 'Share'], rows),
  ];
}

function controls({ onRead }: ContextMap, top: Area, root: Area, picked: number): HTMLElement {
  const trail: Area[] = [];
  for (let area: Area | undefined = top; area; area = area.parent) trail.unshift(area);
  const options = onRead
    .map(({ path, label }) => element('option', { value: path, selected: path === view.picked }, label))
    .sort((a, b) => a.text.localeCompare(b.text));
  const select = element(
    'select',
    { id: 'pick', onchange: () => change({ picked: select.value }) },
    element('option', { value: '', selected: picked < 0 }, 'no instruction'),
    ...options,
  );
  const pickedParts =
    picked < 0
      ? []
      : [
          element('span', { role: 'status' }, `loads for ${count(root.lit, 'file')}`),
          button('open-picked', 'Open it', () => editor.postMessage({ kind: 'source', list: 'onRead', index: picked })),
        ];
  return element(
    'div',
    { className: 'controls' },
    element(
      'nav',
      { ariaLabel: 'Zoom' },
      ...trail.map((area) => button(area === top ? 'here' : `up-${area.path}`, `${area.name}/`, () => choose(area))),
    ),
    element('label', {}, 'Light up ', select),
    ...pickedParts,
  );
}

function folderTable(top: Area, isPicking: boolean): HTMLElement {
  const areas = top.children.filter(({ files }) => files).sort((a, b) => b.files - a.files);
  const rows = areas
    .slice(0, MOST_ROWS)
    .map((area) => [
      button(`area-${area.path}`, area.group ? area.name : `${area.name}/`, () => choose(area)),
      figure(area.files),
      `~${figure(averageOf(area))}`,
      `~${figure(area.most)}`,
      figure(area.uncovered),
      ...(isPicking ? [figure(area.lit)] : []),
    ]);
  const caption = areas.length > MOST_ROWS ? `Folders: the largest ${MOST_ROWS} of ${figure(areas.length)}` : 'Folders';
  return table(
    caption,
    ['Folder or files', 'Files', 'Average tokens', 'Most tokens', 'Adding nothing', ...(isPicking ? ['Lit up'] : [])],
    rows,
  );
}

function draw(): void {
  const main = document.querySelector('main');
  if (!map || !main) return;
  const { onRead, complete } = map;
  const picked = onRead.findIndex(({ path }) => path === view.picked);
  const areas = buildAreas(map, picked);
  const [root] = areas;
  if (!root) return;
  const top = areas.find(({ path }) => path === view.zoom) ?? root;
  const describe = (area: Area): string =>
    [
      area.path,
      `${count(area.files, 'file')}; a read adds ${tokens(averageOf(area))}${area.group ? '' : ' on average'}`,
      ...(area.group?.sources.slice(0, 12).map((index) => `• ${onRead[index]?.label}`) ?? []),
    ].join('\n');
  const [launchHeading = '', bar = '', launchTable = ''] = launchSection(map);
  const focused = document.activeElement?.id;
  main.replaceChildren(
    launchHeading,
    bar,
    element('h2', {}, `What reading a file adds, over ${count(root.files, 'file')}`),
    ...(complete
      ? []
      : [
          element(
            'p',
            { role: 'alert' },
            'Part of this could not be determined: something is past a limit of Memory Stack.',
          ),
        ]),
    controls(map, top, root, picked),
    ...drawTreemap(top, {
      width: main.clientWidth,
      height: Math.max(280, Math.round(innerHeight * 0.55)),
      isPicking: picked >= 0,
      describe,
      onPick: choose,
    }),
    element('div', { className: 'tables' }, folderTable(top, picked >= 0), launchTable),
  );
  if (focused) (document.getElementById(focused) ?? document.getElementById('here'))?.focus();
}

addEventListener('message', ({ data }: MessageEvent<ContextMap>) => {
  map = data;
  draw();
});
addEventListener('resize', draw);
editor.postMessage({ kind: 'ready' });
