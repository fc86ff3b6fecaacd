/** Without emoji, marks, a leading number or a remark in brackets. */
export const plainTitle = (title: string): string =>
  title
    .replace(/\([^()]*\)/g, '')
    .replace(/\uFE0F|[^\p{L}\p{M}\p{N} &/.,:'_-]/gu, '')
    .replace(/^[\d. ]*\s/, '')
    .replace(/\s+/g, ' ')
    .trim();

/** What a title is about, without the remark after a dash or an arrow. */
export const subjectOf = (title: string): string =>
  title
    .replace(/ \([^()]*\)/g, '')
    .replace(/ (?:[—–→]|--?) .*/, '')
    .replace(/[*"“”\p{Extended_Pictographic}\uFE0F]/gu, '')
    .replace(/^[\d. ]*\s/, '')
    .trim();

/** "Build & Deploy" holds everyday commands too. */
export const joinsTopics = (title: string): boolean => /[&,/]|\band\b/i.test(plainTitle(title));

const MOST_WORDS_IN_A_NAME = 5;

/** A name for a file or a skill, such as `release-process`, in the script of the title. */
export function nameFor(title: string): string {
  const words = plainTitle(title.normalize('NFC'))
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['section'];
  return words.slice(0, MOST_WORDS_IN_A_NAME).join('-');
}
