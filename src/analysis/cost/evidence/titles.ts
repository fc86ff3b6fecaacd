/** Without emoji, marks, a leading number or a remark in brackets. */
export const plainTitle = (title: string): string =>
  title
    .replace(/\([^()]*\)/g, '')
    .replace(/[^\p{L}\p{N} &/.,:'_-]/gu, '')
    .replace(/^[\d. ]*\s/, '')
    .replace(/\s+/g, ' ')
    .trim();

/** "Build & Deploy" holds everyday commands too. */
export const joinsTopics = (title: string): boolean => /[&,/]|\band\b/i.test(plainTitle(title));

const MOST_WORDS_IN_A_NAME = 5;

/** A name for a file or a skill, such as `release-process`. */
export function nameFor(title: string): string {
  const words = plainTitle(title)
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['section'];
  return words.slice(0, MOST_WORDS_IN_A_NAME).join('-');
}
