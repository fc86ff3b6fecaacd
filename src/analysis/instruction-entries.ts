// An inventory in words.
import type { Inventory } from '../assistants/assistant';
import type { Instruction } from '../assistants/inventory';
import { countLines } from '../base/text';
import { patternList } from '../formats/scope';
import type { Entry, Explanation } from '../model/stack';
import { SCOPES } from '../model/stack-words';
import { PathNames } from '../workspace/path-names';
import type { Feature } from './feature';

export interface InstructionEntry extends Entry {
  readonly when: Instruction['when'] | 'undetermined';
  readonly shownPath: string;
  readonly isMistake?: boolean;
  /** Absent if its text was not read. */
  readonly size?: { readonly lines: number; readonly tokens: number };
}

function triggerOf(names: PathNames, { source, when, document }: Instruction): Omit<Explanation, 'code'> {
  switch (when) {
    case 'launch':
      return { short: SCOPES[source.scope], sentence: 'loads at every launch' };
    case 'folder': {
      const folder = `${names.path(source.folder)}/`;
      return { short: folder, sentence: `loads for the files under ${folder}` };
    }
    case 'pattern': {
      const patterns = patternList(document?.patterns ?? []);
      return { short: patterns.replaceAll('`', ''), sentence: `loads for ${patterns}` };
    }
    case 'never':
      return { short: 'never', sentence: 'it never loads' };
  }
}

export function describeInstruction(
  feature: Feature,
  inventory: Inventory,
  instruction: Instruction,
): InstructionEntry {
  const { source, when, document, tokens } = instruction;
  const { path, scope } = source;
  const names = new PathNames(inventory.launch);
  const shownPath = names.path(path);
  const own = feature.describe?.(instruction, inventory);
  return {
    path,
    name: shownPath,
    scope,
    kind: when === 'pattern' ? 'rule' : 'instructions',
    isFile: !!document,
    unsaved: document?.unsaved,
    why: { code: when, ...triggerOf(names, instruction), place: document && { path, line: 1 } },
    ...own,
    when: own?.isUndetermined ? 'undetermined' : when,
    shownPath,
    size: document && { lines: countLines(document.text), tokens },
  };
}
