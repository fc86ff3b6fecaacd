import * as vscode from 'vscode';
import { linesOf, type Position, type Span } from '../../base/text';

interface Sourced {
  readonly source: string;
}

export const MARKDOWN_FILES: vscode.DocumentSelector = { scheme: 'file', pattern: '**/*.{md,MD,mdc}' };

export const toPosition = ({ line, column }: Position): vscode.Position => new vscode.Position(line, column);

/** The engine's offsets count a BOM and every carriage return, which the editor's may not, so they go by line and column. */
export const rangeIn = (file: Sourced, { start, end }: Span): vscode.Range =>
  new vscode.Range(toPosition(linesOf(file).positionAt(start)), toPosition(linesOf(file).positionAt(end)));

export const offsetIn = (file: Sourced, { line, character }: vscode.Position): number =>
  linesOf(file).offsetAt({ line, column: character });

export const linkTo = (uri: vscode.Uri, line: number): vscode.Uri => uri.with({ fragment: `L${line}` });

export const openAt = (uri: vscode.Uri, line = 1): vscode.Command => ({
  title: 'Open',
  command: 'vscode.open',
  arguments: [uri, ...(line > 1 ? [{ selection: new vscode.Range(line - 1, 0, line - 1, 0) }] : [])],
});

export async function run({ command, arguments: args = [] }: vscode.Command): Promise<void> {
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}
