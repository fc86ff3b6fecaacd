// What is wrong with a file that loads all the same.
import { isMisreadForBom } from '../../../formats/document';
import { garblingOf } from '../../../formats/garbling';
import type { MemoryDocument } from '../../../formats/memory-document';
import { cutText } from '../../../model/stack-words';
import { isUnscopedByImport, type LoadedFile, type Source } from '../entries';

export interface Phrases {
  /** For a row of the sidebar: about 18 characters. */
  readonly short: string;
  readonly sentence: string;
}

interface Flaw extends Phrases {
  isIn(document: MemoryDocument, source: Source): boolean;
}

const WITHHELD = { short: 'credentials', sentence: 'it holds credentials, so its text is not shown here' };

const FLAWS: readonly Flaw[] = [
  { short: 'misread BOM', sentence: 'a BOM makes its opening comment or code block plain text', isIn: isMisreadForBom },
  {
    short: 'paths ignored',
    sentence: 'the import makes its paths count for nothing',
    isIn: (document, source) => isUnscopedByImport({ source, document }),
  },
  {
    short: 'invalid YAML',
    sentence: 'its front matter is invalid YAML',
    isIn: ({ frontMatter }, { kind }) => kind === 'rule' && frontMatter?.status === 'invalid',
  },
];

/** These hold for a skill or a subagent as for a memory file. */
export function misreadingsOf(document: MemoryDocument): Phrases[] {
  const misreading = document.isWithheld ? WITHHELD : garblingOf(document);
  return misreading ? [misreading] : [];
}

export function flawsOf({ source, document, cut }: LoadedFile): Phrases[] {
  const cutShort = cut ? [{ short: 'cut short', sentence: cutText(cut) }] : [];
  if (!document) return cutShort;
  return [...cutShort, ...misreadingsOf(document), ...FLAWS.filter((flaw) => flaw.isIn(document, source))];
}
