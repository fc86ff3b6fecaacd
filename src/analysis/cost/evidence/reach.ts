// Tells how far the orders of a long text reach. Such a text is full of "never" and "only" that merely describe.
import type { Passage } from '../../../formats/passages';
import { isForeign } from './language';
import {
  addressesCallers,
  anyWord,
  CONVENTION,
  IMPERATIVE,
  isBan,
  isForEveryTask,
  saysHandsOff,
  shareOf,
} from './orders';

const MOST_ORDERS = 0.3;
/** A list of names can look like another language. */
const MOST_FOREIGN = 0.1;

const CLAUSE_START = '(?:^|[.:;!—–] |-- | - |\\*\\*)\\W*';
const OPENS_WITH_AN_ORDER = new RegExp(`${CLAUSE_START}(?:never|always|don['’]t|avoid|prefer) `, 'i');
const DEMAND = anyWord('must|should|make sure|be sure');
const NEED = anyWord('requires?|needs?|ha(?:s|ve) to|^a new');
/** It is needed wherever such code is about to be written, and nothing there leads to the text. */
const HOW_TO_WRITE = new RegExp(
  `(?:${CLAUSE_START}(?:never|always|do not|don['’]t)|must(?: not| never| always)?)\\** ` +
    '(?:use|call|put|introduce|write|import|hard-?code|re-?implement|go through|log|commit|run|edit)\\b',
  'i',
);
const GENERAL_RULE = anyWord(
  '(?:rule|discipline|policy|convention)(?=\\W*:)|general rule|lessons?|in general|single source of truth|(?:add|list|record|update) [^.]{0,30}here|' +
    '(?:update|keep|add to) this (?:section|list|table)|(?<!-)sensitive|PII',
);
const ANYWHERE = anyWord(
  '(?:any|every|all) (?:new|other|\\S+ work)|^a new|new (?:code|work)|anywhere|elsewhere|no(?:thing|where) else|' +
    '(?:repo|project|app|codebase)-wide|(?:across|throughout) the (?:repo|project|app|codebase)',
);

/** A block of code counts as one. */
export const sentencesOf = (passages: readonly Passage[]): Passage[] =>
  passages.flatMap((it) =>
    it.kind === 'code' ? it : it.text.split(/(?<=[.!?]\*{0,2}) (?=[A-Z*`])/).map((text) => ({ ...it, text })),
  );

/** As "Never retry it", unlike "It never retries". */
const addressesTheReader = ({ text }: Passage): boolean =>
  [OPENS_WITH_AN_ORDER, IMPERATIVE, DEMAND].some((it) => it.test(text));

const bindsAllCode = (sentence: Passage): boolean =>
  HOW_TO_WRITE.test(sentence.text) || GENERAL_RULE.test(sentence.text) || addressesCallers(sentence);

const binds = (sentence: Passage): boolean => addressesTheReader(sentence) || NEED.test(sentence.text);

const isWordedWidely = (sentence: Passage): boolean =>
  CONVENTION.test(sentence.text) ||
  (isBan(sentence) && saysHandsOff(sentence)) ||
  (binds(sentence) && (isForEveryTask(sentence) || ANYWHERE.test(sentence.text)));

/** "Every new parcel needs a label" stays within a text on parcels. "Never use floats" stays within none. */
export function staysWithin(sentences: readonly Passage[], speaksOfIt: (text: string) => boolean): boolean {
  const reachesFar = (it: Passage): boolean => bindsAllCode(it) || (isWordedWidely(it) && !speaksOfIt(it.text));
  return (
    shareOf(sentences, addressesTheReader) <= MOST_ORDERS &&
    shareOf(sentences, ({ text }) => isForeign(text)) <= MOST_FOREIGN &&
    !sentences.some(reachesFar)
  );
}
