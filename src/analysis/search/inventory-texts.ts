import { type Inventory, wordsOf } from '../../assistants/assistant';
import type { Feature } from '../feature';
import { describeInstruction } from '../instruction-entries';
import type { Gathered } from './searchable';
import { never, seenInDocument } from './seen';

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
