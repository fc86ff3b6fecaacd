import * as vscode from 'vscode';
import { Queue } from '../../../base/queue';
import { Refusal } from '../../../base/refusal';
import type { Plan } from '../../../model/plan';
import type { Undo } from '../../../service/undo';
import { paths } from '../../lsp/launch-folders';
import { confirm, inform, warn } from '../messages';
import { openAtLineEnd, run } from '../opening';
import type { Session } from '../session';
import { applyChanges, type DocumentWrite, type Write } from './apply-changes';
import { Conflicts } from './conflicts';
import { holds, saveExactly } from './documents';

const REMEMBERED_CHANGES = 20;

/** A change that was made in this window. */
export class Done {
  constructor(
    readonly title: string,
    readonly writes: readonly Write[],
  ) {}
}

export interface ApplyOptions {
  /** Reported only if there is something to remark. */
  readonly quiet?: boolean;
  /** A second button on the report, beside Undo. */
  readonly next?: vscode.Command;
}

export function assertTrusted(): void {
  if (!vscode.workspace.isTrusted)
    throw new Refusal('Memory Stack is read-only in Restricted Mode. Trust this workspace first.');
}

const namesOf = (files: readonly { readonly path: string }[]): string =>
  files.map(({ path }) => paths.name(path)).join(', ');

function unsavedRemarks(writes: readonly Write[]): string[] {
  const unsaved = writes.filter(({ way }) => way === 'unsaved');
  return unsaved.length
    ? [`Not saved, because of your own unsaved work: ${namesOf(unsaved)}. Claude sees the change once you save.`]
    : [];
}

/** The one way in which the extension writes, and the way back. */
export class Changes implements vscode.Disposable {
  private done: Done[] = [];
  private readonly queue = new Queue();
  private readonly conflicts = new Conflicts();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument((event) => this.saveAfterEditorUndo(event));

  constructor(
    private readonly session: Session,
    private readonly rescueFolder: vscode.Uri,
  ) {}

  /** Asks first if the plan has side effects. Gives whether the person went on. */
  async apply(plan: Plan, { quiet = false, next }: ApplyOptions = {}): Promise<boolean> {
    const { title, changes, sideEffects, outcome, remarks = [], reveal } = plan;
    const question = `${title}: this changes more than you asked for.`;
    if (sideEffects.length && !(await confirm(question, [...sideEffects, ...remarks], 'Apply Anyway'))) return false;
    const done = changes.length ? await this.queue.run(() => this.carryOut(title, plan)) : undefined;
    const allRemarks = [...remarks, ...unsavedRemarks(done?.writes ?? [])];
    if (!quiet || allRemarks.length)
      this.session.inBackground(this.report([outcome, ...allRemarks].join(' '), done, next));
    if (reveal) await openAtLineEnd(this.session.uriOf(reveal.path), reveal.line);
    return true;
  }

  /** For an undo that the person did not ask us for, and so can undo in turn. */
  async applyUndo(undo: Undo, title: string, outcome: string): Promise<void> {
    const done = await this.queue.run(() => this.carryOut(title, undo));
    this.session.inBackground(this.report([outcome, ...unsavedRemarks(done.writes)].join(' '), done, undefined));
  }

  /** Takes back that change, or else the last one that the editor's own undo has not. */
  undo(only?: Done): Promise<void> {
    return this.queue.run(async () => {
      for (const done of this.done.toReversed().filter((it) => !only || it === only)) {
        if (await this.takeBack(done)) return;
      }
      void inform('There is nothing to undo.');
    });
  }

  dispose(): void {
    this.subscription.dispose();
    this.conflicts.dispose();
  }

  private async carryOut(title: string, change: Plan | Undo): Promise<Done> {
    const done = new Done(title, await this.write(change));
    this.done = [...this.done, done].slice(-REMEMBERED_CHANGES);
    return done;
  }

  private async report(text: string, done: Done | undefined, next: vscode.Command | undefined): Promise<void> {
    const undo = done && { title: 'Undo', command: 'memoryStack.undo', arguments: [done] };
    const buttons = [undo, next].filter((button) => button !== undefined);
    const chosen = await inform(text, ...buttons.map(({ title }) => title));
    const button = buttons.find(({ title }) => title === chosen);
    if (button) await run(button);
  }

  /** Gives false if nothing was left to take back. */
  private async takeBack(done: Done): Promise<boolean> {
    const applied = done.writes.map(({ path, before, after, mode }) => ({ path, before, after, mode }));
    const undo = await this.session.server.ask('undo/plan', { changes: applied });
    const { changes, conflicts } = undo;
    const writes = changes.length ? await this.write(undo) : [];
    this.done = this.done.filter((it) => it !== done);
    for (const conflict of conflicts) await this.conflicts.show(this.session, conflict);
    if (conflicts.length) {
      const restored = writes.length ? `What it removed is back in ${namesOf(writes)}.` : 'Nothing was changed.';
      warn(
        `Not fully undone: ${done.title}. Edited since: ${namesOf(conflicts)}. ${restored} The rest is shown as a diff.`,
      );
    } else if (writes.length) {
      void inform([`Undone: ${done.title}, in ${namesOf(writes)}.`, ...unsavedRemarks(writes)].join(' '));
    }
    return writes.length + conflicts.length > 0;
  }

  private async write(change: Plan | Undo): Promise<Write[]> {
    assertTrusted();
    try {
      return await applyChanges(this.session, change, this.rescueFolder.fsPath);
    } finally {
      // The change stands, and can be undone, even if the server is not there to hear of it.
      await this.session.server.refresh(change.changes.map(({ path }) => path)).catch(() => undefined);
    }
  }

  /** The editor's undo brings files back on disk but leaves text unsaved, which would show Claude half of a change. */
  private saveAfterEditorUndo({ document, reason }: vscode.TextDocumentChangeEvent): void {
    if (reason === undefined) return;
    const [from, to] =
      reason === vscode.TextDocumentChangeReason.Undo ? (['after', 'before'] as const) : (['before', 'after'] as const);
    const write = this.done
      .flatMap(({ writes }) => writes)
      .findLast(
        (it): it is DocumentWrite =>
          it.way === 'saved' && it.document.uri.fsPath === document.uri.fsPath && holds(document, it[to]),
      );
    if (write) this.session.inBackground(saveExactly(document, write[from], write[to]));
  }
}
