// Tells orders, which have to stay in sight, from description. It errs towards orders.
import { sum } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';
import { isForeign } from './language';

export const anyWord = (words: string): RegExp => new RegExp(`\\b(?:${words})\\b`, 'i');

const BAN = anyWord("never|do not|don['’]t|must not|should not|shouldn['’]t|avoid|forbidden|prohibited|not allowed");
const DEMAND = anyWord(
  'must|always|should|shall|mandatory|make sure|be sure|remember|prefer|approval|ask|' +
    '(?:can|may) only|only (?:do|run|use|edit|change)|deliberately|careful|take care|beware',
);
/** "Critical:" insists, and "the critical path" does not. */
const EMPHASIS =
  /\b(?:IMPORTANT|CRITICAL|WARNING|MUST|NEVER|ALWAYS|NOT|ONLY)\b|\b(?:Important|Critical|Warning)\b[^.:]{0,30}:/;
/** A remark in a tree or in code gives an order only if it begins with one, or is about changing the file. */
const ORDER_IN_CODE =
  /(?:^|[#/(←*]|[-—;,] )\s*(?:do not|don['’]t|must|always|avoid|prefer)\b|(?:^|[#/(←*])\s*never\b|(?:never|not|n['’]t) (?:edit|modify|touch|commit|use|add)|read-only|deprecated/im;
const WARNING_SIGN = /[⚠❌🚫🚨⛔]/u;
const IMPERATIVE = new RegExp(
  '(?:^|[.:;!—–] |\\*\\* | - )\\W*(?:be|use|keep|put|place|follow|ensure|treat|prefer|only|read|check|consult|ask|edit|' +
    'add|update|run|write|create|import|do|no|stay|leave|start|call|extend|wrap|go through) ',
  'i',
);
const EVERY_TASK = anyWord(
  '(?:every|each|any|all) (?:\\w+ )?(?:change|commit|task|session|pr|pull request|edit|code)s?|' +
    '(?:every|any) (?:new )?feature|' +
    'before (?:you )?(?:commit|push|start|finish|mak|writ|open)\\w*|after (?:mak|chang|edit)\\w*|' +
    'everywhere|as you (?:make|go|work)',
);

const INSISTS = anyWord(
  'rules?|authentication|authorization|secrets?|critical|important|mandatory|required|must|never|always|' +
    'forbidden|security|safety|directives?|' +
    'constraints?|invariants?|boundar(?:y|ies)|guardrails?|warnings?|non-negotiables?|read first',
);
const NAMES_HABITS = anyWord(
  'conventions?|guidelines?|guidance|style|standards?|principles?|philosophy|polic(?:y|ies)|practices?|patterns?|' +
    'gotchas?|pitfalls?|mistakes|requirements?|instructions?|preferences?|naming|placement|commands?|scripts|' +
    'workflows?|quick reference|decisions?|notes|testing|error handling|agents?|subagents?|skills?',
);

/** Our words are English, so a text in another language may be a ban for all we know. */
export const isBan = ({ kind, text }: Passage): boolean =>
  (kind === 'code' ? ORDER_IN_CODE : BAN).test(text) || WARNING_SIGN.test(text) || isForeign(text);

export const isFirmOrder = (passage: Passage): boolean =>
  isBan(passage) || EMPHASIS.test(passage.text) || (passage.kind !== 'code' && DEMAND.test(passage.text));

export const isOrder = (passage: Passage): boolean =>
  isFirmOrder(passage) || (passage.kind !== 'code' && IMPERATIVE.test(passage.text));

export const isForEveryTask = ({ text }: Pick<Passage, 'text'>): boolean => EVERY_TASK.test(text);

/** Such as "Security rules". */
export const insists = (title: string): boolean => INSISTS.test(title) || WARNING_SIGN.test(title);

/** Such as "Code Style", "Commands" or "Routes - use the wrapper". */
export const isStandingTitle = (title: string): boolean =>
  insists(title) || NAMES_HABITS.test(title) || IMPERATIVE.test(title);

/** The part of the text, from 0 to 1, that is in passages of one sort. */
export function shareOf(passages: readonly Passage[], isOfSort: (passage: Passage) => boolean): number {
  const length = ({ text }: Passage): number => text.length;
  return sum(passages.filter(isOfSort), length) / (sum(passages, length) || 1);
}
