import { firstLine, type Fix, type Occurrence } from '../../../../analysis/findings/finding';
import { loadStore } from '../../../../assistants/claude-code/memory/store';
import { causeSentence } from '../../../../assistants/claude-code/words/causes';
import { findMarkdownFiles } from '../../../../formats/markdown-files';
import { PathNames } from '../../../../workspace/path-names';
import { planRecover } from '../../notes/recover';
import type { ClaudeCheck } from '../check';

export const notesLeftBehind: ClaudeCheck = {
  code: 'notes-left-behind',
  grade: 'warning',
  summary: "The memory folder is empty, and this project's notes seem to be in another.",
  help: 'Claude starts without its notes. This happens when you set `autoMemoryDirectory` and the notes stay in the default folder. They may also be in a folder that is spelt differently, or named after a worktree or package.',
  fixes: [{ id: 'recover', safe: false, summary: 'Copies the notes into the memory folder.' }],
  async find({ launch }) {
    const { disk, autoMemory } = launch;
    const names = new PathNames(launch);
    const occurrences: Occurrence[] = [];
    for (const { source, cause } of launch.skipped) {
      if (cause.kind !== 'lost-notes') continue;
      const recover = async (): Promise<Fix[]> => {
        const draft = await planRecover(launch, await loadStore(disk, autoMemory.folder), source.folder);
        return [{ ...draft, id: 'recover' }];
      };
      const firstNote = cause.hasIndex ? undefined : (await findMarkdownFiles(disk, source.folder))[0];
      occurrences.push({
        ...firstLine(firstNote?.path ?? source.path),
        message: `${names.path(source.path)} does not load: ${causeSentence(cause, names)}.`,
        fixes: recover,
      });
    }
    return occurrences;
  },
};
