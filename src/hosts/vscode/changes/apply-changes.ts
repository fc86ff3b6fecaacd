import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import * as vscode from 'vscode';
import { Refusal } from '../../../base/refusal';
import { bytesOf, type FileChange, sameContent } from '../../../model/plan';
import { paths } from '../../lsp/launch-folders';
import type { Session } from '../session';
import { addTextEdit, catchUp, holds, openDocumentOf, revert, saveExactly, savesExactly, setText } from './documents';
import { assertWritable, modeOf, replaceOnDisk, savedContent } from '../../files';

/** An edit of a text that the editor makes. */
export interface DocumentStep extends FileChange {
  /** `unsaved`: the person's own unsaved work is in the document, so it is not saved for them. */
  readonly way: 'saved' | 'unsaved';
  readonly document: vscode.TextDocument;
  readonly before: string;
  readonly after: string;
}

interface FileStep extends FileChange {
  /** `bytes`: the editor cannot hold this file exactly, and has no unsaved work in it. */
  readonly way: 'create' | 'remove' | 'bytes';
}

export type Step = DocumentStep | FileStep;

async function stepOfEdit(session: Session, change: FileChange, open: vscode.TextDocument | undefined): Promise<Step> {
  const { path, before, after } = change;
  if (typeof before !== 'string' || typeof after !== 'string') return { ...change, way: 'bytes' };
  const document = open ?? (await vscode.workspace.openTextDocument(session.uriOf(path)));
  if (document.isDirty) return { ...change, before, after, document, way: 'unsaved' };
  if (!holds(document, before)) await catchUp(document, before);
  return savesExactly(document, before, after)
    ? { ...change, before, after, document, way: 'saved' }
    : { ...change, way: 'bytes' };
}

async function prepare(session: Session, change: FileChange): Promise<Step> {
  const { path, before, after } = change;
  await assertWritable(path);
  const open = await openDocumentOf(path);
  const editsText = typeof before === 'string' && typeof after === 'string';
  if (open?.isDirty && !editsText) throw new Refusal(`${path} has unsaved changes. Save it first.`);
  if (before === undefined) return { ...change, way: 'create' };
  if (after !== undefined) return stepOfEdit(session, change, open);
  await assertWritable(paths.parent(path));
  return { ...change, way: 'remove', mode: await modeOf(path) };
}

function assertMovedTextIsSaved(steps: readonly Step[]): void {
  const receiver = steps.find((step) => step.way === 'unsaved' && step.after.length > step.before.length);
  if (receiver && steps.some(({ way }) => way === 'remove')) {
    throw new Refusal(
      `${receiver.path} has unsaved changes, so the moved text would not reach the disk. Save it first.`,
    );
  }
}

function toWorkspaceEdit(session: Session, steps: readonly Step[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const step of steps) {
    const uri = session.uriOf(step.path);
    if ('document' in step) {
      if (!holds(step.document, step.before)) throw new Refusal(`${step.path} was edited in the meantime. Try again.`);
      addTextEdit(edit, step.document, step.after);
    } else if (step.way === 'remove') edit.deleteFile(uri);
    else if (step.way === 'create') edit.createFile(uri, { contents: bytesOf(step.after ?? '') });
  }
  return edit;
}

async function finish(step: Step): Promise<void> {
  if (step.way === 'saved') await saveExactly(step.document, step.before, step.after);
  else if (step.way === 'bytes') await replaceOnDisk(step.path, step.before, step.after);
  else if (step.way === 'create' && step.mode !== undefined) await fs.chmod(step.path, step.mode);
}

/** Takes back only what still is as the change left it. */
async function takeBack(step: Step): Promise<void> {
  const { path, before, after, mode } = step;
  const isOnDisk = sameContent(await savedContent(path), after);
  if (!('document' in step)) return isOnDisk ? replaceOnDisk(path, after, before, mode) : undefined;
  const { document } = step;
  if (!holds(document, after)) return;
  if (step.way === 'saved' && !isOnDisk) return revert(document);
  await setText(document, step.before);
  if (step.way === 'saved') await saveExactly(document, after, step.before);
}

/** In one edit a removal reaches the disk at once, and new text only when it is saved: a copy covers the moment between. */
async function keepCopies(steps: readonly Step[], folder: string): Promise<() => Promise<unknown>> {
  const copies: string[] = [];
  for (const { path, before } of steps.filter(({ way }) => way === 'remove')) {
    const copy = paths.child(folder, `${randomUUID()}-${paths.name(path)}`);
    await replaceOnDisk(copy, undefined, before, 0o600);
    copies.push(copy);
  }
  return () => Promise.all(copies.map((copy) => fs.rm(copy, { force: true })));
}

/** Applies changes as one edit that the editor can undo and saves them, or changes nothing. */
export async function applyChanges(
  session: Session,
  changes: readonly FileChange[],
  rescueFolder: string,
): Promise<Step[]> {
  await session.server.ask('undo/assertFits', { changes });
  const steps: Step[] = [];
  for (const change of changes) steps.push(await prepare(session, change));
  assertMovedTextIsSaved(steps);
  const dropCopies = await keepCopies(steps, rescueFolder);
  let isBegun = false;
  try {
    // Opening the documents took time, in which Claude may have written.
    await session.server.ask('undo/assertFits', { changes });
    const edit = toWorkspaceEdit(session, steps);
    isBegun = true;
    // The editor reports an empty edit as one that failed.
    const isApplied = steps.every(({ way }) => way === 'bytes') || (await vscode.workspace.applyEdit(edit));
    if (!isApplied) throw new Refusal('The editor could not apply the change.');
    for (const step of steps) await finish(step);
  } catch (error) {
    try {
      // What was removed comes back before what was made goes.
      for (const step of isBegun ? steps.toReversed() : []) await takeBack(step);
    } catch (cause) {
      throw new Error(
        `The change failed halfway and could not be taken back. Copies of removed files are in ${rescueFolder}.`,
        { cause },
      );
    }
    await dropCopies();
    throw error;
  }
  await dropCopies();
  return steps;
}
