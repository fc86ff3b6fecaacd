// Every draft that moves files, or removes one for another, goes through `withReferencesFollowed`.
import type { Inventory } from '../../assistants/assistant';
import { uniqueBy } from '../../base/collections';
import { applyEdits, linesOf, type Span, type TextEdit } from '../../base/text';
import { References } from '../../formats/references';
import { type Draft, extended, type FileChange, type Move, movedPath, type Stretch } from '../../model/plan';
import type { Disk } from '../../workspace/disk';
import { isUtf8 } from '../../workspace/file-system';
import type { Site } from '../../workspace/site';
import { type FollowedReferences, followReferences, type Moved, outside } from '../references/moved-references';
import { type ReferringFile, referringFiles } from '../references/referring-files';
import { atMostAFew } from './judge/words';
import { shortName } from './short-name';

/** A place that still names an old path. */
export interface Leftover {
  /** The file, under its new name. */
  readonly path: string;
  readonly source: string;
  readonly span: Span;
}

export function describeLeftovers(site: Site, leftovers: readonly Leftover[]): string[] {
  const sentences = leftovers.map(({ path, source, span }) => {
    const { line } = linesOf({ source }).positionAt(span.start);
    return `${shortName(site, path)}:${line + 1} still names ${source.slice(span.start, span.end)}.`;
  });
  return atMostAFew([...new Set(sentences)]);
}

export interface DraftMoves {
  /** From before the draft. `folders` may hold instructions. */
  readonly inventory: Inventory & { readonly folders: readonly string[] };
  /** What the draft moves: files, or whole folders. */
  readonly moves: readonly Move[];
  /** The edits of what only one assistant reads in a text, such as imports. */
  readonly moreEdits?: (file: ReferringFile) => Promise<TextEdit[]>;
}

/** A file that the draft edits is read as the draft leaves it. Undefined if its text does not survive as it is. */
function asDrafted(file: ReferringFile, change: FileChange | undefined, hasMoved: boolean): ReferringFile | undefined {
  if (hasMoved) return change?.after === file.text.source ? file : undefined;
  if (!change) return file;
  const source = change.after;
  if (typeof source !== 'string') return undefined;
  return { ...file, text: { ...file.text, source }, references: new References(source) };
}

async function followText(
  disk: Disk,
  file: ReferringFile,
  moved: Moved,
  moreEdits: DraftMoves['moreEdits'],
): Promise<FollowedReferences> {
  const followed = await followReferences(disk, file, moved);
  const more = moreEdits && isUtf8(file.text) ? await moreEdits(file) : [];
  const edits = uniqueBy([...more, ...followed.edits], ({ start }) => start);
  return { edits, leftovers: outside(followed.leftovers, edits) };
}

/** The draft, with the edits that keep each instruction text true. What cannot follow becomes a side effect. */
export async function withReferencesFollowed<Planned extends Draft>(
  draft: Planned,
  { inventory, moves, moreEdits }: DraftMoves,
): Promise<Planned> {
  const { launch, folders } = inventory;
  const { disk } = launch;
  const moved = (path: string): string => movedPath(disk.paths, moves, path);
  // A file that does not load today may be moved so that it does.
  const instructions = inventory.instructions.map((it) =>
    moved(it.source.path) === it.source.path ? it : { ...it, when: 'launch' as const },
  );
  const changes = new Map<string, FileChange>();
  for (const change of draft.changes) changes.set((await disk.locate(change.path)).realPath, change);

  const rewords: Stretch[] = [];
  const drops: Stretch[] = [];
  const mayChange: string[] = [];
  const leftovers: Leftover[] = [];
  for (const present of await referringFiles({ ...inventory, instructions }, folders)) {
    const path = moved(present.path);
    const change = changes.get(path);
    const file = asDrafted(present, change, path !== present.path);
    if (!file) continue;
    const { source } = file.text;
    const { edits, leftovers: spans } = await followText(disk, file, moved, moreEdits);
    leftovers.push(...spans.map((span) => ({ path, source, span })));
    if (!edits.length) continue;

    const after = applyEdits(source, edits);
    changes.set(path, { ...(change ?? { path, before: source }), after });
    rewords.push({ path: path === file.path ? (change?.path ?? path) : file.path });
    if (!change) drops.push(...edits.filter(({ text }) => !text).map((span) => ({ path, span })));
    if (!after.trim()) mayChange.push(path);
  }
  const sideEffects = describeLeftovers(launch, leftovers);
  return extended({ ...draft, changes: [...changes.values()] }, { sideEffects, intent: { rewords, drops, mayChange } });
}
