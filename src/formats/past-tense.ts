import type { Span } from '../base/text';

const ENGLISH = [
  'removed|deleted|dropped|retired|renamed|moved|replace[ds]|superseded|migrated|merged into|split into|gone',
  "no longer|formerly|former|previously|used to|old|legacy|deprecated|obsolete|was|were|does(n't| not) exist",
];

const OTHER_LANGUAGES = [
  'entfernt|gelöscht|umbenannt|verschoben|ersetzt|nicht mehr|ehemal|früher',
  'supprimé|renommé|déplacé|remplacé|eliminad|renombrad|removid|renomead|удал[её]н|переименован',
  '削除|廃止|撤去|移動|移行|改名|旧|删除|刪除|移除|废弃|弃用|重命名|迁移|삭제|제거|폐기|이전',
];

const SAYS_GONE = new RegExp(`\\b(${ENGLISH.join('|')})\\b|${OTHER_LANGUAGES.join('|')}`, 'i');

/** The end of a sentence, a blank line, or the start of a list item, table row or heading. */
const BREAK = /[.!?](?=\s)|[。！？]|\n[ \t>]*(?=[\r\n|#]|[-*+] |\d+\. )/;

const REACH = 400;

/** Whether the sentence around `span` says that something was removed or renamed. */
export function speaksOfThePast(source: string, { start, end }: Span): boolean {
  const before =
    source
      .slice(Math.max(0, start - REACH), start)
      .split(BREAK)
      .at(-1) ?? '';
  const [after = ''] = source.slice(end, end + REACH).split(BREAK, 1);
  const words = `${before}${after}`.replace(/`[^`]*`/g, ' ');
  return SAYS_GONE.test(words);
}
