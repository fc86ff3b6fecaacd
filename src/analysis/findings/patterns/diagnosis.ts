// Why a well-written pattern matches nothing: its files have moved, or it starts from the wrong folder.
import type { PatternDialect } from '../../../assistants/inventory';
import { folderOfName } from '../../../base/paths';
import { offsetsOf } from '../../../base/text';
import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored } from '../../../formats/scope';
import type { Move } from '../../../model/plan';
import { fatesOf } from '../../../workspace/git/history';
import { matchesFile } from '../../../workspace/patterns/matcher';
import { matcherOf } from '../../matching-files';
import type { Fix } from '../finding';
import { formerMatch } from './files-out-of-sight';
import { firstMatch, hasFolder, type PatternCase, rewritePattern } from './scoped-files';

/** Why a pattern matches nothing. */
interface Diagnosis {
  readonly pattern: WrittenPattern;
  /** A sentence. */
  readonly why: string;
  readonly fixes: Fix[];
}

const rewritten = (patternCase: PatternCase, id: string, pattern: WrittenPattern, better?: string): Promise<Fix[]> =>
  rewritePattern(patternCase, patternCase.file, pattern, { id, better });

/** The steps of a line before its first wildcard. */
const literalStartOf = (line: string): string =>
  (/^\/?((?:[^*?[\\/]+(?:\/|$))*)/.exec(line)?.[1] ?? '').replace(/\/$/, '');

/** The folder or file by which `line` named the file `former`: its literal start, or what it matched at any depth. */
function namedPartOf({ search, base }: PatternCase, line: string, former: string): string {
  const start = literalStartOf(line);
  if (start && `${former}/`.startsWith(`${start}/`)) return start;
  const matcher = matcherOf(search, base, [line]);
  const folders = offsetsOf(former, '/').map((end) => former.slice(0, end));
  return folders.find((folder) => matchesFile(matcher, `${folder}/`)) ?? former;
}

/** Where git says that it went. */
export async function findMove(patternCase: PatternCase, line: string, former: string): Promise<Move | undefined> {
  const { launch, base } = patternCase;
  const { paths } = launch.disk;
  const from = namedPartOf(patternCase, line, former);
  const path = paths.resolve(base, from);
  const renamedTo = (await fatesOf(launch, [path])).get(path)?.renamedTo;
  return renamedTo && paths.contains(base, renamedTo) ? { from, to: paths.relative(base, renamedTo) } : undefined;
}

/** The pattern after the move, if the old path stands in it whole, or differs from the new one in an arm of its braces. */
function following(dialect: PatternDialect, { text }: WrittenPattern, { from, to }: Move): string | undefined {
  const bare = text.replace(/^\//, '');
  if (`${bare}/`.startsWith(`${from}/`)) return dialect.anchored(dialect.literal(to) + bare.slice(from.length));
  const [, before = '', arms = '', after = ''] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(bare) ?? [];
  if (!arms || !to.startsWith(before)) return undefined;
  const moved = arms.split(',').map((arm) => (before + arm.trim() === from ? to.slice(before.length) : arm));
  return moved.join() === arms ? undefined : dialect.anchored(`${before}{${moved.join()}}${after}`);
}

export async function followMoveFix(patternCase: PatternCase, pattern: WrittenPattern, move: Move): Promise<Fix[]> {
  const followed = following(patternCase.search.dialect, pattern, move);
  const fixes = await rewritten(patternCase, 'follow-move', pattern, followed);
  if (!move.from.startsWith(`${move.to}/`)) return fixes;
  const sideEffects = [`The pattern would also cover what was in ${move.to} before.`];
  return fixes.map((it) => ({ ...it, sideEffects }));
}

async function onceMatched(patternCase: PatternCase, pattern: WrittenPattern): Promise<Diagnosis | undefined> {
  const { assistantFiles } = patternCase.launch.disk;
  for (const line of pattern.lines) {
    const former = await formerMatch(patternCase, line);
    // An example in a skill's folder is not what a rule for all files of a language was written for.
    if (!former || (assistantFiles.isOwn(former) && !assistantFiles.isOwn(line))) continue;
    const move = await findMove(patternCase, line, former);
    if (!move) return { pattern, why: `It once matched ${former}.`, fixes: [] };
    const fixes = await followMoveFix(patternCase, pattern, move);
    return { pattern, why: `${move.from} was moved to ${move.to}.`, fixes };
  }
  return undefined;
}

/** The folder in which an anchored line looks for its files. */
function literalFolderOf({ text }: WrittenPattern, line: string): string {
  const start = isAnchored(line) ? literalStartOf(line) : '';
  const endsInName = line.replace(/^\//, '') === start && !text.endsWith('/**');
  return endsInName ? folderOfName(start) : start;
}

/** What the files alone show of a loss: a folder is missing from one that has other files, or lies elsewhere. */
export async function findLostFolder(patternCase: PatternCase, pattern: WrittenPattern): Promise<string | undefined> {
  const { search, base } = patternCase;
  for (const folder of pattern.lines.map((line) => literalFolderOf(pattern, line))) {
    if (!folder || (await hasFolder(search, base, `/${folder}/`))) continue;
    const nameStart = folder.lastIndexOf('/') + 1;
    const hasParent = nameStart > 0 && (await hasFolder(search, base, `/${folder.slice(0, nameStart)}`));
    if (hasParent || (await hasFolder(search, base, `${folder.slice(nameStart)}/`))) return folder;
  }
  return undefined;
}

/** A package's rule that names its files from the top of the project. */
async function startsTooHigh(patternCase: PatternCase, pattern: WrittenPattern): Promise<Diagnosis | undefined> {
  const { search, base } = patternCase;
  const folder = search.paths.relative(search.project.root, base);
  const namedFromTheTop = pattern.lines.map((line) => (isAnchored(line) ? line : `/${line}`));
  const startsWithFolder = pattern.text.startsWith(`${folder}/`);
  if (!startsWithFolder || !(await firstMatch(search, search.project.root, namedFromTheTop))) return undefined;
  const text = pattern.text
    .slice(folder.length)
    .replace(/^\/(?=\*\*\/)/, '')
    .replace(/^\/\*\*$/, '**/*');
  const fixes = await rewritten(patternCase, 'drop-base-folder', pattern, text);
  return { pattern, why: `Its patterns start at ${folder}/, not at the top of the project.`, fixes };
}

/** A pattern that leaves out the folder which its files are in. */
async function startsTooLow(patternCase: PatternCase, pattern: WrittenPattern): Promise<Diagnosis | undefined> {
  for (const line of pattern.lines.filter(isAnchored)) {
    const start = literalStartOf(line);
    const deeper = start && (await firstMatch(patternCase.search, patternCase.base, [`**/${line.replace(/^\//, '')}`]));
    if (!deeper) continue;
    const folder = deeper.slice(0, `${deeper}/`.toLowerCase().indexOf(`/${start.toLowerCase()}/`));
    const text = `${patternCase.search.dialect.literal(folder)}/${pattern.text.replace(/^\//, '')}`;
    const fixes = await rewritten(patternCase, 'add-base-folder', pattern, text);
    return { pattern, why: `It would match ${deeper} if it started at ${folder}/.`, fixes };
  }
  return undefined;
}

export async function diagnose(
  patternCase: PatternCase,
  patterns: readonly WrittenPattern[],
): Promise<Diagnosis | undefined> {
  for (const attempt of [startsTooHigh, onceMatched, startsTooLow]) {
    for (const pattern of patterns) {
      const diagnosis = await attempt(patternCase, pattern);
      if (diagnosis) return diagnosis;
    }
  }
  return undefined;
}
