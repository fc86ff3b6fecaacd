// Moves any number of parts of one memory file to other files, in one draft.
import { appendTo, create, requireOutline, textOf, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { keepOutOfGit } from '../../../analysis/edits/keep-private';
import { shortName } from '../../../analysis/edits/short-name';
import type { Source } from '../../../assistants/claude-code/entries';
import type { WholeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { CROWDED_OUT_PATHS } from '../../../assistants/claude-code/listings/built-in';
import { CLAUDE_LOCAL_MD } from '../../../assistants/claude-code/names';
import { groupBy } from '../../../base/collections';
import { Refusal } from '../../../base/refusal';
import { applyEdits, type Span } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import { DOCUMENT } from '../../../formats/document-reader';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { Arrival, Draft, FileChange } from '../../../model/plan';
import { isShared } from '../../../workspace/git/sharing';
import { atLevel } from '../notes/note-headings';
import { withFenceClosed } from './claude-files';
import { withoutEmptiedFile } from './emptied-file';
import { followAnchors } from './moved-anchors';
import { type Cut, cutOut, type MovedPiece } from './moved-text';

/** A file that text goes to. */
export interface Target extends Pick<Cut, 'importOf' | 'pointer'> {
  readonly path: string;
  /** What Claude Code loads of it by itself: only a line of a skill, and nothing of a page. */
  readonly loads: 'text' | 'line' | 'nothing';
  /** A new file, given the text. */
  readonly wrap?: (body: string) => string;
  /** Without this, a file that exists is refused. */
  readonly mayAppend?: boolean;
  /** What the person has to agree to, given where the text was and what it says. */
  readonly surprisesOf?: (span: Span, body: string) => string[];
}

export interface Relocation {
  readonly selection: Span;
  /** Absent for text that is removed. */
  readonly target?: Target;
}

type Piece = MovedPiece<Cut & Relocation>;

interface Delivery {
  readonly target: Target;
  readonly change: FileChange;
  /** Each piece, as the target has it. */
  readonly bodies: readonly string[];
}

export async function readDocument(launch: ClaudeLaunch, { path }: Source): Promise<MemoryDocument> {
  const document = (await launch.disk.read(path, DOCUMENT)).value;
  if (!document) throw new Refusal(`${shortName(launch, path)} cannot be read.`);
  return document;
}

const isLocalFile = ({ disk }: ClaudeLaunch, path: string): boolean => disk.paths.name(path) === CLAUDE_LOCAL_MD;

export const isSharedFile = async (launch: ClaudeLaunch, path: string): Promise<boolean> =>
  !isLocalFile(launch, path) && isShared(launch, (await launch.disk.locate(path)).realPath);

/** Raises the headings of `body`, so that it does not become a part of the last section of `text`. */
function besideSectionsOf(text: string, body: string): string {
  const levels = requireOutline(text).sections.map(({ level }) => level);
  const highest = Math.min(...(levels[0] === 1 ? levels.slice(1) : levels));
  const { sections } = requireOutline(body);
  const excess = (sections[0]?.level ?? 0) - highest;
  if (excess <= 0) return body;
  return applyEdits(
    body,
    sections.map((section) => atLevel(body, section, Math.max(1, section.level - excess))),
  );
}

async function deliver(
  launch: ClaudeLaunch,
  target: Target,
  pieces: readonly Piece[],
  prepared: FileChange | undefined,
): Promise<Delivery> {
  const { path, mayAppend, wrap = (body) => body } = target;
  const before = mayAppend ? await textOf(launch.disk, path) : undefined;
  const start = typeof prepared?.after === 'string' ? prepared.after : before;
  const bodies: string[] = [];
  let text = start ?? '';
  for (const { moved } of pieces) {
    const body = besideSectionsOf(text, moved);
    bodies.push(body);
    text = text ? appendTo(withFenceClosed(text), body, true) : body;
  }
  const after = start === undefined ? wrap(text) : withoutNewFrontMatter(start, text);
  const change = before === undefined ? await create(launch.disk, path, after) : { path, before, after };
  return { target, change, bodies };
}

async function arrivalsOf(launch: ClaudeLaunch, from: Source, { target, bodies }: Delivery): Promise<Arrival[]> {
  const { path, loads } = target;
  if (loads === 'nothing') return [];
  const isPersonal = isLocalFile(launch, from.path) || isLocalFile(launch, path);
  const arrival = { path, takenFrom: isPersonal ? undefined : from.path, mayMatchNothing: from.scope === 'user' };
  if (loads === 'line') return [arrival];
  const documents = await Promise.all(bodies.map((body) => parseDocument({ source: `\n${body}` })));
  return documents.map(({ text }) => ({ ...arrival, text }));
}

function remarksOn(launch: ClaudeLaunch, from: Source, pieces: readonly Piece[]): string[] {
  const scopesImports = ({ hasImports, target }: Piece): boolean =>
    hasImports && !!target?.wrap && target.loads === 'text';
  const looksShared = isLocalFile(launch, from.path) && !launch.git && pieces.some(({ target }) => target);
  return [
    pieces.some(({ widened }) => widened) &&
      'The selection was widened, so that no code block, heading or link is cut in two.',
    pieces.some(scopesImports) && 'Its imports load as before: Claude Code does not scope them with the rule.',
    looksShared && 'The new file is not personal by its name: keep it out of what you share.',
  ].filter((remark) => remark !== false);
}

async function toCut(launch: ClaudeLaunch, from: Source, relocation: Relocation): Promise<Cut & Relocation> {
  const { disk } = launch;
  const { target } = relocation;
  if (!target) return relocation;
  const to = (await disk.locate(target.path)).realPath;
  const name = shortName(launch, target.path);
  if (disk.paths.same(to, (await disk.locate(from.path)).realPath))
    throw new Refusal(`The text is in ${name} already.`);
  // With git, the judge knows which files are shared.
  const wouldLeak = !launch.git && isLocalFile(launch, from.path) && !isLocalFile(launch, to);
  if (wouldLeak && target.mayAppend && (await disk.exists(to)))
    throw new Refusal(`${name} is not personal, and would get private text from ${CLAUDE_LOCAL_MD}.`);
  const present = target.mayAppend ? await textOf(disk, target.path) : undefined;
  return { ...relocation, to, present, importOf: target.importOf, pointer: target.pointer };
}

/**
 * Moves the whole blocks that each selection touches. Private text stays out of git.
 * `prepared` are changes that go along, perhaps to a target. A new file among them is personal if its name says so.
 */
export async function planRelocations(
  inventory: WholeInventory,
  from: Source,
  relocations: readonly Relocation[],
  { title, prepared = [] }: { readonly title: string; readonly prepared?: readonly FileChange[] },
): Promise<Draft> {
  const { launch } = inventory;
  const { disk } = launch;
  const document = await readDocument(launch, from);
  const cuts = await Promise.all(relocations.map((it) => toCut(launch, from, it)));
  const { realPath } = await disk.locate(from.path);
  const { pieces, rest, anchors, intentFor } = await cutOut(launch, realPath, document, cuts);
  const asTargetPath = (path: string): string => pieces.find(({ to }) => to === path)?.target?.path ?? path;
  const relinked = (await followAnchors(inventory, realPath, anchors)).map((it) => ({
    ...it,
    path: asTargetPath(it.path),
  }));
  const along = [...prepared, ...relinked];
  const deliveries: Delivery[] = [];
  for (const group of groupBy(pieces, ({ to }) => to && disk.paths.key(to)).values()) {
    const target = group[0].target;
    const start = along.find(({ path }) => path === target?.path);
    if (target) deliveries.push(await deliver(launch, target, group, start));
  }
  const delivered = deliveries.map(({ change }) => change);
  const others = along.filter(({ path }) => !delivered.some((it) => it.path === path));
  const written = [...others, ...delivered];

  const isPrivate = !(await isSharedFile(launch, from.path));
  const staysPrivate = ({ path, before }: FileChange): boolean =>
    isLocalFile(launch, path) || (before === undefined && isPrivate);
  const privateFiles = from.scope === 'user' ? [] : written.filter(staysPrivate).map(({ path }) => path);
  const ignoring = await keepOutOfGit(launch, privateFiles, from.folder);
  const isEmptied = !(await parseDocument({ source: rest })).text;
  const addsSkill = deliveries.some(({ target }) => target.loads === 'line');
  const intent = intentFor(from.path);
  const draft: Draft = {
    title,
    changes: [...ignoring, ...written, { path: from.path, before: document.source, after: rest }],
    remarks: [
      ...remarksOn(launch, from, pieces),
      ...(ignoring.length && isPrivate ? ['The new file is kept out of git, as its text was.'] : []),
    ],
    sideEffects: [...new Set(pieces.flatMap(({ target, span, moved }) => target?.surprisesOf?.(span, moved) ?? []))],
    intent: {
      ...intent,
      rewords: [...(intent.rewords ?? []), ...relinked.map(({ path }) => ({ path }))],
      loads: (await Promise.all(deliveries.map((it) => arrivalsOf(launch, from, it)))).flat(),
      pages: deliveries.filter(({ target }) => target.loads === 'nothing').map(({ target }) => target.path),
      mayChange: [...(isEmptied ? [from.path] : []), ...(addsSkill ? CROWDED_OUT_PATHS : [])],
    },
  };
  const [heir, ...moreHeirs] = delivered;
  return heir && !moreHeirs.length ? withoutEmptiedFile(inventory, draft, from, heir.path) : draft;
}
