// What every assistant has to search through: an inventory, and a stack.
import { type Inventory, wordsOf } from '../../assistants/assistant';
import { receivedIn, type Stack } from '../../model/stack';
import type { Words } from '../../model/words';
import type { PathNames } from '../../workspace/path-names';
import type { Feature } from '../feature';
import { describeInstruction } from '../instruction-entries';
import { type Gathered, never, type Searchable, seenInDocument } from './searchable';

/** Every instruction file of an inventory, whether or not it loads. */
export function inventoryTexts(feature: Feature, inventory: Inventory): Gathered[] {
  const { participle } = wordsOf(feature.assistant);
  return inventory.instructions.map((instruction): Gathered => {
    const { document, cut, when } = instruction;
    const { path, shownPath: name, why } = describeInstruction(feature, inventory, instruction);
    if (!document) return { texts: [], problems: [`${name}: its text was not read`] };
    const whenSeen = {
      launch: 'at launch',
      folder: `when a file under ${why.short} is ${participle}`,
      pattern: `when ${why.short} is ${participle}`,
      never: never(why.sentence),
    };
    const seen = seenInDocument(document, cut, whenSeen[when]);
    return { texts: [{ source: 'instructions', path, name, text: document.source, seen }] };
  });
}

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
