import { figure, printable } from '../../base/display';
import type { ContextMap } from '../../model/context-map';

/** A folder, or the files directly in one that add the same instructions. Figures include all that lies below. */
export interface Area {
  readonly name: string;
  /** From the launch folder. */
  readonly path: string;
  readonly parent?: Area;
  readonly children: Area[];
  readonly group?: { readonly folder: number; readonly group: number; readonly sources: readonly number[] };
  files: number;
  /** Added up over its files. */
  tokens: number;
  most: number;
  uncovered: number;
  /** The files for which the picked instruction loads. */
  lit: number;
}

export const averageOf = ({ tokens, files }: Area): number => Math.round(tokens / Math.max(1, files));

const NOTHING = { files: 0, tokens: 0, most: 0, uncovered: 0, lit: 0 };

/** Every folder's area, the launch folder's first. */
export function buildAreas({ folders, additions }: ContextMap, picked: number): Area[] {
  const areas: Area[] = [];
  folders.forEach(({ name, parent: parentIndex, groups }, folder) => {
    const parent = areas[parentIndex];
    const area: Area = {
      ...NOTHING,
      name: printable(name),
      path: parent ? `${parent.path}${printable(name)}/` : '',
      parent,
      children: [],
    };
    areas.push(area);
    parent?.children.push(area);
    groups.forEach(({ addition, files, example }, group) => {
      const { sources = [], tokens = 0 } = additions[addition] ?? {};
      const label = printable(example) + (files > 1 ? ` and ${figure(files - 1)} more` : '');
      const figures = {
        files,
        tokens: tokens * files,
        most: tokens,
        uncovered: sources.length ? 0 : files,
        lit: sources.includes(picked) ? files : 0,
      };
      area.children.push({
        ...figures,
        name: label,
        path: area.path + label,
        parent: area,
        children: [],
        group: { folder, group, sources },
      });
      for (let above: Area | undefined = area; above; above = above.parent) {
        for (const key of ['files', 'tokens', 'uncovered', 'lit'] as const) above[key] += figures[key];
        above.most = Math.max(above.most, tokens);
      }
    });
  });
  return areas;
}
