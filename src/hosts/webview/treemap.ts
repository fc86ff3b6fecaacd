import { hierarchy, treemap } from 'd3-hierarchy';
import { tokens } from '../../base/display';
import { type Area, averageOf } from './areas';
import { element } from './dom';

export interface TreemapOptions {
  readonly width: number;
  readonly height: number;
  readonly isPicking: boolean;
  readonly describe: (area: Area) => string;
  readonly onPick: (area: Area) => void;
}

const HEADER = 18;
/** Below this many square pixels a folder is drawn as one tile, which bounds the tiles at any project size. */
const SMALLEST_OPEN_FOLDER = 6000;

const legend = (hottest: number): HTMLElement =>
  element(
    'p',
    { className: 'legend' },
    element('span', { className: 'swatch uncovered' }),
    'adds nothing',
    element('span', { className: 'swatch scale' }),
    `up to ${tokens(hottest)} a read, on average.`,
    element('span', {}, 'Size is the number of files, memory files aside. Click a folder to zoom.'),
  );

/** The picture and its legend, for the eye and the mouse; the table beside it has the same figures for everyone. */
export function drawTreemap(top: Area, { width, height, isPicking, describe, onPick }: TreemapOptions): HTMLElement[] {
  const childrenOf = (area: Area): Area[] | undefined =>
    area === top || (area.files / top.files) * width * height >= SMALLEST_OPEN_FOLDER
      ? area.children.filter(({ files }) => files)
      : undefined;
  const tree = hierarchy(top, childrenOf)
    .sum((area) => (childrenOf(area)?.length ? 0 : area.files))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  // The scale is that of the tiles on show: one heavy file would wash out the averages of whole folders.
  const hottest = tree.leaves().reduce((most, { data }) => Math.max(most, averageOf(data)), 0);
  const layout = treemap<Area>()
    .size([width, height])
    .round(true)
    .paddingInner(2)
    .paddingOuter(({ depth }) => (depth ? 2 : 0))
    .paddingTop(({ depth }) => (depth ? HEADER : 0));
  const canvas = element('div', {
    className: 'treemap',
    role: 'img',
    ariaLabel:
      'A treemap of folders by file count, coloured by the tokens that a read adds. The Folders table has its figures.',
  });
  canvas.style.height = `${height}px`;
  for (const { data: area, depth, children, x0, x1, y0, y1 } of layout(tree).descendants()) {
    if (!depth || x1 - x0 < 1 || y1 - y0 < 1) continue;
    const kinds = [
      children ? 'frame' : area.uncovered === area.files ? 'uncovered' : 'covered',
      isPicking && !children ? (area.lit ? 'lit' : 'unlit') : '',
    ];
    const tile = element('div', {
      className: `tile ${kinds.join(' ')}`,
      title: describe(area),
      onclick: () => onPick(area),
    });
    if (x1 - x0 > 36 && y1 - y0 > 15) tile.append(element('span', {}, area.group ? area.name : `${area.name}/`));
    if (!children && x1 - x0 > 70 && y1 - y0 > 36)
      tile.append(
        element('span', { className: 'figure' }, `adds ${area.tokens ? tokens(averageOf(area)) : 'nothing'}`),
      );
    Object.assign(tile.style, { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` });
    tile.style.setProperty('--heat', String(averageOf(area) / Math.max(1, hottest)));
    canvas.append(tile);
  }
  return [canvas, legend(hottest)];
}
