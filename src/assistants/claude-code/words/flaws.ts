// What is wrong with a file that loads all the same.
import { isMisreadForBom } from '../../../formats/document';
import { opensWithLoneCr } from '../../../formats/front-matter';
import type { MemoryDocument } from '../../../formats/memory-document';
import { cutText } from '../../../model/stack-words';
import { isUnscopedByImport, type LoadedFile, type Source } from '../entries';

export interface Phrases {
  /** For a row of the sidebar: about 18 characters. */
  readonly short: string;
  readonly sentence: string;
}

interface Misreading extends Phrases {
  isIn(document: MemoryDocument): boolean;
}

interface Flaw extends Phrases {
  isIn(document: MemoryDocument, source: Source): boolean;
}

export const NOT_UTF_8 = 'not UTF-8, so Claude gets \uFFFD for each accent';

/** These hold for a skill or a subagent as for a memory file. */
const MISREADINGS: readonly Misreading[] = [
  {
    short: 'credentials',
    sentence: 'it holds credentials, so its text is not shown here',
    isIn: ({ isWithheld }) => !!isWithheld,
  },
  { short: 'garbled', sentence: `garbled: ${NOT_UTF_8}`, isIn: ({ encoding }) => encoding === 'legacy' },
  { short: 'garbled', sentence: 'garbled: UTF-16 is read as UTF-8', isIn: ({ encoding }) => encoding === 'utf-16' },
  {
    short: 'garbled',
    sentence: 'garbled: a binary file is read as text',
    isIn: ({ encoding }) => encoding === 'binary',
  },
  {
    short: 'CR line endings',
    sentence: 'its lines end in CR alone, which makes its front matter plain text',
    isIn: ({ source }) => opensWithLoneCr(source),
  },
];

const FLAWS: readonly Flaw[] = [
  ...MISREADINGS,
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

export const misreadingsOf = (document: MemoryDocument): Phrases[] => MISREADINGS.filter((it) => it.isIn(document));

export function flawsOf({ source, document, cut }: LoadedFile): Phrases[] {
  const cutShort = cut ? [{ short: 'cut short', sentence: cutText(cut) }] : [];
  return [...cutShort, ...FLAWS.filter((flaw) => document && flaw.isIn(document, source))];
}
