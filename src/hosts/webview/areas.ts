import { sum } from '../../base/collections';
import { figure, printable } from '../../base/display';
import type { ContextMap } from '../../model/context-map';

/** They include all that lies below. */
interface Figures {
  files: number;
  /** Added up over its files. */
  tokens: number;
  most: number;
  uncovered: number;
  /** The files for which the picked instruction loads. */
  lit: number;
}

/** A folder, a chain of folders with nothing else in them, or the files of one folder that add the same instructions. */
export interface Area extends Figures {
  /** A folder's ends in a slash. For files, one of them. */
  name: string;
  /** From the launch folder. */
  readonly path: string;
  parent?: Area;
  children: Area[];
  readonly group?: { readonly folder: number; readonly group: number; readonly sources: readonly number[] };
}

export const averageOf = ({ tokens, files }: Figures): number => Math.round(tokens / Math.max(1, files));

export const titleOf = ({ name, group, files }: Area): string =>
  group && files > 1 ? `${name} and ${figure(files - 1)} more` : name;

export const figuresOf = (parts: readonly Figures[]): Figures => ({
  files: sum(parts, ({ files }) => files),
  tokens: sum(parts, ({ tokens }) => tokens),
  most: parts.reduce((highest, { most }) => Math.max(highest, most), 0),
  uncovered: sum(parts, ({ uncovered }) => uncovered),
  lit: sum(parts, ({ lit }) => lit),
});

function groupAreas({ folders, additions }: ContextMap, folder: number, path: string, picked: number): Area[] {
  return (folders[folder]?.groups ?? []).map(({ addition, files, example }, group) => {
    const { sources = [], tokens = 0 } = additions[addition] ?? {};
    const name = printable(example);
    return {
      name,
      path: path + name,
      children: [],
      group: { folder, group, sources },
      files,
      tokens: tokens * files,
      most: tokens,
      uncovered: sources.length ? 0 : files,
      lit: sources.includes(picked) ? files : 0,
    };
  });
}

/** A folder that holds one folder and nothing else gives way to it. */
function joined(area: Area): Area {
  const [only, another] = area.children;
  if (!only || another || only.group) return area;
  only.name = area.name + only.name;
  return only;
}

/** The area of the launch folder. Folders without files are left out. */
export function buildAreas(map: ContextMap, picked: number): Area | undefined {
  const areas: Area[] = [];
  for (const [index, folder] of map.folders.entries()) {
    const name = `${printable(folder.name)}/`;
    const parent = areas[folder.parent];
    const path = parent ? parent.path + name : '';
    const area: Area = { ...figuresOf([]), name, path, children: groupAreas(map, index, path, picked) };
    areas.push(area);
    parent?.children.push(area);
  }
  // Each folder stands before its subfolders.
  for (const area of areas.toReversed()) {
    area.children = area.children.filter(({ files }) => files).map(joined);
    for (const child of area.children) child.parent = area;
    Object.assign(area, figuresOf(area.children));
  }
  return areas[0];
}

/** The folder at `path`, or the nearest one above it. */
export function areaAt(top: Area, path: string): Area {
  const below = top.children.find((child) => !child.group && path.startsWith(child.path));
  return below ? areaAt(below, path) : top;
}
