// Whether the words around a path place it in another repository.
import type { Span } from '../base/text';
import { sentenceAround } from './removal-words';

const ANOTHER =
  /\b(another|other|sibling|separate|upstream|external|companion) (repo|repository|project)\b|\b(?!this|the|our)\w+ repo(:|'s)/i;

/** As in `../shop-tests`, `~/code/shop-tests` or "the shop-tests repo". A name of one word could be any word. */
const NAMED =
  /(?:(?<![\w./])\.\.\/|~\/\w{1,40}\/)(\w{1,40}(?:-\w{1,40}){1,5})|(?<![\w-])(\w{1,40}(?:-\w{1,40}){1,5})[`*]{0,3}(?: repo|'s )/g;

/** `isOwn` tells the names of this project and its folders. */
export function isOfAnotherRepository(source: string, span: Span, isOwn: (name: string) => boolean): boolean {
  const sentence = sentenceAround(source, span);
  const names = [...source.matchAll(NAMED)].map(([, inPath, inWords = '']) => inPath ?? inWords);
  return ANOTHER.test(sentence) || names.some((name) => sentence.includes(name) && !isOwn(name));
}
