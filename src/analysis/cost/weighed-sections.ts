// A file's sections with all that advice rests on: their passages, their imports and their place in the outline.
import type { Inventory } from '../../assistants/assistant';
import type { Instruction } from '../../assistants/inventory';
import { sum } from '../../base/collections';
import { type Passage, passagesOf } from '../../formats/passages';
import { holds } from '../edits/spans';
import { findImportedBy } from './imports';
import { type CostedSection, partsOf, sectionsOf } from './sections';

/** A text, as far as evidence goes. */
export interface Subject {
  readonly title: string;
  /** The titles above it, the nearest first, without the file's own. */
  readonly above: readonly string[];
  /** The titles of its subsections. */
  readonly below: readonly string[];
  /** Those of its imports too, since they go where it goes. */
  readonly passages: readonly Passage[];
}

export interface WeighedSection extends CostedSection, Subject {
  readonly importedTokens: number;
}

export interface FileSections {
  readonly all: readonly WeighedSection[];
  /** Those of `partsOf`. */
  readonly parts: readonly WeighedSection[];
}

export const tokensWithImports = ({ tokens, importedTokens }: WeighedSection): number => tokens + importedTokens;

export function weighSections(inventory: Inventory, file: Instruction): FileSections {
  const sections = sectionsOf(file);
  const passages = (file.document && sections.length && passagesOf(file.document)) || [];
  const [first] = sections;
  const fileTitle = sections.every((it) => first && holds(first, it)) ? first : undefined;
  const all = sections.map((section): WeighedSection => {
    const others = sections.filter((it) => it !== section && it !== fileTitle);
    const imported = findImportedBy(inventory, file, section);
    const importedPassages = imported.flatMap(({ document }) => passagesOf(document) ?? []);
    const importedTitles = new Set(importedPassages.flatMap(({ headings }) => headings));
    return {
      ...section,
      above: others.flatMap((it) => (holds(it, section) ? it.title : [])).reverse(),
      below: [...others.flatMap((it) => (holds(section, it) ? it.title : [])), ...importedTitles],
      passages: [...passages.filter((it) => holds(section, it)), ...importedPassages],
      importedTokens: sum(imported, ({ tokens }) => tokens),
    };
  });
  return { all, parts: partsOf(all, file.tokens) };
}
