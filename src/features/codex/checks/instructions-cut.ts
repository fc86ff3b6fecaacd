import { firstLine, type Occurrence, where } from '../../../analysis/findings/finding';
import type { CodexLaunch } from '../../../assistants/codex/launch';
import { KEYS } from '../../../assistants/codex/names';
import { groupBy } from '../../../base/collections';
import { count, shortened } from '../../../base/display';
import { lineAround, lineAt } from '../../../base/text';
import { PathNames } from '../../../workspace/path-names';
import { type CodexCheck, findLikelyLaunches, type InstructionFile, instructionFilesOf } from './check';

const NAMED_FOLDERS = 5;

const losesText = (it: InstructionFile): boolean => (it.cause ? it.cause.kind === 'over-budget' : !!it.cut);

/** A launch further down loses the same, so only the outermost folders are named. */
function foldersText(names: PathNames, losses: readonly InstructionFile[]): string {
  const outermost: string[] = [];
  for (const { launch } of losses) {
    if (!outermost.some((outer) => names.paths.contains(outer, launch.folder))) outermost.push(launch.folder);
  }
  const named = outermost.slice(0, NAMED_FOLDERS).map((folder) => names.path(folder));
  const more = outermost.length - named.length;
  const list = named.map((name) => (name === '.' ? 'the launch folder' : name)).join(', ');
  return more ? `${list} and ${count(more, 'more folder')}` : list;
}

function occurrenceOf(names: PathNames, first: InstructionFile, losses: readonly InstructionFile[]): Occurrence {
  const { path, file, launch } = first;
  const cutAt = first.cause ? 0 : (first.cut?.offset ?? 0);
  const start = cutAt + Math.max(0, file.source.slice(cutAt).search(/\S/));
  const line = lineAround(file.source, start);
  const lineNumber = lineAt(file, start);
  const loss = first.cause ? 'gets none of this file' : `cuts this file at line ${lineNumber}`;
  const firstLost = shortened(file.source.slice(line.start, line.end).trim(), 60);
  return {
    ...where(path, file, { start, end: line.end }),
    about: '',
    // Every file after the one that is cut is lost for the same reason.
    decision: { key: instructionFilesOf(launch).find(losesText)?.path ?? path },
    message:
      `Codex ${loss} when it starts in or below ${foldersText(names, losses)}: ` +
      `the project's files share ${count(launch.budget, 'byte')}. The first lost line is "${firstLost}".`,
  };
}

/** A file that is too large for us to read is far past any usual budget. */
function oversizedIn({ outcomes, budget }: CodexLaunch): Occurrence[] {
  const message = `This file is over 4 MiB, so it was not read. Codex keeps at most ${count(budget, 'byte')} of it.`;
  return outcomes
    .filter(({ scope, kind, cause }) => scope === 'project' && kind === 'instructions' && cause?.kind === 'too-large')
    .map(({ path }) => ({ ...firstLine(path), message }));
}

export const instructionsCut: CodexCheck = {
  code: 'codex-instructions-cut',
  grade: 'warning',
  summary: "A launch in some folder passes Codex's byte budget, and loses text.",
  help: `The AGENTS.md files from the project's root down to the launch folder share 32,768 bytes, and the deepest is cut first. Shorten the files above it, or raise \`${KEYS.budget}\` in \`.codex/config.toml\`.`,
  fixes: [],
  async find(input) {
    const launches = await findLikelyLaunches(input);
    const names = new PathNames(input.launch);
    const byFile = groupBy(launches.flatMap(instructionFilesOf).filter(losesText), ({ path }) => path);
    const cuts = [...byFile.values()].map((losses) => occurrenceOf(names, losses[0], losses));
    return [...cuts, ...launches.flatMap(oversizedIn)];
  },
};
