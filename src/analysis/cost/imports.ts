// The files that load only because one section imports them.
import type { Inventory } from '../../assistants/assistant';
import { type Instruction, loadingFiles, type Parsed } from '../../assistants/inventory';
import { memoize } from '../../base/cache';
import { getOrMake } from '../../base/collections';
import type { Span } from '../../base/text';
import { holds } from '../edits/spans';

type Loading = Instruction & Parsed;

interface Edge {
  readonly from: Loading;
  readonly span: Span;
  readonly to: Loading;
}

/** An inventory names only the first importer of a file. A second one keeps the file loading, so all are looked for. */
const edgesOf = memoize((inventory: Inventory) => {
  const { disk, home } = inventory.launch;
  const { paths } = disk;
  const files = loadingFiles(inventory);
  const imported = new Map(files.filter(({ source }) => source.import).map((it) => [paths.key(it.source.path), it]));
  const outgoing = new Map<Instruction, Edge[]>();
  const incoming = new Map<Instruction, Edge[]>();
  for (const from of imported.size ? files : []) {
    for (const { path, span, flaw } of from.document.mentions) {
      const target = paths.resolve(paths.parent(from.source.path), path.startsWith('~/') ? home + path.slice(1) : path);
      const to = imported.get(paths.key(target));
      if (flaw || to?.when !== from.when) continue;
      const edge = { from, span, to };
      getOrMake(outgoing, from, () => []).push(edge);
      getOrMake(incoming, to, () => []).push(edge);
    }
  }
  return { outgoing, incoming };
});

export function findImportedBy(inventory: Inventory, file: Instruction, section: Span): Loading[] {
  const { outgoing, incoming } = edgesOf(inventory);
  const withTheirImports = (first: readonly Loading[]): Loading[] => {
    const reached = new Set(first);
    for (const it of reached) outgoing.get(it)?.forEach(({ to }) => reached.add(to));
    return [...reached].filter((it) => it !== file);
  };
  const ownEdges = (outgoing.get(file) ?? []).filter(({ span }) => holds(section, span));
  const reached = withTheirImports(ownEdges.map(({ to }) => to));
  const isFromElsewhere = (edge: Edge): boolean => !ownEdges.includes(edge) && !reached.includes(edge.from);
  const staying = withTheirImports(reached.filter((it) => incoming.get(it)?.some(isFromElsewhere)));
  return reached.filter((it) => !staying.includes(it));
}
