// Settings and notes that lie in another folder than the one that this launch reads.
import { firstLine, type Fix, inEach, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { Skipped } from '../../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../../assistants/claude-code/inventory';
import { loadStore } from '../../../../assistants/claude-code/memory/store';
import { causeSentence, isMistake } from '../../../../assistants/claude-code/words/causes';
import { findMarkdownFiles } from '../../../../formats/markdown-files';
import type { PathNames } from '../../../../workspace/path-names';
import { planRecover } from '../../notes/recover';
import type { ClaudeCheck, ClaudeInput } from '../check';

const OF_ANOTHER_FOLDER = ['settings-above', 'agent-memory-above', 'access-only'];

const notLoaded = (names: PathNames, { source, cause }: Skipped): string =>
  `${names.path(source.path)} does not load: ${causeSentence(cause, names)}.`;

function checkOtherFolder({ source, cause }: ClaudeInstruction, { launch, names }: ClaudeInput): Occurrence[] {
  if (!cause || !OF_ANOTHER_FOLDER.includes(cause.kind) || !isMistake(cause)) return [];
  const message = notLoaded(names, { source, cause });
  if (cause.kind !== 'access-only') return [{ ...firstLine(source.path), message }];
  const settings = launch.layers.find(({ path }) => path === cause.place.path)?.file ?? { source: '' };
  return [{ ...where(cause.place.path, settings, cause.place.span), message }];
}

export const notReadFromHere: ClaudeCheck = {
  code: 'not-read-from-here',
  grade: 'warning',
  summary: "Another folder's settings or memory do not count for this launch.",
  help: "A launch in a package reads neither the root's `.claude/settings.json` nor its `.claude/agent-memory`. Launch at the root, or repeat the keys that the message names in the package's own settings. A folder in `permissions.additionalDirectories` gives access and no memory: import its CLAUDE.md, or start with `--add-dir` and `CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD=1`.",
  fixes: [],
  find: (input) => inEach(input.instructions, input, checkOtherFolder),
};

async function checkLostNotes({ source, cause }: Skipped, { launch, names }: ClaudeInput): Promise<Occurrence[]> {
  if (cause.kind !== 'lost-notes') return [];
  const { disk, autoMemory } = launch;
  const fixes = async (): Promise<Fix[]> => [
    { ...(await planRecover(launch, await loadStore(disk, autoMemory.folder), source.folder)), id: 'recover' },
  ];
  const firstNote = cause.hasIndex ? undefined : (await findMarkdownFiles(disk, source.folder))[0];
  return [{ ...firstLine(firstNote?.path ?? source.path), message: notLoaded(names, { source, cause }), fixes }];
}

export const notesLeftBehind: ClaudeCheck = {
  code: 'notes-left-behind',
  grade: 'warning',
  summary: "The memory folder is empty, and this project's notes seem to be in another.",
  help: 'Claude starts without its notes. This happens when you set `autoMemoryDirectory` and the notes stay in the default folder. They may also be in a folder that is spelt differently, or named after a worktree or package.',
  fixes: [{ id: 'recover', safe: false, summary: 'Copies the notes into the memory folder.' }],
  find: (input) => inEach(input.launch.skipped, input, checkLostNotes),
};
