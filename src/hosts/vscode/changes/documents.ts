// The files of a change, as the editor has them.
import { setTimeout as pause } from 'node:timers/promises';
import { findAsync } from '../../../base/collections';
import { Refusal } from '../../../base/refusal';
import { BOM, smallestEdit, withLineEnding, withoutBom } from '../../../base/text';
import { type Content, sameContent } from '../../../model/plan';
import { changedMeanwhile, isSameFile, savedContent } from '../../files';
import * as vscode from 'vscode';

const RELOAD_MILLISECONDS = 3000;

/** `text` as `document` would hold it. */
const asBuffer = ({ eol }: vscode.TextDocument, text: string): string =>
  withLineEnding(withoutBom(text), eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n');

export const holds = (document: vscode.TextDocument, content: Content | undefined): boolean =>
  typeof content === 'string' && document.getText() === asBuffer(document, content);

/** Whether saving the edited document gives exactly `after`. The editor evens out line endings, and keeps a BOM. */
export function savesExactly(document: vscode.TextDocument, before: string, after: string): boolean {
  const bom = before.startsWith(BOM) ? BOM : '';
  return holds(document, before) && [before, after].every((text) => bom + asBuffer(document, text) === text);
}

/** One with unsaved work first, since a linked file can be open under several names. */
export function openDocumentOf(path: string): Promise<vscode.TextDocument | undefined> {
  const open = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file');
  const unsavedFirst = open.sort((a, b) => Number(b.isDirty) - Number(a.isDirty));
  return findAsync(unsavedFirst, ({ uri }) => isSameFile(uri.fsPath, path));
}

/** VS Code does not watch a hidden document outside the workspace, and reloads it only when it is shown. */
export async function catchUp(document: vscode.TextDocument, content: string): Promise<void> {
  await vscode.window.showTextDocument(document, { preview: true });
  const giveUp = Date.now() + RELOAD_MILLISECONDS;
  while (!holds(document, content) && Date.now() < giveUp) await pause(50);
}

export function addTextEdit(edit: vscode.WorkspaceEdit, document: vscode.TextDocument, content: string): void {
  const { start, end, text } = smallestEdit(document.getText(), asBuffer(document, content));
  edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
}

export async function setText(document: vscode.TextDocument, content: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  addTextEdit(edit, document, content);
  await vscode.workspace.applyEdit(edit);
}

/** These commands know only the active editor. */
async function runOn(document: vscode.TextDocument, command: string): Promise<void> {
  await vscode.window.showTextDocument(document, { preview: true });
  await vscode.commands.executeCommand(command);
}

export const revert = (document: vscode.TextDocument): Promise<void> =>
  runOn(document, 'workbench.action.files.revert');

/** Saves `content`, which the document holds, over `expected` and over nothing else. What a formatter does is taken back. */
export async function saveExactly(
  document: vscode.TextDocument,
  expected: Content | undefined,
  content: string,
): Promise<void> {
  const path = document.uri.fsPath;
  if (!sameContent(await savedContent(path), expected)) throw changedMeanwhile(path);
  const isSaved = await document.save();
  if (!isSaved && document.isDirty) throw new Refusal(`${path} could not be saved.`);
  // The person has undone the edit meanwhile, and no formatter is to blame.
  if (holds(document, expected)) return;
  // What the person types meanwhile leaves it unsaved, and stays.
  if (holds(document, content) || document.isDirty || !holds(document, await savedContent(path))) return;
  await setText(document, content);
  await runOn(document, 'workbench.action.files.saveWithoutFormatting');
}
