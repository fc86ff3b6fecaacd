import * as vscode from 'vscode';
import { asMarkdownText, printable } from '../../../base/display';

/** Our wording marks patterns with backticks; everything else, and whatever is in them, stays text. */
export const asMarkdown = (text: string): string =>
  text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? `\` ${printable(part)} \`` : asMarkdownText(part)))
    .join('');

export const markdownLink = (label: string, uri: vscode.Uri): string =>
  `[${asMarkdownText(label)}](${uri.toString().replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'))})`;

/** Untrusted, with no HTML and no icons: it can hold no command. */
export const hoverOf = (paragraphs: readonly string[], range?: vscode.Range): vscode.Hover =>
  new vscode.Hover(new vscode.MarkdownString(paragraphs.join('\n\n')), range);
