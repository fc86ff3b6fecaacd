// What the words around a reference say of it, such as that it is gone: "`lib/old.ts` was removed".
import { lineAround, type Span } from '../base/text';

const GONE_IN_ENGLISH = /\b(removed|deleted|dropped|retired|renamed|superseded|no longer|former(ly)?|obsolete)\b/i;

const GONE_IN_OTHER_LANGUAGES = new RegExp(
  [
    'entfernt|gelöscht|umbenannt|verschoben|ersetzt|nicht mehr|ehemal',
    'supprimé|renommé|déplacé|remplacé|eliminad|renombrad|removid|renomead|удал[её]н|переименован',
    '削除|廃止|撤去|改名|删除|刪除|移除|废弃|弃用|重命名|삭제|제거|폐기',
  ].join('|'),
  'i',
);

/** Weaker hints, such as "moved" or "was". They are too common to count for a whole section. Not "adding or removing". */
const NOT_OF_TODAY =
  /\b(moved|(?<!(\bor|\band|,) )removing|replace[ds]|migrated|(merged|split) into|(promoted|extracted) from|became|pre-(split|refactor)|gone|previously|original(ly| path)|used to (be|live|lie|sit)|planned|not yet|(was|were)(?! (added|changed|modified|touched))|(\w+n't|not) exist|non-?existent|does(n't|\W+not)\W+(currently )?(have|include))\b|移動|移行[済し]|已迁移|迁移[到至]|旧|이전|복원/i;

/** What is called so may be gone, but is mostly still there. */
const OUTDATED = /\b(old|legacy|deprecated)\b/i;

/** After a space, a dot is the folder in a command. */
const SENTENCE_END = /(?<! )\.(?=\s)|[!?](?=\s)|[。！？]/;

/** A blank line, or the start of a list item, table row, heading or fence. */
const BLOCK_START = /\n[ \t>]*(?=[\r\n|#]|```|[-*+] |\d+\. )/;

/** In a code block: a line of a tree or of a list of paths, or the line after a command with a remark. */
const LINE_OF_ITS_OWN = /\n[ \t]*(?=[│├└]|$|[\w./-]+(?:\/|\.\w+)(?:\s\s|\r?\n| [-#—←→]))|\n(?<=\S +# .*\r?\n)/;

const BREAK = new RegExp([SENTENCE_END, BLOCK_START, LINE_OF_ITS_OWN].map(({ source }) => source).join('|'));

const ITEM_OR_ROW = /^\s*([|*+-]|\d+\.)|^\s+\S/;
const TABLE_RULE = /^\s*\|?\s*:?-+:?\s*\|/;

const COLUMN_OF_THE_PAST = /\|[ *]*(old\b|previous\b|before[ *]*\|)/i;

const SENTENCE_REACH = 400;
const LIST_REACH = 4000;

const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, ' ');

const saysGone = (words: string): boolean => GONE_IN_ENGLISH.test(words) || GONE_IN_OTHER_LANGUAGES.test(words);

/** The sentence before the span, and after it. */
function partsAround(source: string, { start, end }: Span): [string, string] {
  const before = source.slice(Math.max(0, start - SENTENCE_REACH), start).split(BREAK);
  const [after = ''] = source.slice(end, end + SENTENCE_REACH).split(BREAK, 1);
  return [before.at(-1) ?? '', after];
}

export const sentenceAround = (source: string, span: Span): string => partsAround(source, span).join('');

/** What stands before it in its paragraph, list item or table row. */
export const paragraphUpTo = (source: string, { start }: Span): string =>
  source
    .slice(Math.max(0, start - SENTENCE_REACH), start)
    .split(BLOCK_START)
    .at(-1) ?? '';

/** For a list item, the heading or the words with a colon that lead into the list. For a table row, the table's head. */
function leadInto(source: string, { start }: Span): string {
  const own = source.slice(lineAround(source, start).start, start);
  if (!ITEM_OR_ROW.test(own)) return '';
  const above = source
    .slice(Math.max(0, start - LIST_REACH), start)
    .split('\n')
    .slice(0, -1);
  const index = above.findLastIndex(
    (line) => TABLE_RULE.test(line) || (line.trim() && !ITEM_OR_ROW.test(line.replace(/^\*\*/, ''))),
  );
  const line = above[index] ?? '';
  if (TABLE_RULE.test(line)) return above[index - 1] ?? '';
  return /^#|[:：]\W*$/.test(line) ? line : '';
}

export function saysItIsGone(source: string, span: Span): boolean {
  const sentence = withoutCode(sentenceAround(source, span));
  const lead = withoutCode(leadInto(source, span));
  return saysGone(sentence) || NOT_OF_TODAY.test(sentence) || saysGone(lead) || COLUMN_OF_THE_PAST.test(lead);
}

export const tellsOfRemoval = (source: string, span: Span): boolean =>
  saysItIsGone(source, span) || OUTDATED.test(withoutCode(sentenceAround(source, span)));

/** Whether its line, or the next one up or down, has `path` as a code span or an argument: as in a list of places to try. */
export function standsBeside(source: string, { start, end }: Span, path: string): boolean {
  const above = source
    .slice(Math.max(0, start - SENTENCE_REACH), start)
    .split('\n')
    .slice(-2);
  const below = source.slice(end, end + SENTENCE_REACH).split('\n', 2);
  return [...above, ...below].some(
    (line) => line.includes(`\`${path}\``) || (line.includes('||') && line.includes(` ${path} `)),
  );
}

const BAN =
  /\b(do\W*not|don.t|never|must not|should not|avoid|no need to)\W+(\w+\W+){0,3}?(edit|modify|touch|change|commit|create|recreate|reintroduce|add|read|use)|\b(off.limits|read.only|forbidden|protected (files|paths))\b|禁止|不要|금지/i;

/** As in "Never edit `dist/`", or in a list under such words. */
export const forbids = (source: string, span: Span): boolean =>
  BAN.test(withoutCode(sentenceAround(source, span))) || BAN.test(withoutCode(leadInto(source, span)));

const BAN_ON_MAKING = /\b(not|don.t|never|avoid)\W+(\w+\W+){0,3}?(commit|(re-?)?(creat|introduc|add))/i;

/** Words that may explain why it is absent. A ban on what is gone does no harm, but one on what was renamed guards nothing. */
export const mayExplainAbsence = (source: string, span: Span, isRenamed: boolean): boolean =>
  tellsOfRemoval(source, span) || (!isRenamed && forbids(source, span));

const OPENS_WITH_ORDER_TO_READ = /^\W*(read|see|load|follow) [`*]*$/i;

/** Only the plainest of those: "was removed", "Do not recreate `lib/`", or a list of things not to edit. */
export function explainsAbsence(source: string, span: Span, isRenamed: boolean): boolean {
  // In "See `a.md` for what was removed", the page itself has to be there.
  if (saysItIsGone(source, span)) return !OPENS_WITH_ORDER_TO_READ.test(partsAround(source, span)[0]);
  const [sentence, lead] = [withoutCode(sentenceAround(source, span)), withoutCode(leadInto(source, span))];
  return !isRenamed && ((BAN.test(sentence) && BAN_ON_MAKING.test(sentence)) || BAN.test(lead));
}

const HEDGE =
  /\b(if|when (present|available)|optional(ly)?|or (the )?(equivalent|similar)|depending|whichever|not|never|no|instead of|will|once)\b|n't\b|例|场合|場合|如果/i;

/** Whether any word around it casts doubt on its being there. */
export const isHedged = (source: string, span: Span): boolean =>
  HEDGE.test(withoutCode(sentenceAround(source, span))) || allowsAbsence(source, span);

const CONDITION =
  /\b((if|unless|when)\b.*\b(exists?|present|available|there|ha(s|ve)|missing|absent|found|needed|implemented|configured)|optional(ly)?|or (the )?(equivalent|similar)|whichever|any relevant)\b|场合|場合|如果/i;

/** As in "Read `a.md` if there is one". */
const isConditional = (source: string, span: Span): boolean =>
  CONDITION.test(withoutCode(sentenceAround(source, span)));

/** An item that is crossed out, or a row of a table of generated files. */
function isShownAsOther(source: string, span: Span): boolean {
  const item = source.slice(lineAround(source, span.start).start, span.start);
  return /^[\s*-]*❌/.test(item) || /\| *generated\b/i.test(leadInto(source, span));
}

/** An example, a rule for names, a condition or a word such as "legacy". A condition on what was renamed never holds, so it excuses nothing. */
export const softensAbsence = (source: string, span: Span, isRenamed: boolean): boolean =>
  givesExample(source, span) ||
  isShownAsOther(source, span) ||
  NAMING_RULE.test(wordsWithCases(sentenceAround(source, span))) ||
  mayExplainAbsence(source, span, isRenamed) ||
  (!isRenamed && isConditional(source, span));

const NOT_A_FACT =
  /\b(an? (specific|single)|single (test|file|spec)|instead of|rather than|will|never (landed|existed)|not (yet|shipped|committed|tracked))\b|(?<![实實用单單比])例(?!外)/i;

const NAMING_RULE = /\b(camel|pascal|kebab|snake)[-_ ]?case\b|\bnaming\b|\bbranch (prefix|name)|命名|케이스/i;

/** A style of names is often shown in code, as in `snake_case.py`. */
const wordsWithCases = (sentence: string): string => withoutCode(sentence.replace(/`(\w+[-_]?case)\.\w+`/gi, '$1'));

/** Narrower than `isHedged`, which any "not" or "if" satisfies. */
export function allowsAbsence(source: string, span: Span): boolean {
  const sentence = withoutCode(sentenceAround(source, span));
  return (
    CONDITION.test(sentence) ||
    NOT_A_FACT.test(sentence) ||
    NAMING_RULE.test(sentence) ||
    givesExample(source, span) ||
    /example|creat(?!es)|output|new /i.test(leadInto(source, span))
  );
}

const wordsBefore = (source: string, span: Span): string => withoutCode(partsAround(source, span)[0]);

const READ =
  /\b(read|see|consult|refer to|follow|load|(documented|described|details|defined) in)\b|参考|参见|參考|详见|阅读|参照|참고|참조/i;
const CREATE =
  /\b(creat(es?|ing)|writ(es?|ing)|generates?|saves?|outputs?|produces?|emits?|(written|saved) (to|in|as))\b(\W+\w+){0,5}\W*$/i;

const EXAMPLE = /\b(e\.g|for (example|instance)|examples?|such as|like)\b|例如|例：/i;
const DENIAL =
  /\b(no[*_]*( [\w-]{4,})?|not|without|(not|don.t) (have|keep|maintain)( an?| any)?)( separate| dedicated)?([\s*_`/]|\bn?or\b)*$/i;
const OF_A_REVISION = /\b(commit|tag|revision|branch) (that|which|where)\b|\bgit history\b/i;

/** As in "a test such as `a.test.ts`". The full stop of "e.g." ends no sentence. */
export function givesExample(source: string, span: Span): boolean {
  const line = source.slice(Math.max(0, span.start - SENTENCE_REACH), span.start).replace(/^[^]*\n/, '');
  return EXAMPLE.test(withoutCode(line).replace(/^.*(?<!e\.g)[.!?] /, ''));
}

export const isExampleHeading = (heading: string): boolean =>
  /^#+\W+(examples?|samples?|(recommended|suggested|planned|proposed|typical) (\w+ )?(structure|layout))\b/i.test(
    heading,
  );

const ILLUSTRATION =
  /^[^\w\n]*(good|bad|before|after|wrong|correct|(\w+ )?output|(example|sample)[\w ]* (commit|message|report))\b([^\w\n]*(:|\(|$)| [-–—] )|^\W?[✅❌]|\b(e\.g\.|for (example|instance)|like this):?$/im;

/** As in `// components/Tile.tsx`, at the start of a block. */
export const isTitleOfSample = (source: string, { start }: Span, block?: number): boolean =>
  block !== undefined && start - block < SENTENCE_REACH && /^\s*(\/\/|<!--|#|--) $/.test(source.slice(block, start));

/** Whether a label such as "GOOD:" or "Output:" stands just above the block, or in it above the span. */
export function isIllustration(source: string, { start }: Span, block?: number): boolean {
  if (block === undefined) return false;
  const [label = ''] = /.*\s*\n.*\n$/.exec(source.slice(Math.max(0, block - 200), block).replaceAll('\r', '')) ?? [];
  return ILLUSTRATION.test(label + source.slice(Math.max(block, start - LIST_REACH), start));
}

const DATE = /\b20\d\d-\d\d-\d\d\b/;
const ENTRY_OF_A_LOG = /^\W+(20\d\d-\d\d|(Created|Added|Implemented) `$)/;
const OF_A_LOG =
  /^#+\W+((change ?log|history|release notes)\W*$|(recent|latest) (changes|updates|work|fixes)|files (modified|changed|touched)|(version|change|revision|session|update) (history|log)|v?\d+\.\d+\.\d+\]? +[-–(])/i;

/** A title is left out, since a page may well be about change logs. */
export const isHeadingOfLog = (heading: string): boolean =>
  heading.startsWith('##') && (DATE.test(heading) || OF_A_LOG.test(heading));

/** A sentence or an entry with a date, or a report of work done, mostly tells what was, not what is. */
export const isDated = (source: string, span: Span): boolean =>
  DATE.test(withoutCode(sentenceAround(source, span))) || ENTRY_OF_A_LOG.test(paragraphUpTo(source, span));

const TEST_FOR_FILE = /(\[|\btest) (! )?-[defrsx] ["']?$|\bTest-Path ["']?$/;

/** As in "there is no `lib/`", "the tag that still has `lib/`", or `[ -f a.md ]`. */
export function knowsItIsAbsent(source: string, span: Span): boolean {
  const words = wordsBefore(source, span);
  return DENIAL.test(words) || OF_A_REVISION.test(words) || TEST_FOR_FILE.test(words);
}

/** Japanese and Korean put the verb last. */
const READ_AFTERWARDS = /^`\s*(を(参照|読)|[을를]?\s*참[고조])/;

export const tellsToRead = (source: string, span: Span): boolean =>
  READ.test(wordsBefore(source, span)) || READ_AFTERWARDS.test(partsAround(source, span)[1]);

const MAKE =
  /\b((?<!git )add|put|place|extract|scaffold|new|goes|belongs?)\b(\W+\w+){0,5}(?<!\bto)\W*$|添加|创建|新建|作成|追加|생성|추가/i;
const PLAN = /\b(future|todo|planned|proposed|roadmap|next steps|to be|\w*ignored|untracked)\b|计划|予定|예정/i;

/** As in "Add tests in `a.test.ts`", or in a list of plans. */
export const isStillToBeMade = (source: string, span: Span): boolean =>
  MAKE.test(wordsBefore(source, span)) || PLAN.test(withoutCode(leadInto(source, span) + sentenceAround(source, span)));

const AWAITED = /\b((once|when) (it|they) exists?|to be (written|created|added)|coming soon)\b/i;

/** Plainer than `isStillToBeMade`, so that it also excuses a link. */
export const isAwaited = (source: string, span: Span): boolean =>
  AWAITED.test(leadInto(source, span) + sentenceAround(source, span));

const ORIGIN = /\b(extracted|derived|adapted|ported|copied|migrated) from\b/i;

/** As in "Extracted from [the mock-up](a.html)", which sends nobody there. */
export const namesItsOrigin = (source: string, span: Span): boolean => ORIGIN.test(wordsBefore(source, span));

const OF_A_RUN =
  /\b(generat\w+|outputs?|artifacts?|results|reports?|caches?|logs|te?mp|runtime|stored|saved?|written|published|append\w*)\b|生成|保存|出力|저장/i;

export const comesFromRun = (source: string, span: Span): boolean => OF_A_RUN.test(sentenceAround(source, span));

/** Not in "Before creating a task, consult `a.md`". */
export function tellsToCreate(source: string, span: Span): boolean {
  const words = CREATE.exec(wordsBefore(source, span))?.[0];
  return !!words && !READ.test(words);
}
