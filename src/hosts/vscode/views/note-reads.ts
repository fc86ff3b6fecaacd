import { age } from '../../../base/display';
import type { At } from '../../../service/context';
import type { Session } from '../session';
import { UseCounts, useSentence } from './use-counts';

export interface LastRead {
  readonly short: string;
  readonly sentence: string;
}

const NOT_READ: LastRead = { short: 'not read', sentence: 'It was not read in the conversations on disk.' };

/** When Claude last opened each note, and how often. */
export class NoteReads {
  private readonly counts: UseCounts;
  readonly onDidChange: UseCounts['onDidChange'];

  constructor(session: Session) {
    this.counts = new UseCounts(session, 'conversations/noteUsage');
    this.onDidChange = this.counts.onDidChange;
  }

  /** Undefined while it is not known. */
  of(notePath: string): LastRead | undefined {
    const use = this.counts.of(notePath);
    if (!use || (use.lastRead === undefined && !this.counts.usage?.isComplete)) return undefined;
    const ago = use.lastRead !== undefined && age(use.lastRead);
    const { short, sentence } = ago ? { short: `read ${ago}`, sentence: `Claude last read it ${ago}.` } : NOT_READ;
    return { short, sentence: `${sentence}\n${useSentence(use)}`.trim() };
  }

  update(at: At): Promise<void> {
    return this.counts.update(at);
  }
}
