import { figure, tokens } from '../../base/display';
import { type Area, averageOf } from './areas';
import { element } from './dom';
import { layOut, type Tile } from './layout';

export interface TreemapOptions {
  readonly width: number;
  readonly height: number;
  readonly isPicking: boolean;
  /** What adds the tokens: "a read" or "a launch there". */
  readonly occasion: string;
  readonly describe: (area: Area) => string;
  readonly onPick: (tile: Tile) => void;
}

// These three are as in map.css.
const FONT_SIZE = 11;
const LINE_HEIGHT = 16;
const MARGINS = 12;
const SHORTEST_NAME = 30;
/** A tile is marked if a file in it adds this many times its average. */
const STANDS_OUT = 2;

type Fits = (text: string, width: number) => boolean;

function textMeasure(): Fits {
  const context = element('canvas').getContext('2d');
  if (context) context.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return (text, width) => (context?.measureText(text).width ?? Infinity) <= width;
}

/** A name may end in an ellipsis. A figure is shown whole, or not at all. */
function linesOf({ area, kind, width, height }: Tile, fits: Fits): HTMLElement[] {
  const room = width - MARGINS;
  if (room < SHORTEST_NAME || height < LINE_HEIGHT + 2 || (kind === 'rest' && !fits(area.name, room))) return [];
  const others = area.group && area.files > 1 ? `+${figure(area.files - 1)}` : '';
  const count = others && fits(others, room - SHORTEST_NAME) ? [element('span', { className: 'figure' }, others)] : [];
  const name = element('div', {}, element('span', { className: 'name' }, area.name), ...count);
  if (kind === 'frame' || height < 2 * LINE_HEIGHT + 2) return [name];
  const average = averageOf(area);
  const wordings = area.tokens ? [`adds ${tokens(average)}`, tokens(average), `~${figure(average)}`] : ['adds nothing'];
  const cost = wordings.find((text) => fits(text, room));
  return cost ? [name, element('div', {}, element('span', { className: 'figure' }, cost))] : [name];
}

const hasPeak = ({ area, kind }: Tile): boolean => kind !== 'frame' && area.most > STANDS_OUT * averageOf(area);

function classesOf(tile: Tile, isPicking: boolean): string[] {
  const { area, kind } = tile;
  if (kind === 'frame') return ['frame'];
  if (isPicking && !area.lit) return ['unlit'];
  const cover = area.uncovered === area.files ? 'uncovered' : 'covered';
  return [cover, ...(isPicking ? ['lit'] : []), ...(hasPeak(tile) ? ['peak'] : [])];
}

function legend(hottest: number, hasPeaks: boolean, occasion: string): HTMLElement {
  const key = (swatch: string, text: string): HTMLElement =>
    element('span', { className: 'key' }, element('span', { className: `swatch ${swatch}` }), text);
  return element(
    'p',
    { className: 'legend' },
    key('uncovered', 'adds nothing'),
    ...(hottest ? [key('scale', `up to ${tokens(hottest)} ${occasion}, on average`)] : []),
    ...(hasPeaks ? [key('peak', 'holds files far above its average')] : []),
    element('span', {}, 'Size is the number of files, memory files aside. Click a folder to zoom.'),
  );
}

/** The picture and its legend, for the eye and the mouse; the table beside it has the same figures for everyone. */
export function drawTreemap(top: Area, options: TreemapOptions): HTMLElement[] {
  const { width, height, isPicking, describe, onPick } = options;
  const tiles = layOut(top, { left: 0, top: 0, width, height });
  // The scale is that of the tiles on show: one heavy file would wash out the averages of whole folders.
  const hottest = tiles.reduce((most, { area }) => Math.max(most, averageOf(area)), 0);
  const fits = textMeasure();
  const ariaLabel = 'A treemap of folders by file count, coloured by added tokens. The Folders table has its figures.';
  const canvas = element('div', { className: 'treemap', role: 'img', ariaLabel });
  canvas.style.height = `${height}px`;
  for (const tile of tiles) {
    const className = ['tile', ...classesOf(tile, isPicking)].join(' ');
    const properties = { className, title: describe(tile.area), onclick: () => onPick(tile) };
    const node = element('div', properties, ...linesOf(tile, fits));
    for (const side of ['left', 'top', 'width', 'height'] as const) node.style[side] = `${tile[side]}px`;
    node.style.setProperty('--heat', String(averageOf(tile.area) / Math.max(1, hottest)));
    canvas.append(node);
  }
  return [canvas, legend(hottest, tiles.some(hasPeak), options.occasion)];
}
