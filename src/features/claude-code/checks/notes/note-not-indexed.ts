import { firstLine, type Occurrence } from '../../../../analysis/findings/finding';
import type { MemoryStore } from '../../../../assistants/claude-code/memory/store';
import type { Disk } from '../../../../workspace/disk';
import { addToIndex, indexLine } from '../../notes/notes';
import type { ClaudeCheck } from '../check';
import { checkedStores } from './stores';

function unindexedNotes(disk: Disk, store: MemoryStore): Occurrence[] {
  // Without a MEMORY.md, Claude Code lists the main notes by itself.
  return store.notes
    .filter(({ reach }) => reach === 'unlisted' && (store.index ?? store.agent))
    .map((note) => ({
      ...firstLine(note.path, note.source),
      message: 'Nothing in MEMORY.md leads to this note, so Claude does not know that it exists.',
      fixes: async () => [
        { id: 'add-to-index', title: 'Add it to MEMORY.md', ...(await addToIndex(disk, store, indexLine(note))) },
      ],
    }));
}

export const noteNotIndexed: ClaudeCheck = {
  code: 'note-not-indexed',
  grade: 'warning',
  summary: 'Nothing in MEMORY.md leads to a note.',
  help: 'Claude finds notes through MEMORY.md. This one is linked neither from there nor from a note that is.',
  fixes: [{ id: 'add-to-index', safe: true, summary: 'Adds its line to MEMORY.md.' }],
  find: async (input) => (await checkedStores(input)).flatMap((store) => unindexedNotes(input.launch.disk, store)),
};
