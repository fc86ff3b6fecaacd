import { randomUUID } from 'node:crypto';
import { Refusal } from '../../../base/refusal';
import { bytesOf, type FileChange, type Plan, sameContent } from '../../../model/plan';
import { assertWritable, modeOf, replaceOnDisk, savedContent, takeBackOnDisk } from '../../files';
import { paths } from '../../paths';
import type { Session } from '../session';
import { addTextEdit, catchUp, holds, openDocumentOf, revert, saveExactly, savesExactly, setText } from './documents';
import fs from 'node:fs/promises';
import * as vscode from 'vscode';

/** An edit of a text that the editor makes. */
export interface DocumentWrite extends FileChange {
  /** `unsaved`: the person's own unsaved work is in the document, so it is not saved for them. */
  readonly way: 'saved' | 'unsaved';
  readonly document: vscode.TextDocument;
  readonly before: string;
  readonly after: string;
}

interface FileWrite extends FileChange {
  /** `bytes`: the editor cannot hold this file exactly, and has no unsaved work in it. */
  readonly way: 'create' | 'remove' | 'bytes';
}

export type Write = DocumentWrite | FileWrite;

async function prepareEdit(
  session: Session,
  change: FileChange,
  open: vscode.TextDocument | undefined,
): Promise<Write> {
  const { path, before, after } = change;
  if (typeof before !== 'string' || typeof after !== 'string') return { ...change, way: 'bytes' };
  const document = open ?? (await vscode.workspace.openTextDocument(session.uriOf(path)));
  if (document.isDirty) return { ...change, before, after, document, way: 'unsaved' };
  if (!holds(document, before)) await catchUp(document, before);
  return savesExactly(document, before, after)
    ? { ...change, before, after, document, way: 'saved' }
    : { ...change, way: 'bytes' };
}

async function prepare(session: Session, change: FileChange): Promise<Write> {
  const { path, before, after } = change;
  await assertWritable(path);
  const open = await openDocumentOf(path);
  const editsText = typeof before === 'string' && typeof after === 'string';
  if (open?.isDirty && !editsText) throw new Refusal(`${path} has unsaved changes. Save it first.`);
  if (before === undefined) return { ...change, way: 'create' };
  if (after !== undefined) return prepareEdit(session, change, open);
  await assertWritable(paths.parent(path));
  return { ...change, way: 'remove', mode: await modeOf(path) };
}

function assertMovedTextIsSaved(writes: readonly Write[]): void {
  const receiver = writes.find((write) => write.way === 'unsaved' && write.after.length > write.before.length);
  if (receiver && writes.some(({ way }) => way === 'remove')) {
    throw new Refusal(
      `${receiver.path} has unsaved changes, so the moved text would not reach the disk. Save it first.`,
    );
  }
}

function toWorkspaceEdit(session: Session, writes: readonly Write[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const write of writes) {
    const uri = session.uriOf(write.path);
    if ('document' in write) {
      if (!holds(write.document, write.before))
        throw new Refusal(`${write.path} was edited in the meantime. Try again.`);
      addTextEdit(edit, write.document, write.after);
    } else if (write.way === 'remove') edit.deleteFile(uri);
    else if (write.way === 'create') edit.createFile(uri, { contents: bytesOf(write.after ?? '') });
  }
  return edit;
}

async function finish(write: Write): Promise<void> {
  if (write.way === 'saved') await saveExactly(write.document, write.before, write.after);
  else if (write.way === 'bytes') await replaceOnDisk(write);
  else if (write.way === 'create' && write.mode !== undefined) await fs.chmod(write.path, write.mode);
}

/** Takes back only what still is as the change left it. */
async function takeBack(write: Write): Promise<void> {
  const { path, after } = write;
  const isOnDisk = sameContent(await savedContent(path), after);
  if (!('document' in write)) return isOnDisk ? takeBackOnDisk(write) : undefined;
  const { document } = write;
  if (!holds(document, after)) return;
  if (write.way === 'saved' && !isOnDisk) return revert(document);
  await setText(document, write.before);
  if (write.way === 'saved') await saveExactly(document, after, write.before);
}

/** In one edit a removal reaches the disk at once, and new text only when it is saved: a copy covers the moment between. */
async function keepCopies(writes: readonly Write[], folder: string): Promise<() => Promise<unknown>> {
  const copies: string[] = [];
  for (const { path, before } of writes.filter(({ way }) => way === 'remove')) {
    const copy = paths.child(folder, `${randomUUID()}-${paths.name(path)}`);
    await replaceOnDisk({ path: copy, after: before, mode: 0o600 });
    copies.push(copy);
  }
  return () => Promise.all(copies.map((copy) => fs.rm(copy, { force: true })));
}

/** Applies changes as one edit that the editor can undo and saves them, or changes nothing. */
export async function applyChanges(session: Session, { changes }: Plan, rescueFolder: string): Promise<Write[]> {
  await session.server.ask('undo/assertFits', { changes });
  const writes: Write[] = [];
  for (const change of changes) writes.push(await prepare(session, change));
  assertMovedTextIsSaved(writes);
  const dropCopies = await keepCopies(writes, rescueFolder);
  let isBegun = false;
  try {
    // Opening the documents took time, in which Claude may have written.
    await session.server.ask('undo/assertFits', { changes });
    const edit = toWorkspaceEdit(session, writes);
    isBegun = true;
    // The editor reports an empty edit as one that failed.
    const isApplied = writes.every(({ way }) => way === 'bytes') || (await vscode.workspace.applyEdit(edit));
    if (!isApplied) throw new Refusal('The editor could not apply the change.');
    for (const write of writes) await finish(write);
  } catch (error) {
    try {
      // What was removed comes back before what was made goes.
      for (const write of isBegun ? writes.toReversed() : []) await takeBack(write);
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
  return writes;
}
