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
  summary: 'The memory folder is empty, and notes lie in one that it could have been.',
  help: "Claude starts without its notes, because they are in the default folder while `autoMemoryDirectory` is set, in a folder whose name differs in punctuation or letter case, or in the folder of a worktree's or package's own path. The fix copies them over, and leaves the old folder as it is.",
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
