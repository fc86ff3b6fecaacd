// Counts, for each file, the conversations that used it and those that could have.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { projectFolder } from '../../../assistants/claude-code/memory/auto-memory';
import type { PastConversation } from '../../../assistants/claude-code/transcripts/history';
import { signsOfNote } from '../../../assistants/claude-code/transcripts/use-digest';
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

/** Gives each read to the note at its path. Where that is gone, it goes to the only note with the text that was read. */
class NoteReads {
  private readonly byPath: Map<string, Tally>;
  private readonly folders: Set<string>;
  private signed?: readonly { readonly note: Tally; readonly signs: readonly string[] }[];
  /** By a path that is gone: the conversations that read a text there which no note has now. */
  private readonly unclaimed = new Map<string, number>();

  constructor(
    private readonly launch: ClaudeLaunch,
    private readonly notes: readonly Tally[],
  ) {
    const { paths } = launch.disk;
    this.byPath = new Map(notes.map((it) => [paths.key(it.subject.path), it]));
    const beforeMoveAutoMemory = paths.key(paths.child(projectFolder(launch, launch.projectRoot), 'memory'));
    this.folders = new Set([beforeMoveAutoMemory, ...[...this.byPath.keys()].map((path) => paths.parent(path))]);
  }

  /** Gives the notes that the conversation read. */
  async take({ reads }: PastConversation): Promise<Set<Tally>> {
    for (const { path, signs } of reads) if (await this.isGone(path)) this.followRename(path, signs);
    for (const path of new Set(reads.map((it) => it.path)))
      if (await this.isGone(path)) this.unclaimed.set(path, (this.unclaimed.get(path) ?? 0) + 1);
    for (const { path, time } of reads) {
      const note = this.byPath.get(path);
      if (note) note.lastRead = Math.max(time, note.lastRead ?? 0);
    }
    return new Set(reads.flatMap(({ path }) => this.byPath.get(path) ?? []));
  }

  private async isGone(path: string): Promise<boolean> {
    const { disk } = this.launch;
    return !this.byPath.has(path) && this.folders.has(disk.paths.parent(path)) && !(await disk.exists(path));
  }

  private followRename(path: string, signsRead: readonly string[]): void {
    this.signed ??= this.notes.map((note) => ({ note, signs: signsOfNote(note.subject.source ?? '') }));
    const [match, another] = this.signed.filter(({ signs }) => signs.some((sign) => signsRead.includes(sign)));
    if (!match || another) return;
    const { note } = match;
    this.byPath.set(path, note);
    note.conversations += this.unclaimed.get(path) ?? 0;
    note.possible = Math.max(note.possible, note.conversations);
  }
}

async function couldHaveUsed(conversation: PastConversation, { subject, since }: Tally): Promise<boolean> {
  const chance = conversation.isWhole && (await subject.chanceIn(conversation));
  return chance === 'yes' || (chance === 'if-there' && conversation.started >= since);
}

/** `history` is oldest first, so one pass does: a use shows that the file was there for the conversations after it. */
export async function countUse(
  launch: ClaudeLaunch,
  history: AsyncIterable<PastConversation>,
  subjects: readonly Subject[],
): Promise<Usage> {
  const tallies: Tally[] = [];
  for (const subject of subjects) {
    const since = (await launch.disk.locate(subject.path)).modified;
    tallies.push({ subject, since, conversations: 0, possible: 0 });
  }
  const notes = tallies.filter(({ subject }) => subject.kind === 'note');
  const noteReads = new NoteReads(launch, notes);

  let conversations = 0;
  let isComplete = true;
  for await (const conversation of history) {
    conversations += 1;
    isComplete &&= conversation.isWhole;
    const read = await noteReads.take(conversation);
    for (const tally of tallies) {
      const wasUsed = read.has(tally) || tally.subject.wasUsedIn?.(conversation);
      if (wasUsed || (await couldHaveUsed(conversation, tally))) tally.possible += 1;
      if (!wasUsed) continue;
      tally.conversations += 1;
      tally.since = Math.min(tally.since, conversation.started);
    }
  }

  const uses = tallies.map(({ subject: { path, kind, name }, conversations, possible, lastRead }) => {
    return { path, kind, name, conversations, possible, lastRead };
  });
  return { conversations, isComplete, uses };
}
