import * as vscode from 'vscode';
import { withoutLinks } from '../present/text';

/** Every notification goes through here, since file names may hold command links. */
export const inform = (text: string, ...actions: string[]): Thenable<string | undefined> => vscode.window.showInformationMessage(withoutLinks(text), ...actions);

export const warn = (text: string): void => void vscode.window.showWarningMessage(withoutLinks(text));

export async function confirm(question: string, detail: string, action: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(withoutLinks(question), { modal: true, detail: withoutLinks(detail) }, action)) === action;
}
