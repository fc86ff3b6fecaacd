import * as vscode from 'vscode';
import { age } from '../../../base/display';
import type { At } from '../../../service/context';
import type { Answer } from '../../../service/service';
import { paths } from '../../lsp/launch-folders';
import type { Session } from '../session';

export interface LastRead {
  readonly short: string;
  readonly sentence: string;
}

const NOT_READ: LastRead = { short: 'not read', sentence: 'It was not read in the conversations on disk.' };

/** When Claude last opened each note. Reading the transcripts takes a while, so the rows do not wait for it. */
export class NoteReads implements vscode.Disposable {
  private known: (At & Answer<'conversations/notesLastRead'>) | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly session: Session) {}

  /** Undefined while it is not known. */
  of(notePath: string): LastRead | undefined {
    if (!this.known || this.known.launchFolder !== this.session.launchFolder) return undefined;
    const time = this.known.notes.find(({ path }) => paths.same(path, notePath))?.time;
    if (time !== undefined) return { short: `read ${age(time)}`, sentence: `Claude last read it ${age(time)}.` };
    return this.known.isComplete ? NOT_READ : undefined;
  }

  async update(at: At): Promise<void> {
    const answer = { ...at, ...(await this.session.server.ask('conversations/notesLastRead', at)) };
    if (JSON.stringify(answer) === JSON.stringify(this.known)) return;
    this.known = answer;
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
  }
}
