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

/** Words that order, forbid or name a rule, in the languages that instructions are most often written in. */
export const FOREIGN_ORDER = new RegExp(
  '禁止|不要|必[须須ず读]|不得|不可|不能|不允许|勿|[务務]必|严禁|只能|[应應][该該当當]|[请請](?!求)|注意|重要|[统統]一|[规規][则則范範约約]|[约約][定束]|原[则則]|' +
    'ない|ルール|べき|ください|こと|のみ|금지|반드시|필수|절대|항상|주의|규칙|원칙|컨벤션|[지야] [마말않한함]|' +
    '(?<![\\p{L}/._-])(?:нельзя|не|должн\\p{L}*|всегда|никогда|обязательно|только|правила|важно|' +
    'jamais|toujours|doi(?:t|vent)|pas|règles|nunca|s[i]?empre|de[bv]e[nm]?|n[aã]o|reg[lr]as|mai|regole|o[bp]+[lr]igat\\p{L}+|' +
    'nicht|nie(?:mals)?|immer|muss|müssen|keine?|nur|regeln|niet|nooit|altijd|moet|inte|ikke|aldrig?|all?tid|' +
    'nigdy|zawsze|jangan|harus|selalu|không|phải|luôn|asla)(?![\\p{L}/_-])',
  'iu',
);

const ENGLISH_WORDS = new Set(
  (
    'the a an and or of to in on at by for from with without as into via per is are be has have it its this that ' +
    'which when if then than so not no all each only but'
  ).split(' '),
);

/** English hardly goes on for this many words in lower case without a small word or a mark. */
const LONG_RUN = /(?<!\S)(?:[a-z]+ ){7,}[a-z]+/g;
/** Nor for this many with marks and names between them. */
const WORDS_OF_A_LONG_LINE = 15;
/** It stands alone, unlike a part of a path or of a name. */
const WORD = /(?<![^\s(*])[a-z]+(?=[,.:;!?)*]*(?!\S))/g;
const MOST_OTHER_LETTERS = 0.02;

const hasOtherLetters = (text: string): boolean =>
  (text.match(/(?![a-z])\p{L}/giu)?.length ?? 0) > text.length * MOST_OTHER_LETTERS;

const hasForeignWord = (prose: string): boolean =>
  (prose.toLowerCase().match(WORD) ?? []).some((word) => FOREIGN_WORDS.has(word));

function lacksEnglishWords(prose: string): boolean {
  const runs = (prose.match(LONG_RUN) ?? []).map((run) => run.split(' '));
  const lines = prose.split('\n').map((line): string[] => line.match(WORD) ?? []);
  const longLines = lines.filter(({ length }) => length >= WORDS_OF_A_LONG_LINE);
  return [...runs, ...longLines].some((words) => !words.some((word) => ENGLISH_WORDS.has(word)));
}

export function isForeign(text: string): boolean {
  const prose = text.replace(/`[^`]*`/g, '``');
  return hasOtherLetters(text) || hasForeignWord(prose) || lacksEnglishWords(prose);
}
