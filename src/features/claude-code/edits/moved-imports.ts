// Keeps imports right when files move: those of memory files, and those of skills, commands and subagents.
import { type DraftMoves, withReferencesFollowed } from '../../../analysis/edits/follow-draft';
import { wholeLines } from '../../../analysis/edits/spans';
import type { Moved } from '../../../analysis/references/moved-references';
import type { ReferringFile } from '../../../analysis/references/referring-files';
import { importTarget } from '../../../assistants/claude-code/import-target';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { TextEdit } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import type { MemoryDocument, Mention } from '../../../formats/memory-document';
import { pathSpan, writeImport } from '../../../formats/mentions';
import { type Draft, type Move, movedPath } from '../../../model/plan';
import { isUtf8 } from '../../../workspace/file-system';

export interface Moving {
  readonly launch: ClaudeLaunch;
  readonly moved: Moved;
}

interface MovedImport {
  readonly mention: Mention;
  /** What it has to say from now on. */
  readonly path: string;
}

function importSpelling(
  { disk: { paths }, home }: ClaudeLaunch,
  written: string,
  folder: string,
  target: string,
): string {
  if (written.startsWith('~/')) return `~/${paths.relative(home, target)}`;
  if (written.startsWith('/')) return paths.withSlashes(target);
  const relative = paths.relative(folder, target);
  return written.startsWith('./') && !relative.startsWith('../') ? `./${relative}` : relative;
}

/** `start` is the folder that the imports count from, before the moves and after them. */
async function findMovedImports(
  { launch, moved }: Moving,
  { mentions }: MemoryDocument,
  start: Move,
): Promise<MovedImport[]> {
  const imports: MovedImport[] = [];
  for (const mention of mentions.filter(({ flaw }) => !flaw)) {
    const target = importTarget(launch, start.from, mention.path);
    const stillLeadsThere = importTarget(launch, start.to, mention.path) === moved(target);
    if (stillLeadsThere || (await launch.disk.locate(target)).kind !== 'file') continue;
    imports.push({ mention, path: importSpelling(launch, mention.path, start.to, moved(target)) });
  }
  return imports;
}

const redirect = ({ mention, path }: MovedImport): TextEdit => ({ ...pathSpan(mention), text: writeImport(path) });

/** An import on a line of its own goes. In a sentence it becomes a path, which loads nothing. */
function retire(source: string, { mention, path }: MovedImport): TextEdit {
  const span = pathSpan(mention);
  const line = wholeLines(source, span);
  const around = source.slice(line.start, span.start) + source.slice(span.end, line.end);
  return /^\s*(?:[-*+]\s*)?$/.test(around) ? { ...line, text: '' } : { ...span, text: `\`${path}\`` };
}

/** Of the memory file at `realPath`. */
export async function importEdits(
  moving: Moving,
  realPath: string,
  document: MemoryDocument,
  imports: 'follow' | 'end' = 'follow',
): Promise<TextEdit[]> {
  const { paths } = moving.launch.disk;
  const start = { from: paths.parent(realPath), to: paths.parent(moving.moved(realPath)) };
  const found = await findMovedImports(moving, document, start);
  return found.map((it) => (imports === 'end' ? retire(document.source, it) : redirect(it)));
}

/** These count from the folder that Claude Code is launched in, and take quotes where a path has a space. */
export async function definitionImportEdits(
  moving: Moving,
  { place, text, bases }: ReferringFile,
): Promise<TextEdit[]> {
  if (!place?.startsWith('.claude/') || !text.source.includes('@') || !isUtf8(text)) return [];
  const document = await parseDocument({ source: text.source });
  const edits: TextEdit[] = [];
  for (const folder of new Set([moving.launch.folder, ...bases])) {
    for (const it of await findMovedImports(moving, document, { from: folder, to: moving.moved(folder) }))
      edits.push(/\s/.test(it.path) ? { ...pathSpan(it.mention), text: `@"${it.path}"` } : redirect(it));
  }
  return edits;
}

/**
 * `withReferencesFollowed`, with Claude Code's imports.
 * Those of memory files `end` where the text is meant to load less widely from now on.
 */
export function withMovesFollowed<Planned extends Draft>(
  draft: Planned,
  inventory: DraftMoves['inventory'] & { readonly launch: ClaudeLaunch },
  moves: readonly Move[],
  imports: 'follow' | 'end' = 'follow',
): Promise<Planned> {
  const { launch } = inventory;
  const moving: Moving = { launch, moved: (path) => movedPath(launch.disk.paths, moves, path) };
  const moreEdits = async (file: ReferringFile): Promise<TextEdit[]> => {
    if (file.place || file.isNote) return definitionImportEdits(moving, file);
    return importEdits(moving, file.path, await parseDocument({ source: file.text.source }), imports);
  };
  return withReferencesFollowed(draft, { inventory, moves, moreEdits });
}
