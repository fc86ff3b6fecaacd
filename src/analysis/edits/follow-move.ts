import type { Source } from '../../assistants/claude-code/entries';
import { importTarget } from '../../assistants/claude-code/import-target';
import type { Inventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import type { TextEdit } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import { pathSpan, writeImport } from '../../formats/mentions';
import { isAnchored, literalPattern } from '../../formats/scope';
import type { FileChange, Draft } from '../../model/plan';
import { editOf } from './file-changes';
import { rewritePatterns } from './rules';

export interface Move {
  readonly from: string;
  readonly to: string;
}

type Mover = (path: string) => string;

async function importEdits(
  launch: ClaudeLaunch,
  realPath: string,
  { mentions }: MemoryDocument,
  moved: Mover,
): Promise<TextEdit[]> {
  const { disk, home } = launch;
  const { paths } = disk;
  const [oldFolder, newFolder] = [paths.parent(realPath), paths.parent(moved(realPath))];
  const edits = new Map<number, TextEdit>();
  for (const mention of mentions.filter(({ flaw }) => !flaw)) {
    const target = importTarget(launch, oldFolder, mention.path);
    const newTarget = moved(target);
    if (importTarget(launch, newFolder, mention.path) === newTarget || (await disk.locate(target)).kind !== 'file')
      continue;
    const relative = (mention.path.startsWith('./') ? './' : '') + paths.relative(newFolder, newTarget);
    const written = mention.path.startsWith('~/')
      ? `~/${paths.relative(home, newTarget)}`
      : mention.path.startsWith('/')
        ? paths.withSlashes(newTarget)
        : relative;
    edits.set(mention.span.start, { ...pathSpan(mention), text: writeImport(written.replace(/^\.\/\.\.\//, '../')) });
  }
  return [...edits.values()];
}

/** Follows a move in the patterns that begin with the moved path. The user's own rules serve other projects too, and stay. */
function patternEdits(
  { disk: { paths } }: ClaudeLaunch,
  source: Source,
  document: MemoryDocument,
  moves: readonly Move[],
  moved: Mover,
): TextEdit[] {
  if (!source.viaRules || source.scope !== 'project') return [];
  const newBase = moved(source.folder);
  return rewritePatterns(document, ({ text }) => {
    const [, lead = '', rest = ''] = /^(!?\/?)(.*)$/s.exec(text) ?? [];
    for (const { from, to } of moves) {
      if (paths.contains(from, source.folder) || !paths.contains(source.folder, from) || !paths.contains(newBase, to))
        continue;
      const old = literalPattern(paths.relative(source.folder, from));
      if (!`${rest}/`.toLowerCase().startsWith(`${old}/`.toLowerCase())) continue;
      const replaced = literalPattern(paths.relative(newBase, to)) + rest.slice(old.length);
      const loosened =
        !lead.endsWith('/') && isAnchored(rest.replace(/\/\*\*$/, '')) && !isAnchored(replaced.replace(/\/\*\*$/, ''));
      return `${lead}${loosened ? '/' : ''}${replaced}`;
    }
    return undefined;
  });
}

/** Made before the move, to be applied after it. */
export async function planFollowMove({ launch, instructions }: Inventory, moves: readonly Move[]): Promise<Draft> {
  const { disk } = launch;
  const { paths } = disk;
  const moved: Mover = (path) => {
    const move = moves.find(({ from }) => paths.contains(from, path));
    return move ? paths.resolve(move.to, paths.relative(move.from, path)) : path;
  };
  const changes = new Map<string, FileChange>();
  for (const { source, document } of instructions) {
    if (!document || source.kind === 'index' || source.scope === 'managed') continue;
    const { realPath } = await disk.locate(source.path);
    const edits = [
      ...(await importEdits(launch, realPath, document, moved)),
      ...patternEdits(launch, source, document, moves, moved),
    ];
    if (edits.length) changes.set(realPath, editOf(moved(realPath), document.source, edits));
  }
  return { title: 'Update imports and patterns', changes: [...changes.values()] };
}
