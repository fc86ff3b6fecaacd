// Counts, for each file, the conversations that used it and those that could have.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { projectFolder } from '../../../assistants/claude-code/memory/auto-memory';
import type { History, PastConversation } from '../../../assistants/claude-code/transcripts/history';
import { signsOfNote } from '../../../assistants/claude-code/transcripts/use-digest';
import { getOrMake, groupBy } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import type { Usage } from '../../../model/conversation-use';
import type { Subject } from './use-subjects';

interface Tally {
  readonly subject: Subject;
  /** The earliest time at which the file is known to have been there. */
  since: number;
  conversations: number;
  possible: number;
  lastRead?: number;
}

/** The note that each read path stands for: the one at that path, or else the only one with the text that was read. */
async function findNotesByPath(
  launch: ClaudeLaunch,
  history: History,
  tallies: readonly Tally[],
  pacer: Pacer,
): Promise<Map<string, Tally>> {
  const { disk } = launch;
  const { paths } = disk;
  const notes = tallies.filter(({ subject }) => subject.kind === 'note');
  const byPath = new Map(notes.map((it) => [paths.key(it.subject.path), it]));
  const folders = new Set([...byPath.keys()].map((path) => paths.parent(path)));
  // Where the notes were before Move Auto Memory.
  folders.add(paths.key(paths.child(projectFolder(launch, launch.projectRoot), 'memory')));
  const signsOfGone = new Map<string, Set<string>>();
  for await (const { reads } of notes.length ? history.conversations(pacer) : []) {
    for (const { path, signs } of reads.filter((it) => !byPath.has(it.path) && folders.has(paths.parent(it.path))))
      signs.forEach((sign) => getOrMake(signsOfGone, path, () => new Set()).add(sign));
  }
  const signed = (signsOfGone.size ? notes : []).flatMap((note) =>
    signsOfNote(note.subject.source ?? '').map((sign) => ({ note, sign })),
  );
  const bySign = groupBy(signed, ({ sign }) => sign);
  for (const [path, signs] of signsOfGone) {
    const [note, another] = new Set([...signs].flatMap((sign) => bySign.get(sign) ?? []).map((it) => it.note));
    if (note && !another && !(await disk.exists(path))) byPath.set(path, note);
  }
  return byPath;
}

export async function countUse(
  launch: ClaudeLaunch,
  history: History,
  subjects: readonly Subject[],
  pacer: Pacer,
): Promise<Usage> {
  const tallies: Tally[] = [];
  for (const subject of subjects) {
    const since = (await launch.disk.locate(subject.path)).modified;
    tallies.push({ subject, since, conversations: 0, possible: 0 });
  }
  const notes = await findNotesByPath(launch, history, tallies, pacer);
  const usedIn = (conversation: PastConversation): Set<Tally> =>
    new Set([
      ...tallies.filter(({ subject }) => subject.wasUsedIn?.(conversation)),
      ...conversation.reads.flatMap(({ path }) => notes.get(path) ?? []),
    ]);

  let conversations = 0;
  let isComplete = true;
  for await (const conversation of history.conversations(pacer)) {
    conversations += 1;
    isComplete &&= conversation.isWhole;
    for (const tally of usedIn(conversation)) {
      tally.conversations += 1;
      tally.since = Math.min(tally.since, conversation.started);
    }
    for (const { path, time } of conversation.reads) {
      const note = notes.get(path);
      if (note) note.lastRead = Math.max(time, note.lastRead ?? 0);
    }
  }

  // Only now is it known since when each file was there.
  for await (const conversation of history.conversations(pacer)) {
    const used = usedIn(conversation);
    for (const tally of tallies) {
      const chance = used.has(tally) ? 'yes' : conversation.isWhole && (await tally.subject.chanceIn(conversation));
      if (chance === 'yes' || (chance === 'if-there' && conversation.started >= tally.since)) tally.possible += 1;
    }
  }

  const uses = tallies.map(({ subject: { path, kind, name }, conversations, possible, lastRead }) => {
    return { path, kind, name, conversations, possible, lastRead };
  });
  return { conversations, isComplete, uses };
}
