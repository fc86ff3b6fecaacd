// A file's sections with all that advice rests on: their passages, their imports and their place in the outline.
import type { Inventory } from '../../assistants/assistant';
import type { Instruction } from '../../assistants/inventory';
import { sum } from '../../base/collections';
import type { Span } from '../../base/text';
import { type Passage, passagesOf } from '../../formats/passages';
import { holds } from '../edits/spans';
import type { Subject } from './evidence/subject';
import { findImportedBy } from './imports';
import { isBlock } from './listed-blocks';
import { type CostedSection, sectionsOf } from './sections';

export interface WeighedSection extends CostedSection, Subject {
  readonly importedTokens: number;
}

export const tokensWithImports = ({ tokens, importedTokens }: WeighedSection): number => tokens + importedTokens;

function findBeside({ start, end }: Span, passages: readonly Passage[]): Passage[] {
  const own = passages.find((it) => it.start >= start);
  const neighbours = [passages.findLast((it) => it.start < start), passages.find((it) => it.start >= end)];
  return neighbours.flatMap((it) => (it && it.headings === own?.headings ? it : []));
}

export function weighSections(inventory: Inventory, file: Instruction): WeighedSection[] {
  const sections = sectionsOf(file, { withBlocks: true });
  const passages = (file.document && sections.length && passagesOf(file.document)) || [];
  const [first] = sections;
  const fileTitle = sections.every((it) => first && holds(first, it)) ? first : undefined;
  return sections.map((section): WeighedSection => {
    const others = sections.filter((it) => it !== section && it !== fileTitle && !isBlock(it));
    const imported = findImportedBy(inventory, file, section);
    const importedPassages = imported.flatMap(({ document }) => passagesOf(document) ?? []);
    const importedTitles = new Set(importedPassages.flatMap(({ headings }) => headings));
    return {
      ...section,
      above: others.flatMap((it) => (holds(it, section) ? it.title : [])).reverse(),
      below: [...others.flatMap((it) => (holds(section, it) ? it.title : [])), ...importedTitles],
      passages: [...passages.filter((it) => holds(section, it)), ...importedPassages],
      beside: isBlock(section) ? findBeside(section, passages) : undefined,
      importedTokens: sum(imported, ({ tokens }) => tokens),
    };
  });
}
