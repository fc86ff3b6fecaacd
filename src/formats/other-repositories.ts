// Whether the words around a path place it in another repository, or on another branch.
import { memoize } from '../base/cache';
import { lineAround, type Span } from '../base/text';
import type { FileText } from '../workspace/file-system';
import { paragraphUpTo, sentenceAround } from './removal-words';

const ANOTHER =
  /\b(another|other|sibling|separate|upstream|external|companion|its own) (repo|repository|project)\b|\b(see|auto)[- ]memory\b|\b(?!this|the|our)\w+ repo(:|'s)|\bsubmodule\b/i;

export const namesAnotherRepository = (words: string): boolean => ANOTHER.test(words);

/** As in `../shop-tests`, `~/code/shop-tests` or "the shop-tests repo". A name of one word could be any word. */
const NAMED =
  /(?:(?<![\w./])\.\.\/|~\/\w{1,40}\/)(\w{1,40}(?:-\w{1,40}){1,5})|(?<![\w-])(\w{1,40}(?:-\w{1,40}){1,5})[`*]{0,3}(?: repo|'s )/g;

/** As in "run `scripts/a.sh` in `shop_contracts/`". */
const IN_FOLDER = /^` in `([\w-]+)\/`/;

/** As in "Check out the `legacy` branch", or the remark "# legacy branch". */
const BRANCH =
  /(?:\b(?:check ?out|switch to|on) the `(?!main|master)[\w./-]+`|^\s*# (?!main|master)[\w./-]+) branch\b/im;

/** On its line, or on the one above. */
export function isOnAnotherBranch(source: string, { start }: Span): boolean {
  const above = lineAround(source, Math.max(0, lineAround(source, start).start - 2)).start;
  return BRANCH.test(source.slice(Math.max(above, start - 400), start));
}

const namesIn = memoize(({ source }: FileText) => [
  ...new Set([...source.matchAll(NAMED)].map(([, inPath, inWords = '']) => inPath ?? inWords)),
]);

/** `isOwn` tells the names of this project and its folders. */
export function isOfAnotherRepository(text: FileText, span: Span, isOwn: (name: string) => boolean): boolean {
  const sentence = sentenceAround(text.source, span);
  const folder = IN_FOLDER.exec(text.source.slice(span.end, span.end + 100))?.[1];
  if (folder && !isOwn(folder)) return true;
  if ([sentence, paragraphUpTo(text.source, span)].some(namesAnotherRepository)) return true;
  return namesIn(text).some((name) => sentence.includes(name) && !isOwn(name));
}
