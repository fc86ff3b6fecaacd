import * as vscode from 'vscode';
import { assertCurrent } from '../../analysis/edits/file-changes';
import { Queue } from '../../base/queue';
import { Refusal } from '../../base/refusal';
import { inverseOf, type Plan, sameContent } from '../../model/plan';
import { applyPlan, holds, saveExactly, type Step } from './apply-plan';
import type { Buffers } from './buffers';
import { inform } from './messages';
import type { Session } from './session';

const REMEMBERED_CHANGES = 20;

export function assertTrusted(): void {
  if (!vscode.workspace.isTrusted)
    throw new Refusal('Memory Stack is read-only in Restricted Mode. Trust this workspace first.');
}

/** The one way in which the extension writes, and the way back. */
export class Changes implements vscode.Disposable {
  private done: { readonly plan: Plan; readonly steps: readonly Step[] }[] = [];
  private readonly queue = new Queue();
  private readonly subscription = vscode.workspace.onDidChangeTextDocument((event) => this.saveAfterEditorUndo(event));

  constructor(
    private readonly session: Session,
    private readonly buffers: Buffers,
    private readonly rescueFolder: vscode.Uri,
  ) {}

  /** A `quiet` change is reported only if there is something to remark. */
  async apply(plan: Plan, { quiet = false } = {}): Promise<void> {
    const steps = await this.queue.run(async () => {
      const entry = { plan, steps: await this.write(plan) };
      this.done = [...this.done.slice(1 - REMEMBERED_CHANGES), entry];
      return entry.steps;
    });
    const unsaved = steps
      .filter(({ wasDirty }) => wasDirty)
      .map(
        ({ path }) =>
          `${this.session.paths.name(path)} had unsaved work, so it is not saved: Claude sees the change once you save.`,
      );
    if (quiet && !plan.remarks?.length) return;
    this.session.inBackground(
      inform([`${plan.title}: done.`, ...(plan.remarks ?? []), ...unsaved].join(' '), 'Undo').then(
        (choice) => choice && vscode.commands.executeCommand('memoryStack.undo', plan),
      ),
    );
  }

  /** Takes back `plan`, or else the last change that the editor's own undo has not. */
  undo(plan?: Plan): Promise<void> {
    return this.queue.run(() => this.takeBack(plan));
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async takeBack(plan: Plan | undefined): Promise<void> {
    for (const entry of this.done.toReversed().filter((it) => !plan || it.plan === plan)) {
      await this.buffers.sync();
      const isUndone = await assertCurrent(this.session.engine.disk, entry.plan).then(
        () => true,
        () => false,
      );
      if (!isUndone) await this.write(inverseOf(entry.plan));
      this.done = this.done.filter((it) => it !== entry);
      if (!isUndone) return void inform(`${entry.plan.title}: undone.`);
    }
    void inform('There is nothing to undo.');
  }

  private async write(plan: Plan): Promise<Step[]> {
    assertTrusted();
    await this.buffers.sync();
    const { disk } = this.session.engine;
    try {
      return await applyPlan(
        disk,
        { ...plan, changes: plan.changes.filter(({ before, after }) => !sameContent(before, after)) },
        this.rescueFolder,
      );
    } finally {
      await this.buffers.sync();
      await disk.refresh(plan.changes.map(({ path }) => path));
      this.session.announce();
    }
  }

  /** The editor's undo brings files back on disk but leaves text unsaved, which would show Claude half of a change. */
  private saveAfterEditorUndo({ document, reason }: vscode.TextDocumentChangeEvent): void {
    if (reason === undefined) return;
    const side = reason === vscode.TextDocumentChangeReason.Undo ? 'before' : 'after';
    const step = this.done
      .flatMap(({ steps }) => steps)
      .findLast((it) => it.document?.uri.fsPath === document.uri.fsPath && !it.wasDirty && holds(document, it[side]));
    if (step)
      this.session.inBackground(
        document.save().then((saved) => (saved ? saveExactly({ ...step, document }, step[side]) : undefined)),
      );
  }
}
