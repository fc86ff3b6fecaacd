// Tells whether a text may be in another language than English. It errs towards another.

/** Small words and words of command, without accents. None is also an English word. */
const FOREIGN_WORDS = new Set(
  [
    'le les des une du dans pour avec sur est sont pas ne chaque jamais toujours doit doivent obligatoire utiliser',
    'el los las una que por cada nunca siempre debe deben usar utilizar obligatorio',
    'uma nao sempre deve devem das pelo pela',
    'il gli della delle che questo questa ogni mai usare',
    'der und nicht nie niemals immer muss kein keine ist wird werden nur verwenden',
    'het een niet nooit altijd moet geen voor',
    'och inte aldrig alltid ikke aldri altid skal',
    'nigdy zawsze jest oraz dla',
    'yang untuk dengan tidak jangan harus selalu',
  ].flatMap((words) => words.split(' ')),
);

const ENGLISH_WORDS = new Set(
  (
    'the a an and or of to in on at by for from with without as into via per is are be has have it its this that ' +
    'which when if then than so not no all each only but'
  ).split(' '),
);

/** English hardly goes on for this many words in lower case without a small word or a mark. */
const LONG_RUN = /(?<!\S)(?:[a-z]+ ){7,}[a-z]+/g;
/** It stands alone, unlike a part of a path or of a name. */
const WORD = /(?<![^\s(*])[a-z]+(?=[,.:;!?)*]*(?!\S))/g;
const MOST_OTHER_LETTERS = 0.02;

const hasOtherLetters = (text: string): boolean =>
  (text.match(/(?![a-z])\p{L}/giu)?.length ?? 0) > text.length * MOST_OTHER_LETTERS;

const hasForeignWord = (prose: string): boolean =>
  (prose.toLowerCase().match(WORD) ?? []).some((word) => FOREIGN_WORDS.has(word));

const lacksEnglishWords = (prose: string): boolean =>
  (prose.match(LONG_RUN) ?? []).some((run) => !run.split(' ').some((word) => ENGLISH_WORDS.has(word)));

export function isForeign(text: string): boolean {
  const prose = text.replace(/`[^`]*`/g, '``');
  return hasOtherLetters(text) || hasForeignWord(prose) || lacksEnglishWords(prose);
}
