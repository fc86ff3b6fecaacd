// Cuts whole blocks out of a memory file, so that they mean the same in another file.
import { posix } from 'node:path';
import { importTarget } from '../../../assistants/claude-code/import-target';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { Refusal } from '../../../base/refusal';
import { applyEdits, lineEndingOf, type Span, type TextEdit } from '../../../base/text';
import type { Link, Outline, Section, TargetLink } from '../../../formats/markdown-outline';
import type { MemoryDocument } from '../../../formats/memory-document';
import { pathSpan, writeImport } from '../../../formats/mentions';
import type { Intent } from '../../../model/plan';
import { requireOutline, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { linkTarget } from '../notes/notes';
import { withOtherLinks } from '../../../analysis/edits/other-links';
import { edited, holds, wholeLines } from '../../../analysis/edits/spans';

/** The real paths of the file that the text is in, and of the one that it goes to. */
export interface Route {
  readonly from: string;
  readonly to: string;
  /** The import of `target` as the new file has to write it. Relative to that file, if absent. */
  readonly importOf?: (target: string) => string;
}

export interface MovedText {
  readonly moved: string;
  /** The source without it. */
  readonly rest: string;
  readonly hasImports: boolean;
  /** Whether the selection had to grow by more than the ends of its lines. */
  readonly widened: boolean;
  /** What the move means to do to the passages of the file at `path`. */
  readonly intentFor: (path: string) => Intent;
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
  { mentions }: MemoryDocument,
  span: Span,
  route: Route,
): Promise<TextEdit[]> {
  const { disk } = launch;
  const { paths } = disk;
  const edits = new Map<number, TextEdit>();
  for (const mention of mentions) {
    if (mention.flaw || !holds(span, pathSpan(mention)) || /^~?\//.test(mention.path)) continue;
    const target = importTarget(launch, paths.parent(route.from), mention.path);
    // A file that is absent here, such as a personal one, may be there for a teammate.
    if ((await disk.locate(target)).kind !== 'file' && !/\.md$/.test(mention.path)) continue;
    const text = route.importOf?.(target) ?? writeImport(paths.relative(paths.parent(route.to), target));
    edits.set(mention.span.start, { ...pathSpan(mention), text });
  }
  return [...edits.values()];
}

const anchorOf = ({ title }: Section): string =>
  `#${title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')}`;

const hasTarget = (link: Link): link is TargetLink => link.kind !== 'reference';

const isRelativePath = (target: string): boolean => !!target && !/^(?:[a-z][a-z\d+.-]*:|[/#~])/i.test(target);

/** The edits that make each link right for the file at `at`, which is one of the route's two. */
function linkEdits(
  { disk: { paths } }: ClaudeLaunch,
  outline: Outline,
  span: Span,
  route: Route,
  at: string,
): TextEdit[] {
  const wayTo = (path: string): string => linkTarget(paths.relative(paths.parent(at), path));
  const wayBack = wayTo(paths.parent(route.from));
  return outline.links.filter(hasTarget).flatMap(({ target, targetSpan }) => {
    const section = outline.sections.find((it) => anchorOf(it) === target);
    const home = section && holds(span, section.heading) ? route.to : route.from;
    if (section && home !== at) return [{ ...targetSpan, text: wayTo(home) + target }];
    if (!wayBack || !isRelativePath(target)) return [];
    return [{ ...targetSpan, text: target.replace(/^[^#?]*/, (path) => posix.join(wayBack, path)) }];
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
function intentOfMove(path: string, { sections }: Outline, span: Span, relinked: readonly Span[]): Intent {
  const titles = sections.filter(({ level }) => level === 1);
  const nearest = sections.findLast(({ start }) => start < span.start);
  const isUnderTitle = titles.length === 1 && nearest === titles[0] && nearest === sections[0];
  const start = isUnderTitle ? span.start : sections.find(({ heading }) => holds(span, heading))?.start;
  return {
    redirects: [{ path, span }],
    rewords: [span, ...relinked].map((reworded) => ({ path, span: reworded })),
    refiles: start === undefined ? [] : [{ path, span: { start, end: span.end } }],
  };
}

export async function cutOut(
  launch: ClaudeLaunch,
  document: MemoryDocument,
  selection: Span,
  route: Route,
): Promise<MovedText> {
  const { source } = document;
  const ending = lineEndingOf(source);
  const outline = withOtherLinks(source, requireOutline(source));
  const lines = linesOf(source, selection);
  const span = widened(source, outline, lines);
  assertMovable(document, span);

  const imports = await importEdits(launch, document, span, route);
  const going = [...imports, ...linkEdits(launch, outline, span, route, route.to)];
  const staying = linkEdits(launch, outline, span, route, route.from);
  const carried = definitionsNeeded(outline, (link) => holds(span, link)).map((it) => edited(source, it, going));
  const kept = definitionsNeeded(outline, (link) => !holds(span, link)).map((it) => edited(source, it, staying));

  const moved = [edited(source, span, going).trimEnd(), carried.join(ending)].filter(Boolean).join(ending + ending);
  const stand = kept.length ? ['', ...kept, '', ''].join(ending) : '';
  const rest = applyEdits(source, [...staying.filter((edit) => !holds(span, edit)), { ...span, text: stand }]);
  return {
    moved: moved + ending,
    rest: withoutNewFrontMatter(source, rest),
    hasImports: imports.length > 0,
    widened: span.end - span.start > lines.end - lines.start,
    intentFor: (path) => intentOfMove(path, outline, span, staying),
  };
}
