// What loads at every launch, as a bar and as a table.
import { count, figure, printable, tokens } from '../../base/display';
import type { ContextMap, MapSource } from '../../model/context-map';
import { totalTokens } from '../../model/stack';
import { button, element } from './dom';
import type { Page } from './page';
import { drawTable } from './table';

const BAR_COLOURS = ['blue', 'green', 'purple', 'yellow', 'red'];
/** A segment with less of the bar has no room for its name. */
const LEAST_NAMED_SHARE = 0.04;

const opener = (page: Page, index: number) => (): void => page.send({ kind: 'source', list: 'launch', index });

export function launchBar(page: Page, { launch, assistant }: ContextMap): HTMLElement[] {
  const total = totalTokens(launch);
  const files = launch.filter(({ isListed }) => !isListed);
  const listed = launch.filter(({ isListed }) => isListed);
  const segments = files.map((source) => ({ ...source, onclick: opener(page, launch.indexOf(source)) }));
  const listings = { label: 'Listings', tokens: totalTokens(listed), onclick: null };
  const nodes = [...segments, ...(listed.length ? [listings] : [])].map(({ label, tokens: cost, onclick }, index) => {
    const name = printable(label);
    const properties = { className: 'segment', title: `${name}: ${tokens(cost)}`, onclick };
    const node = element('div', properties, cost >= total * LEAST_NAMED_SHARE ? name : '');
    node.style.setProperty('--colour', `var(--vscode-charts-${BAR_COLOURS[index % BAR_COLOURS.length]})`);
    node.style.flexGrow = String(cost);
    return node;
  });
  if (!nodes.length) return [element('h2', {}, `${assistant} gets no instructions at launch`)];
  const inWhat = count(files.length, 'file') + (listed.length ? ` and ${count(listed.length, 'listing')}` : '');
  const ariaLabel = 'The launch cost by file. The At launch table has its figures.';
  return [
    element('h2', {}, `At every launch: ${tokens(total)} in ${inWhat}`),
    element('div', { className: 'bar', role: 'img', ariaLabel }, ...nodes),
  ];
}

export function launchTable(page: Page, { launch }: ContextMap): HTMLElement {
  const total = Math.max(1, totalTokens(launch));
  const share = (source: MapSource): string => `${Math.round((100 * source.tokens) / total)}%`;
  const link = (source: MapSource): HTMLElement => {
    const index = launch.indexOf(source);
    return button(`launch-${index}`, printable(source.label), opener(page, index));
  };
  return drawTable({
    caption: 'At launch',
    rows: launch,
    columns: [
      { title: 'Instruction', cell: link, key: ({ label }) => label },
      { title: 'Tokens', cell: (source) => `~${figure(source.tokens)}`, key: (source) => source.tokens },
      { title: 'Share', cell: share, key: (source) => source.tokens },
    ],
    state: page.state.launchTable ?? { sortedBy: 'Tokens', descending: true },
    onChange: (state) => page.change({ launchTable: state }),
  });
}
