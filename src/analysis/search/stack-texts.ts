import { receivedIn, type Stack } from '../../model/stack';
import type { Words } from '../../model/words';
import type { PathNames } from '../../workspace/path-names';
import type { Gathered, Searchable } from './searchable';

const SOURCES: Readonly<Record<string, string>> = { 'auto-memory': 'note', 'agent-memory': 'agent-memory' };

/** The text that the assistant gets. `stack` has its origins. */
export function stackTexts(stack: Stack, { participle }: Words, names: PathNames): Gathered {
  const texts = receivedIn(stack).map(({ path, scope, isFile, text, when, why, lineOrigins }): Searchable => ({
    source: SOURCES[scope] ?? 'instructions',
    path,
    name: names.path(path),
    text,
    seen: () => (when === 'launch' ? 'at launch' : `when this file is ${participle}`),
    placeOf: (line) => (isFile ? { path, line: lineOrigins?.[line - 1] ?? 1 } : why.place),
  }));
  return { texts };
}
