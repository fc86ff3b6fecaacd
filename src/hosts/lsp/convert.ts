// Between the model's terms and the protocol's.
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Position } from '../../base/text';
import type { Range } from '../../model/language';
import { paths } from '../paths';
import type * as lsp from 'vscode-languageserver';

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

/** VS Code decodes the arguments twice, so a percent sign in them is written as JSON's escape. */
export const commandUri = (command: string, argument: object): string =>
  `command:${command}?${encodeURIComponent(JSON.stringify([argument]).replaceAll('%', '\\u0025'))}`;

export function signalOf(token: lsp.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
