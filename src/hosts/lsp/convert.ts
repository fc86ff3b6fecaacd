// Between the model's terms and the protocol's.
import { fileURLToPath, pathToFileURL } from 'node:url';
import type * as lsp from 'vscode-languageserver';
import { asMarkdownText, printable } from '../../base/display';
import type { Position } from '../../base/text';
import type { Range } from '../../model/language';
import { paths } from './launch-folders';

export function pathOf(uri: string): string | undefined {
  try {
    return uri.startsWith('file:') ? paths.resolve(fileURLToPath(uri)) : undefined;
  } catch {
    // It names another machine, or is no path on this one.
    return undefined;
  }
}

export const uriOf = (path: string): string => pathToFileURL(path).href;

export const fromPosition = ({ line, character }: lsp.Position): Position => ({ line, column: character });

const toPosition = ({ line, column }: Position): lsp.Position => ({ line, character: column });

export const toRange = ({ start, end }: Range): lsp.Range => ({ start: toPosition(start), end: toPosition(end) });

/** Our wording marks patterns with backticks; everything else, and whatever is in them, stays text. */
export const asMarkdown = (text: string): string =>
  text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? `\` ${printable(part)} \`` : asMarkdownText(part)))
    .join('');

export function markdownLink(label: string, path: string, line: number): string {
  const target = uriOf(path).replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${asMarkdownText(label)}](${target}#L${line})`;
}

export const markdownOf = (paragraphs: readonly string[]): lsp.MarkupContent => ({
  kind: 'markdown',
  value: paragraphs.join('\n\n'),
});

export function signalOf(token: lsp.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
