import { isLink, textOf } from '../../../../analysis/edits/file-changes';
import { ENCODING_FIXES, garbledFile } from '../../../../analysis/findings/content/garbled-file';
import { isInSamples, mayComeLater } from '../../../../analysis/findings/expected-places';
import { firstLine, type Fix, type Occurrence, type Problem } from '../../../../analysis/findings/finding';
import { findTextLinkTarget, textLinkSentence } from '../../../../analysis/links-as-text';
import type { Cause, Source } from '../../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { locateClaudeFile } from '../../../../assistants/claude-code/main-files';
import { AGENTS_MD } from '../../../../assistants/claude-code/names';
import { causeSentence } from '../../../../assistants/claude-code/words/causes';
import { loadingFiles } from '../../../../assistants/inventory';
import { findAsync, flatMapAsync, uniqueBy } from '../../../../base/collections';
import { garblingOf } from '../../../../formats/garbling';
import { findMachinePaths } from '../../../../formats/machine-paths';
import type { MemoryDocument } from '../../../../formats/memory-document';
import { writeImport } from '../../../../formats/mentions';
import type { Disk } from '../../../../workspace/disk';
import { TEXT } from '../../../../workspace/text-reader';
import { addImports } from '../../edits/claude-files';
import { withMovesFollowed } from '../../edits/moved-imports';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { ownDefinitions } from '../skills/definitions';
import { changesOfMoves } from '../skills/not-found';

const REPORTED: readonly Cause['kind'][] = [
  'too-large',
  'dangling-link',
  'link-loop',
  'file-type',
  'needs-approval',
  'outside-on-read',
  'reads-blocked',
  'wrong-name',
  'wrong-place',
  'stray-index',
];

/** More likely a page about Claude than a memory file. */
const PAGE_AMONG_DOCUMENTS = /\/docs?\/(.*\/)?claude\.md$/;

/** The real file serves another reader under its own name, as Cursor's rules do behind a linked `.claude/rules`. */
async function isReachedByLink({ disk, folder }: ClaudeLaunch, path: string): Promise<boolean> {
  const { paths } = disk;
  const steps = paths.contains(folder, path) ? paths.below(folder, path) : [path];
  return !!(await findAsync(steps, (step) => isLink(disk, step)));
}

async function renameFix(input: ClaudeInput, path: string, rightPath: string): Promise<Fix[]> {
  const { disk } = input.launch;
  const { paths } = disk;
  if ((await isReachedByLink(input.launch, path)) || (await disk.exists(rightPath))) return [];
  const verb = paths.parent(path) === paths.parent(rightPath) ? 'Rename' : 'Move';
  const moves = [{ from: path, to: rightPath }];
  const title = `${verb} to ${input.names.path(rightPath)}`;
  return [await withMovesFollowed({ id: 'rename', title, changes: await changesOfMoves(disk, moves) }, input, moves)];
}

const loadsAgentsMd = (input: ClaudeInput): boolean =>
  loadingFiles(input).some(({ source }) => !source.import && input.launch.disk.paths.name(source.path) === AGENTS_MD);

async function importFix(input: ClaudeInput, path: string): Promise<Fix[]> {
  const { launch } = input;
  const { disk, folder } = launch;
  const text = (await disk.read(path, TEXT)).value?.source ?? '';
  // One person's notes are not for everybody's launch.
  if (!disk.paths.contains(folder, path) || findMachinePaths(text).length) return [];
  const claudeFile = await locateClaudeFile(launch, 'project');
  // A first CLAUDE.md would switch AGENTS.md off.
  if (loadsAgentsMd(input) && !(await textOf(disk, claudeFile))?.trim()) return [];
  const changes = [await addImports(disk, claudeFile, [path])];
  return [{ id: 'import-it', title: 'Import it from CLAUDE.md', changes, intent: { loads: [{ path }] } }];
}

function problemOfCause(input: ClaudeInput, { path }: Source, cause: Cause): Problem | undefined {
  const { launch, deadImports, instructions, names } = input;
  // An import that fails has a finding of its own.
  if (!REPORTED.includes(cause.kind) || deadImports.some(({ source }) => source.path === path)) return undefined;
  const message = `This file does not load: ${causeSentence(cause, names)}.`;
  if (cause.kind === 'stray-index') return { message, fixes: () => importFix(input, path) };
  if (!('rightPath' in cause)) return { message };
  const { paths } = launch.disk;
  // It is for people. Under the right name it would load at every launch.
  if (/^readme\./i.test(paths.name(path))) return { message, severity: 'hint' };
  // Beside a file of the right name, it is an old copy or a page of its own.
  const hasRightTwin = instructions.some(({ source }) => source.path === cause.rightPath);
  const severity = hasRightTwin || PAGE_AMONG_DOCUMENTS.test(paths.withSlashes(path)) ? 'hint' : 'warning';
  const decision = { key: `${cause.kind} ${paths.parent(path)}` };
  return { message, severity, decision, fixes: () => renameFix(input, path, cause.rightPath) };
}

function problemOfGarbling(disk: Disk, { source, document }: ClaudeInstruction): Problem | undefined {
  const garbling = document && garblingOf(document);
  // A rule whose front matter is lost has a finding of its own.
  if (!garbling || (garbling.kind === 'line-endings' && source.kind === 'rule')) return undefined;
  return garbledFile(disk, source.path, document, garbling);
}

async function garbledDefinitions(input: ClaudeInput): Promise<Occurrence[]> {
  return uniqueBy(await ownDefinitions(input), ({ path }) => path).flatMap(({ path, document, cause }) => {
    const garbling = document && cause?.kind !== 'duplicate' && garblingOf(document);
    return garbling ? garbledFile(input.launch.disk, path, document, garbling) : [];
  });
}

async function problemOfLinkAsText(disk: Disk, path: string, { source }: MemoryDocument): Promise<Problem | undefined> {
  const targetPath = await findTextLinkTarget(disk, path, source);
  if (!targetPath) return undefined;
  const fix: Fix = {
    id: 'import-link-target',
    title: 'Import the file instead',
    changes: [{ path, before: source, after: `${writeImport(source)}\n` }],
    intent: { loads: [{ path: targetPath }], drops: [{ path }] },
  };
  return { message: textLinkSentence('Claude', source), fixes: () => [fix] };
}

async function problemOf(input: ClaudeInput, instruction: ClaudeInstruction): Promise<Problem | undefined> {
  const { source, cause, document } = instruction;
  const { disk } = input.launch;
  const garbled = problemOfGarbling(disk, instruction);
  if (garbled || source.import || source.kind === 'setting') return garbled;
  const isDangling = cause?.kind === 'dangling-link';
  if (isDangling && (await mayComeLater(input.launch, (await disk.locate(source.path)).realPath))) return undefined;
  const stopped = cause && problemOfCause(input, source, cause);
  return stopped ?? (document && problemOfLinkAsText(disk, source.path, document));
}

/** A guide that came with a copied skill. The skill works without it. */
const isInSkill = async ({ disk }: ClaudeLaunch, { folder }: Source): Promise<boolean> =>
  /[\\/]skills[\\/][^\\/]+$/.test(folder) && disk.exists(disk.paths.child(folder, 'SKILL.md'));

export const fileNeverLoads: ClaudeCheck = {
  code: 'file-never-loads',
  grade: 'warning',
  summary: 'Claude Code never loads this file as it is.',
  help: [
    'There are four kinds of cause, and the message says which applies.',
    '',
    '- Its name or place is wrong: `Claude.md`, a rule ending in `.mdc`, `.claude/rule/`, `.claude/CLAUDE.local.md`, or a `MEMORY.md` in the project that nothing imports.',
    '- It is over 4 MiB.',
    '- It is a broken symbolic link, a rule linked from outside the launch folder, or a link that git checked out as text, as it does on Windows by default.',
    "- It arrives garbled, because it is not UTF-8 or its front matter's lines end in CR alone.",
  ].join('\n'),
  fixes: [
    { id: 'rename', safe: false, summary: 'Renames or moves the file.' },
    { id: 'import-it', safe: false, summary: 'Imports a MEMORY.md from CLAUDE.md.' },
    ...ENCODING_FIXES,
    { id: 'end-lines-with-lf', safe: false, summary: 'Ends the lines with LF in place of CR.' },
    { id: 'import-link-target', safe: false, summary: 'Turns a link that is text into an import.' },
  ],
  async find(input) {
    const occurrences = await flatMapAsync(input.instructions, async (instruction) => {
      const problem = await problemOf(input, instruction);
      if (!problem) return [];
      const { source, document } = instruction;
      const isSample = isInSamples(input.launch.disk.paths.relative(input.launch.folder, source.folder));
      const severity = isSample || (await isInSkill(input.launch, source)) ? 'hint' : problem.severity;
      return [{ ...firstLine(source.path, document?.source), ...problem, severity }];
    });
    return [...occurrences, ...(await garbledDefinitions(input))];
  },
};
