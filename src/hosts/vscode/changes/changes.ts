import * as vscode from 'vscode';
import { groupBy } from '../../../base/collections';
import { printable } from '../../../base/display';
import { Queue } from '../../../base/queue';
import { Refusal } from '../../../base/refusal';
import { type FileChange, type Move, movedPath, type Plan, sameContent } from '../../../model/plan';
import type { Conflict } from '../../../service/undo';
import { findFoldersToMake, removeIfEmpty, savedContent } from '../../files';
import { namesOf, paths } from '../../paths';
import { own } from '../lifetime';
import { confirm, inform, warn } from '../messages';
import { openAtLineEnd, run } from '../opening';
import { provideSnapshots } from '../read-only-documents';
import type { Session } from '../session';
import { applyChanges, type DocumentWrite, type Write } from './apply-changes';
import { holds, saveExactly } from './documents';
import { movesOf } from './moves';

const REMEMBERED_CHANGES = 20;

/** One change or several, which are reported together, and which one undo takes back. */
export class Pass {
  readonly remarks: string[] = [];

  constructor(readonly title: string) {}
}

/** A change that was made in this window. */
export class Done {
  /** The renames in the editor since. */
  moves: readonly Move[] = [];

  constructor(
    readonly plan: Plan,
    readonly writes: readonly Write[],
    readonly madeFolders: readonly string[],
    readonly pass = new Pass(plan.title),
  ) {}

  /** With the paths that the files have now. A file that was removed goes along only with its folder. */
  get changes(): FileChange[] {
    return this.writes.map(({ path, before, after, mode, implied }) => {
      const folder = movedPath(paths, this.moves, paths.parent(path));
      const now = after === undefined ? paths.child(folder, paths.name(path)) : movedPath(paths, this.moves, path);
      return { path: now, before, after, mode, implied };
    });
  }
}

export interface ApplyOptions {
  /** Reported only if there is something to remark. */
  readonly quiet?: boolean;
  /** A second button on the report, beside Undo. */
  readonly next?: vscode.Command;
  /** The report gives the title, where a list of every file would be too long to read. */
  readonly isBrief?: boolean;
  /** The report waits for `endPass`. */
  readonly pass?: Pass;
}

export function assertTrusted(): void {
  if (!vscode.workspace.isTrusted)
    throw new Refusal('Memory Stack is read-only in Restricted Mode. Trust this workspace first.');
}

type Files = readonly { readonly path: string }[];

const pathsOf = (files: Files): string[] => files.map(({ path }) => path);

const listOf = (files: Files, among: Files = files): string => namesOf(pathsOf(files), pathsOf(among)).join(', ');

function unsavedRemarks(writes: readonly Write[]): string[] {
  const unsaved = writes.filter(({ way }) => way === 'unsaved');
  return unsaved.length
    ? [`Not saved, because of your own unsaved work: ${listOf(unsaved, writes)}. Claude sees the change once you save.`]
    : [];
}

function conflictText(title: string, conflicts: readonly Conflict[], writes: readonly Write[]): string {
  const all = [...conflicts, ...writes];
  const byIsGone = groupBy(conflicts, ({ isGone }) => !!isGone);
  const gone = listOf(byIsGone.get(true) ?? [], all);
  const edited = listOf(byIsGone.get(false) ?? [], all);
  const sentences = [
    `Not fully undone: ${title}.`,
    edited && `Edited since: ${edited}.`,
    gone && `Moved or deleted since: ${gone}.`,
    writes.length ? `What it removed is back in ${listOf(writes, all)}.` : 'Nothing was changed.',
    edited ? 'The rest is shown as a diff.' : 'The earlier text is shown.',
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Asks if the plan has side effects. */
async function isAgreed({ title, sideEffects, remarks = [] }: Plan): Promise<boolean> {
  const question = `${title}: this changes more than you asked for.`;
  return !sideEffects.length || confirm(question, [...sideEffects, ...remarks], 'Apply Anyway');
}

/** The one way in which the extension writes, and the way back. */
export class Changes {
  private done: Done[] = [];
  private readonly queue = new Queue();
  private readonly earlierText = provideSnapshots('memory-stack-before');

  constructor(
    private readonly session: Session,
    private readonly rescueFolder: vscode.Uri,
  ) {
    own(
      vscode.workspace.onDidChangeTextDocument((event) => this.saveAfterEditorUndo(event)),
      vscode.workspace.onDidDeleteFiles((event) => this.tidyAfterEditorUndo(event)),
      vscode.workspace.onDidRenameFiles((event) => {
        for (const done of this.done) done.moves = [...done.moves, ...movesOf(event)];
      }),
    );
  }

  /** Asks first if the plan has side effects. Gives whether the person went on. */
  async apply(plan: Plan, { quiet = false, next, isBrief, pass }: ApplyOptions = {}): Promise<boolean> {
    const { changes, outcome, remarks = [], reveal } = plan;
    if (!(await isAgreed(plan))) return false;
    const done = changes.length ? await this.queue.run(() => this.carryOut(plan, pass)) : undefined;
    const allRemarks = [...remarks, ...unsavedRemarks(done?.writes ?? [])];
    const text = [isBrief ? `Done: ${plan.title}.` : outcome, ...allRemarks].join(' ');
    if (pass) pass.remarks.push(...allRemarks);
    else if (!quiet || allRemarks.length) this.session.inBackground(this.report(text, done, next));
    if (reveal && !pass) await openAtLineEnd(this.session.uriOf(reveal.path), reveal.line);
    return true;
  }

  /** Says nothing if the pass changed nothing. */
  endPass(pass: Pass): void {
    const steps = this.done.filter((done) => done.pass === pass);
    const summary = `${pass.title}: ${steps.map(({ plan }) => plan.title).join('; ')}.`;
    if (steps.length) this.session.inBackground(this.report([summary, ...new Set(pass.remarks)].join(' '), steps[0]));
  }

  /** Takes back that change, or else the last one that the editor's own undo has not. */
  undo(only?: Done): Promise<void> {
    return this.queue.run(async () => {
      for (const pass of this.passes.toReversed().filter((it) => !only || it === only.pass)) {
        if (await this.takeBack(pass).catch((error: unknown) => this.setAside(pass, error))) return;
      }
      void inform('There is nothing to undo.');
    });
  }

  private get passes(): Pass[] {
    return [...new Set(this.done.map(({ pass }) => pass))];
  }

  private async carryOut(plan: Plan, pass: Pass | undefined): Promise<Done> {
    const madeFolders = findFoldersToMake(plan.changes);
    const done = new Done(plan, await this.write(plan), madeFolders, pass);
    this.done.push(done);
    const remembered = this.passes.slice(-REMEMBERED_CHANGES);
    this.done = this.done.filter(({ pass }) => remembered.includes(pass));
    return done;
  }

  private async report(text: string, done: Done | undefined, next?: vscode.Command): Promise<void> {
    const undo = done && { title: 'Undo', command: 'memoryStack.undo', arguments: [done] };
    const buttons = [undo, next].filter((button) => button !== undefined);
    const chosen = await inform(text, ...buttons.map(({ title }) => title));
    const button = buttons.find(({ title }) => title === chosen);
    if (button) await run(button);
  }

  /** Gives false if nothing was left to take back. */
  private async takeBack(pass: Pass): Promise<boolean> {
    const { session } = this;
    const steps = this.done.filter((it) => it.pass === pass);
    const { title } = pass;
    const changes = steps.flatMap((step) => step.changes);
    const shifted = steps.flatMap((step) => step.plan.shifted ?? []);
    const { plan, conflicts } = await session.server.ask('undo/plan', { ...session.at(), title, changes, shifted });
    if (plan && !(await isAgreed(plan))) return true;
    const writes = plan ? await this.write(plan) : [];
    this.done = this.done.filter((it) => it.pass !== pass);
    for (const step of steps.toReversed()) await this.removeEmptyFolders(step);
    for (const conflict of conflicts) await this.showConflict(conflict);
    if (conflicts.length) warn(conflictText(title, conflicts, writes));
    else if (writes.length)
      void inform([`Undone: ${title}, in ${listOf(writes)}.`, ...unsavedRemarks(writes)].join(' '));
    return writes.length + conflicts.length > 0;
  }

  /** The file before the change, beside the file as it is now. */
  private async showConflict({ path, before, isGone }: Conflict): Promise<void> {
    const name = paths.name(path);
    const left = this.earlierText(`/${name}`, before);
    if (isGone) return void (await vscode.window.showTextDocument(left, { preview: false }));
    const title = printable(`${name}: before the change ↔ now`);
    await vscode.commands.executeCommand('vscode.diff', left, this.session.uriOf(path), title, { preview: false });
  }

  /** An undo that is refused goes behind the older changes, so that it blocks none and can be tried again. */
  private setAside(pass: Pass, error: unknown): never {
    const others = this.done.filter((it) => it.pass !== pass);
    if (!(error instanceof Refusal) || !others.length) throw error;
    this.done = [...this.done.filter((it) => it.pass === pass), ...others];
    throw new Refusal(`${error.message} The next Undo Last Change passes over this change.`);
  }

  private async removeEmptyFolders({ madeFolders, moves }: Done): Promise<void> {
    const folders = madeFolders.map((folder) => movedPath(paths, moves, folder));
    await removeIfEmpty(folders);
    if (folders.length) await this.session.server.refresh(folders);
  }

  private async write(change: Plan): Promise<Write[]> {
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
    // A change shows before all of it is saved, and can be undone from then on. So this waits for its turn.
    const saving = this.queue.run(async () => {
      const write = this.done
        .flatMap(({ writes }) => writes)
        .findLast(
          (it): it is DocumentWrite =>
            it.way === 'saved' && it.document.uri.fsPath === document.uri.fsPath && holds(document, it[to]),
        );
      if (!write || sameContent(await savedContent(write.path), write[to])) return;
      await saveExactly(document, write[from], write[to]);
    });
    this.session.inBackground(saving);
  }

  /** The editor's undo deletes a new file, and leaves the folders that were made for it. */
  private tidyAfterEditorUndo({ files }: vscode.FileDeleteEvent): void {
    const isDeleted = ({ path }: FileChange): boolean => files.some(({ fsPath }) => paths.same(fsPath, path));
    const tidying = this.queue.run(async () => {
      for (const done of this.done.filter(({ changes }) => changes.some(isDeleted)))
        await this.removeEmptyFolders(done);
    });
    this.session.inBackground(tidying);
  }
}
