// Cuts whole blocks out of a memory file, so that they mean the same in another file.
import { posix } from 'node:path';
import { requireOutline, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { withOtherLinks } from '../../../analysis/edits/other-links';
import { edited, holds, wholeLines } from '../../../analysis/edits/spans';
import { importTarget } from '../../../assistants/claude-code/import-target';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { Refusal } from '../../../base/refusal';
import { applyEdits, lineEndingOf, type Span, type TextEdit } from '../../../base/text';
import type { Link, Outline, TargetLink } from '../../../formats/markdown-outline';
import type { MemoryDocument } from '../../../formats/memory-document';
import { pathSpan, writeImport } from '../../../formats/mentions';
import type { Intent, Stretch } from '../../../model/plan';
import { linkTarget } from '../notes/notes';
import { type Anchors, type Departure, findAnchor, placeAnchors } from './moved-anchors';

export interface Cut extends Omit<Departure, 'span'> {
  readonly selection: Span;
  /** The import of `target` as that file has to write it. Relative to the file, if absent. */
  readonly importOf?: (target: string) => string;
}

/** A cut, with the whole blocks that its selection touches. */
type Piece<Given extends Cut = Cut> = Given & { readonly span: Span };

export type MovedPiece<Given extends Cut> = Piece<Given> & {
  readonly moved: string;
  readonly hasImports: boolean;
  /** Whether the selection had to grow by more than the ends of its lines. */
  readonly widened: boolean;
};

export interface MovedText<Given extends Cut> {
  /** In the order of the source. */
  readonly pieces: readonly MovedPiece<Given>[];
  /** The source without them. */
  readonly rest: string;
  readonly anchors: Anchors;
  /** What the moves mean to do to the passages of the file at `path`. */
  readonly intentFor: (path: string) => Intent;
}

/** A file, by its real path, and all that is cut out of it. */
interface Cutting {
  readonly from: string;
  readonly document: MemoryDocument;
  readonly outline: Outline;
  readonly pieces: readonly Piece[];
  readonly anchors: Anchors;
}

const linesOf = (source: string, { start, end }: Span): Span => {
  const text = source.slice(start, end).replace(/(?:\r\n?|\n)$/, '');
  return wholeLines(source, { start, end: start + text.length });
};

/** Takes in the rest of each fence, heading, link and code span that the lines would cut. */
function widened(source: string, outline: Outline, lines: Span): Span {
  const units = [
    ...outline.fences,
    ...outline.sections.map(({ heading }) => heading),
    ...outline.links,
    ...outline.codeSpans,
  ];
  const cut = units.find((unit) => unit.start < lines.end && lines.start < unit.end && !holds(lines, unit));
  if (!cut) return lines;
  const both = { start: Math.min(cut.start, lines.start), end: Math.max(cut.end, lines.end) };
  return widened(source, outline, linesOf(source, both));
}

function assertMovable({ source, bodyStart, removed }: MemoryDocument, span: Span): void {
  const splitsComment = removed.some(({ start, end }) =>
    [span.start, span.end].some((at) => start < at && source.slice(at, end).includes('-->')),
  );
  if (span.start < wholeLines(source, { start: bodyStart, end: bodyStart }).start || splitsComment)
    throw new Refusal('The selection takes in front matter or part of a comment.');
  if (!source.slice(span.start, span.end).trim()) throw new Refusal('There is no text to extract.');
}

async function importEdits(
  launch: ClaudeLaunch,
  { from, document: { mentions } }: Cutting,
  { span, to = from, importOf }: Piece,
): Promise<TextEdit[]> {
  const { disk } = launch;
  const { paths } = disk;
  const edits = new Map<number, TextEdit>();
  for (const mention of mentions) {
    if (mention.flaw || !holds(span, pathSpan(mention)) || /^~?\//.test(mention.path)) continue;
    const target = importTarget(launch, paths.parent(from), mention.path);
    // A file that is absent here, such as a personal one, may be there for a teammate.
    if ((await disk.locate(target)).kind !== 'file' && !/\.md$/.test(mention.path)) continue;
    const text = importOf?.(target) ?? writeImport(paths.relative(paths.parent(to), target));
    edits.set(mention.span.start, { ...pathSpan(mention), text });
  }
  return [...edits.values()];
}

const hasTarget = (link: Link): link is TargetLink => link.kind !== 'reference';

const isRelativePath = (target: string): boolean => !!target && !/^(?:[a-z][a-z\d+.-]*:|[/#~])/i.test(target);

/** The edits that make each link right for the file at `at`. */
function linkEdits({ disk: { paths } }: ClaudeLaunch, { from, outline, anchors }: Cutting, at: string): TextEdit[] {
  const wayTo = (path: string): string => linkTarget(paths.relative(paths.parent(at), path));
  const wayBack = wayTo(paths.parent(from));
  const wayThere = `${linkTarget(paths.relative(paths.parent(from), paths.parent(at)))}/`;
  const repath = (path: string): string =>
    (path.startsWith(wayThere) && path.slice(wayThere.length)) || posix.join(wayBack, path);
  return outline.links.filter(hasTarget).flatMap(({ target, targetSpan }) => {
    const [, path = '', fragment = ''] = /^([^#]*)(.*)/s.exec(target) ?? [];
    const isOwn = !path || paths.same(paths.resolve(paths.parent(from), path), from);
    const now = isOwn ? findAnchor(anchors, fragment) : undefined;
    const isAsBefore = at === from && now?.path === from && now.fragment === fragment;
    if (now)
      return isAsBefore ? [] : [{ ...targetSpan, text: (now.path === at ? '' : wayTo(now.path)) + now.fragment }];
    if (!wayBack || !isRelativePath(target)) return [];
    return [{ ...targetSpan, text: target.replace(/^[^#?]*/, repath) }];
  });
}

/** The definitions that the links on one side use, and that stand on the other. */
function definitionsNeeded({ links }: Outline, isOnThisSide: (link: Link) => boolean): Link[] {
  const used = new Set(
    links.filter((link) => link.kind === 'reference' && isOnThisSide(link)).map(({ label }) => label),
  );
  return links.filter((link) => link.kind === 'definition' && used.has(link.label) && !isOnThisSide(link));
}

/** Text may leave the file's title behind, and the headings above one that goes along. To lose its own heading is a side effect. */
function refiledPart({ sections }: Outline, span: Span): Span[] {
  const titles = sections.filter(({ level }) => level === 1);
  const nearest = sections.findLast(({ start }) => start < span.start);
  const isUnderTitle = titles.length === 1 && nearest === titles[0] && nearest === sections[0];
  const start = isUnderTitle ? span.start : sections.find(({ heading }) => holds(span, heading))?.start;
  return start === undefined ? [] : [{ start, end: span.end }];
}

function intentOfMoves(path: string, { outline, pieces }: Cutting, relinked: readonly Span[]): Intent {
  const moved = pieces.filter(({ to }) => to);
  const spans = moved.map(({ span }) => span);
  const stretches = (all: readonly Span[]): Stretch[] => all.map((span) => ({ path, span }));
  return {
    redirects: stretches(spans),
    rewords: stretches([...spans, ...relinked]),
    refiles: stretches(moved.flatMap(({ span, pointer }) => (pointer ? span : refiledPart(outline, span)))),
  };
}

function assertApart({ document: { source }, pieces }: Cutting): void {
  const inner = pieces.find(({ span }, index) => span.start < (pieces[index - 1]?.span.end ?? 0));
  if (!inner) return;
  const firstLine = /.*/.exec(source.slice(inner.span.start))?.[0];
  throw new Refusal(`"${firstLine}" is part of another section that moves. Choose one of the two.`);
}

/** A table that leaves its heading behind for a pointer needs that heading on its page too. */
function headingToCopy({ document: { source }, outline }: Cutting, { span, pointer }: Piece): string | undefined {
  const nearest = outline.sections.findLast(({ start }) => start <= span.start);
  return pointer && nearest && nearest.start < span.start
    ? source.slice(nearest.start, nearest.heading.end)
    : undefined;
}

async function movedPiece<Given extends Cut>(
  launch: ClaudeLaunch,
  cutting: Cutting,
  piece: Piece<Given>,
): Promise<MovedPiece<Given>> {
  const { source } = cutting.document;
  const { span, selection, to = cutting.from } = piece;
  const ending = lineEndingOf(source);
  const imports = await importEdits(launch, cutting, piece);
  const going = [...imports, ...linkEdits(launch, cutting, to)];
  const carried = definitionsNeeded(cutting.outline, (link) => holds(span, link)).map((it) =>
    edited(source, it, going),
  );
  const moved = [headingToCopy(cutting, piece), edited(source, span, going).trimEnd(), carried.join(ending)]
    .filter(Boolean)
    .join(ending + ending);
  const lines = linesOf(source, selection);
  const widened = span.end - span.start > lines.end - lines.start;
  return { ...piece, moved: moved + ending, hasImports: imports.length > 0, widened };
}

/** The lines that lead from the source to a piece's new file. */
function pointerLines({ document: { source }, outline }: Cutting, { span, pointer }: Piece): string[] {
  if (!pointer) return [];
  const heading = outline.sections.find(({ start }) => start === span.start)?.heading;
  const lineAbove = wholeLines(source, { start: span.start - 1, end: span.start - 1 });
  const gap = source.slice(lineAbove.start, span.start).trim() ? [''] : [];
  const above = heading ? [source.slice(span.start, heading.end), ''] : gap;
  const below = span.end < source.length ? [''] : [];
  return [...above, pointer, '', ...below];
}

function restOf(cutting: Cutting, relinks: readonly TextEdit[]): string {
  const { document, outline, pieces } = cutting;
  const { source } = document;
  const ending = lineEndingOf(source);
  const stays = (part: Span): boolean => !pieces.some(({ span }) => holds(span, part));
  const needed = definitionsNeeded(outline, stays);
  const gaps = pieces.map((piece): TextEdit => {
    const kept = needed.filter((it) => holds(piece.span, it)).map((it) => edited(source, it, relinks));
    const definitions = kept.length ? ['', ...kept, '', ''] : [];
    return { ...piece.span, text: pointerLines(cutting, piece).join(ending) + definitions.join(ending) };
  });
  return withoutNewFrontMatter(source, applyEdits(source, [...relinks.filter(stays), ...gaps]));
}

/** `from` is the real path of the document. */
export async function cutOut<Given extends Cut>(
  launch: ClaudeLaunch,
  from: string,
  document: MemoryDocument,
  cuts: readonly Given[],
): Promise<MovedText<Given>> {
  const { source } = document;
  const outline = withOtherLinks(source, requireOutline(source));
  const pieces = cuts
    .map((cut) => ({ ...cut, span: widened(source, outline, linesOf(source, cut.selection)) }))
    .sort((a, b) => a.span.start - b.span.start);
  const anchors = placeAnchors(from, source, outline, pieces);
  const cutting = { from, document, outline, pieces, anchors };
  for (const { span } of pieces) assertMovable(document, span);
  assertApart(cutting);
  const relinks = linkEdits(launch, cutting, from);
  return {
    pieces: await Promise.all(pieces.map((piece) => movedPiece<Given>(launch, cutting, piece))),
    rest: restOf(cutting, relinks),
    anchors,
    intentFor: (path) => intentOfMoves(path, cutting, relinks),
  };
}
