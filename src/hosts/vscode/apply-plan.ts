import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { assertCurrent } from '../../analysis/edits/file-changes';
import { Refusal } from '../../base/refusal';
import { smallestEdit, withLineEnding, withoutBom } from '../../base/text';
import { bytesOf, type FileChange, type Plan, sameContent } from '../../model/plan';
import type { Disk } from '../../workspace/disk';
import { assertWritable, bytesOnDisk, putOnDisk } from '../../workspace/node/files';

/** A change, with the editor's document for it if it edits text or removes an open file. */
export interface Step extends FileChange {
  readonly document?: vscode.TextDocument;
  /** The user's unsaved work is in that document, so it is not saved for them. */
  readonly wasDirty: boolean;
}

const RELOAD_MILLISECONDS = 3000;

/** `content` as `document` would hold it. */
const asBuffer = ({ eol }: vscode.TextDocument, content: string): string =>
  withLineEnding(withoutBom(content), eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n');

export const holds = (document: vscode.TextDocument, content: FileChange['after']): boolean =>
  typeof content === 'string' && document.getText() === asBuffer(document, content);

/** VS Code does not watch a hidden document outside the workspace, and reloads it only when it is shown. */
async function catchUp(document: vscode.TextDocument, content: string): Promise<void> {
  await vscode.window.showTextDocument(document, { preview: true });
  for (const giveUp = Date.now() + RELOAD_MILLISECONDS; !holds(document, content) && Date.now() < giveUp;) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

async function openDocumentOf(disk: Disk, path: string): Promise<vscode.TextDocument | undefined> {
  const realPathOf = async (it: string): Promise<string> => (await disk.locate(disk.paths.resolve(it))).realPath;
  const realPath = await realPathOf(path);
  const open = vscode.workspace.textDocuments
    .filter(({ uri }) => uri.scheme === 'file')
    .sort((a, b) => Number(b.isDirty) - Number(a.isDirty));
  for (const document of open) if (disk.paths.same(await realPathOf(document.uri.fsPath), realPath)) return document;
  return undefined;
}

async function prepare(disk: Disk, change: FileChange): Promise<Step> {
  const { path, before, after } = change;
  await assertWritable(path);
  if (after === undefined) await assertWritable(disk.paths.parent(path));
  const open = await openDocumentOf(disk, path);
  if (typeof before !== 'string' || typeof after !== 'string') {
    if (open?.isDirty) throw new Refusal(`${path} has unsaved changes. Save it first.`);
    return { ...change, wasDirty: false };
  }
  const document = open ?? (await vscode.workspace.openTextDocument(vscode.Uri.file(path)));
  if (!document.isDirty && !holds(document, before)) await catchUp(document, before);
  if (!holds(document, before))
    throw new Refusal(`The editor shows other text for ${path} than the disk holds. Reopen it as UTF-8 and try again.`);
  return { ...change, document, wasDirty: document.isDirty };
}

function toWorkspaceEdit(steps: readonly Step[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { path, before, after, document } of steps) {
    if (after === undefined) edit.deleteFile(vscode.Uri.file(path));
    else if (before === undefined) edit.createFile(vscode.Uri.file(path), { contents: bytesOf(after) });
    else if (document && typeof after === 'string') {
      const { start, end, text } = smallestEdit(document.getText(), asBuffer(document, after));
      edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
    }
  }
  return edit;
}

/** Saving runs formatters and evens out line endings, so the exact bytes are put back afterwards. */
export async function saveExactly({ path, document }: Step, content: FileChange['after']): Promise<void> {
  if (document?.isDirty && !(await document.save())) throw new Refusal(`${path} could not be saved.`);
  await putOnDisk(path, content);
}

/** Brings back what was removed before it takes away what was made. */
async function rollBack(steps: readonly Step[]): Promise<void> {
  for (const step of steps.toReversed()) {
    const { path, before, after, document, wasDirty } = step;
    if (document && holds(document, after))
      await vscode.workspace.applyEdit(toWorkspaceEdit([{ ...step, after: before }]));
    if (!wasDirty && sameContent(await bytesOnDisk(path), after)) await saveExactly(step, before);
  }
}

/** Applies a plan as one undoable edit and saves it, or changes nothing. */
export async function applyPlan(disk: Disk, plan: Plan, rescueFolder: vscode.Uri): Promise<Step[]> {
  await assertCurrent(disk, plan);
  const steps: Step[] = [];
  for (const change of plan.changes) steps.push(await prepare(disk, change));
  const removed = steps.filter(({ after }) => after === undefined);
  const unsaved = steps.find(({ wasDirty, before = '', after = '' }) => wasDirty && after.length > before.length);
  if (removed.length && unsaved)
    throw new Refusal(
      `${unsaved.path} has unsaved changes, so the moved text would not reach the disk. Save it first.`,
    );
  // Opening the documents took time, in which Claude may have written.
  await assertCurrent(disk, plan);

  // In one edit a removal reaches the disk at once, and new text only when it is saved: a copy covers the moment between.
  const rescues = removed.map(({ path, before }) => ({
    before,
    path: vscode.Uri.joinPath(rescueFolder, `${randomUUID()}-${disk.paths.name(path)}`).fsPath,
  }));
  for (const { path, before } of rescues) await putOnDisk(path, before);
  const dropRescues = (): Promise<unknown> => Promise.all(rescues.map(({ path }) => putOnDisk(path, undefined)));
  try {
    if (!(await vscode.workspace.applyEdit(toWorkspaceEdit(steps))))
      throw new Refusal('The editor could not apply the change.');
    for (const step of steps) if (!step.wasDirty) await saveExactly(step, step.after);
  } catch (error) {
    await rollBack(steps).then(dropRescues, () => {
      throw new Error(
        `${plan.title} failed halfway and could not be taken back. Copies of removed files are in ${rescueFolder.fsPath}.`,
      );
    });
    throw error;
  }
  await dropRescues();
  return steps;
}
