import { firstLine, type Occurrence } from '../../../../analysis/findings/finding';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { memoryFolderOf } from '../../../../assistants/claude-code/listings/subagent-memory';
import { findSubagents } from '../../../../assistants/claude-code/listings/subagents';
import type { MemoryStore, Note } from '../../../../assistants/claude-code/memory/store';
import { flatMapAsync } from '../../../../base/collections';
import { addToIndex, indexLine } from '../../notes/notes';
import type { ClaudeCheck } from '../check';
import { checkedStores } from './stores';

const NOT_FOR_RECALL = /(^|\/)[._]*(readme|archived?|templates?)\b/i;

/** Whether `guide` names it without its extension, or names its subfolder. */
function isNamedIn(guide: string, { relative, stem }: Note): boolean {
  const folder = relative.slice(0, relative.indexOf('/') + 1);
  return guide.includes(/[-_]/.test(stem) ? stem : relative) || (!!folder && guide.includes(folder));
}

async function unindexedNotes(launch: ClaudeLaunch, store: MemoryStore): Promise<Occurrence[]> {
  const { disk } = launch;
  // Without a MEMORY.md, Claude Code lists the main notes by itself.
  const notes = store.notes.filter(({ reach }) => reach === 'unlisted' && (store.index ?? store.agent));
  if (!notes.length) return [];
  const owner = store.agent && (await findSubagents(launch)).find((it) => memoryFolderOf(launch, it) === store.folder);
  const guide = [store.index?.document.text, owner?.definition?.document.source].join('\n');
  // If no subagent gets this index, a line in it changes nothing.
  const isHarmless = (note: Note): boolean =>
    (!!store.agent && !owner) || NOT_FOR_RECALL.test(note.relative) || isNamedIn(guide, note);
  // A new line would fall below the cut, so all of them wait for a shorter index.
  const decision = store.index?.cut && { key: store.indexPath };
  return notes.map((note) => ({
    ...firstLine(note.path, note.source),
    severity: isHarmless(note) ? 'hint' : undefined,
    decision,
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
  help: 'Claude finds notes by following links from there. It is a hint for a README, an archive, a note that the index or its subagent mentions, or a subagent that is gone.',
  fixes: [{ id: 'add-to-index', safe: true, summary: 'Adds its line to MEMORY.md.' }],
  find: async (input) => flatMapAsync(await checkedStores(input), (store) => unindexedNotes(input.launch, store)),
};
