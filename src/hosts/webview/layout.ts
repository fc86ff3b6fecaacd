import { hierarchy, treemap } from 'd3-hierarchy';
import { figure } from '../../base/display';
import { type Area, figuresOf } from './areas';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface Tile extends Box {
  readonly area: Area;
  /** A frame holds other tiles. The rest stands for what is too small for tiles of its own. */
  readonly kind: 'frame' | 'leaf' | 'rest';
}

interface Weighted {
  readonly area: Area;
  readonly kind: 'leaf' | 'rest';
  weight: number;
}

export const SHORTEST_SIDE = 5;
const HEADER = 18;
const GAP = 2;
/** In square pixels. It also bounds the number of tiles, at any project size. */
const SMALLEST_TILE = 120;
const SMALLEST_INSIDE = { width: 70, height: 36 };
const MOST_WIDENINGS = 12;

function weighted(folder: Area, { width, height }: Box): Weighted[] {
  const leastFiles = (SMALLEST_TILE * folder.files) / (width * height);
  const leaf = (area: Area): Weighted => ({ area, kind: 'leaf', weight: Math.max(area.files, leastFiles) });
  const small = folder.children.filter(({ files }) => files < leastFiles);
  if (small.length < 2) return folder.children.map(leaf);
  const name = `${figure(small.length)} smaller`;
  const rest: Area = { ...figuresOf(small), name, path: folder.path, parent: folder, children: small };
  return [...folder.children.filter(({ files }) => files >= leastFiles).map(leaf), { ...leaf(rest), kind: 'rest' }];
}

function share(items: readonly Weighted[], box: Box): (Box & { item: Weighted })[] {
  const root = hierarchy<Weighted | undefined>(undefined, (item) => (item ? undefined : items))
    .sum((item) => item?.weight ?? 0)
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const layout = treemap<Weighted | undefined>().size([box.width, box.height]).round(true).paddingInner(GAP);
  return (layout(root).children ?? []).flatMap(({ data: item, x0, x1, y0, y1 }) =>
    item ? [{ item, left: box.left + x0, top: box.top + y0, width: x1 - x0, height: y1 - y0 }] : [],
  );
}

/** Beside a much larger tile a small one is a sliver, so it is given more than its share until it can be seen. */
function shareVisibly(items: readonly Weighted[], box: Box): ReturnType<typeof share> {
  for (let round = 0; round < MOST_WIDENINGS; round++) {
    const boxes = share(items, box);
    const slivers = boxes.filter(({ width, height }) => Math.min(width, height) < SHORTEST_SIDE);
    if (!slivers.length) return boxes;
    for (const { item } of slivers) item.weight *= 1.6;
  }
  return share(items, box);
}

const insideOf = ({ left, top, width, height }: Box): Box => ({
  left: left + GAP,
  top: top + HEADER,
  width: width - 2 * GAP,
  height: height - HEADER - GAP,
});

/** Every file of `folder` is in one tile that is no frame. A folder opens only where its inside has room. */
export function layOut(folder: Area, box: Box): Tile[] {
  return shareVisibly(weighted(folder, box), box).flatMap(({ item: { area, kind }, ...place }): Tile[] => {
    const inside = insideOf(place);
    const hasRoom = inside.width >= SMALLEST_INSIDE.width && inside.height >= SMALLEST_INSIDE.height;
    if (kind === 'rest' || !area.children.length || !hasRoom) return [{ ...place, area, kind }];
    return [{ ...place, area, kind: 'frame' }, ...layOut(area, inside)];
  });
}
