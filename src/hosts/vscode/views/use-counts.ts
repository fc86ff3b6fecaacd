import * as vscode from 'vscode';
import { capitalized } from '../../../base/display';
import { Queue } from '../../../base/queue';
import { type Usage, type Use, usePhrase } from '../../../model/conversation-use';
import type { At } from '../../../service/context';
import { paths } from '../../paths';
import type { Session } from '../session';

/** For a tooltip. Empty if no conversation could have used it. */
export const useSentence = (use: Use | undefined): string => (use?.possible ? `${capitalized(usePhrase(use))}.` : '');

/** The last known counts. Reading the transcripts takes a while, so rows do not wait for it. */
export class UseCounts {
  private known?: { readonly launchFolder: string; readonly usage: Usage; readonly byPath: ReadonlyMap<string, Use> };
  private wanted?: At;
  private readonly queue = new Queue();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly session: Session,
    private readonly question: 'conversations/usage' | 'conversations/noteUsage' = 'conversations/usage',
  ) {}

  /** Undefined while it is not known. */
  get usage(): Usage | undefined {
    return this.known?.launchFolder === this.session.launchFolder ? this.known?.usage : undefined;
  }

  of(path: string): Use | undefined {
    return this.usage && this.known?.byPath.get(paths.key(path));
  }

  /** Updates that pile up behind a slow one become one. */
  update(at: At): Promise<void> {
    this.wanted = at;
    return this.queue.run(() => this.count());
  }

  private async count(): Promise<void> {
    const at = this.wanted;
    if (!at) return;
    this.wanted = undefined;
    const usage = await this.session.server.ask(this.question, at);
    const { launchFolder } = at;
    if (launchFolder !== this.session.launchFolder || JSON.stringify(usage) === JSON.stringify(this.usage)) return;
    this.known = { launchFolder, usage, byPath: new Map(usage.uses.map((use) => [paths.key(use.path), use])) };
    this.changed.fire();
  }
}
