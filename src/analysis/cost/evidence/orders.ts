// Tells orders, which have to stay in sight, from description. It errs towards orders.
import { sum } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';
import { FOREIGN_ORDER, isForeign } from './language';
import { findListing, listedIn, namesPage } from './listings';

export const anyWord = (words: string): RegExp => new RegExp(`\\b(?:${words})\\b`, 'i');

const BAN = anyWord("never|do not|don['’]t|must not|should not|shouldn['’]t|avoid|forbidden|prohibited|not allowed");
const DEMAND = anyWord(
  'must|always(?!-)|should|shall|strictly|mandatory|make sure|be sure|remember|prefer|approval|ask|' +
    '(?:can|may) only|only (?:do|run|use|edit|change)|deliberately|careful|take care|beware',
);
/** "Critical:" insists, and "the critical path" does not. */
const CALL_OUT = /\b(?:IMPORTANT|CRITICAL|WARNING|MUST)\b|\b(?:Important|Critical|Warning)\b[^.:]{0,30}:/;
const SHOUTED = /\b(?:NEVER|ALWAYS|NOT|ONLY)\b/;
/** "All calls go through the client" describes the code, and binds new code as well. */
export const CONVENTION = anyWord(
  'single source of truth|only (?:via|through)|the only (?:place|way|one)|convention|we (?:use|keep|follow)|' +
    '(?:server|client)(?:-side)?[ -]only|no \\S+ (?:dependenc(?:y|ies)|imports)|in sync|lockstep|' +
    '(?:all|every|each|new) (?:[\\w-]+ ){1,3}(?:go(?:es)?|lives?|uses?|follows?|extends?|belongs?|pass(?:es)?|flows?|needs?)',
);
/** A remark in a tree or in code gives an order only if it begins with one, or says to leave something alone. */
const ORDER_IN_CODE =
  /(?:^|[#/(←*]|[-—;,] )\s*(?:do not|don['’]t|must|always|avoid|prefer)(?![\w-])|(?:^|[#/(←*])\s*never\b/im;
/** As in "NO UI imports", "(keep them thin)" or "the loader pattern". */
const LIMIT_IN_ENTRY = /\b(?:NO|ONLY|NEVER|ALWAYS) |[(—;,] ?(?:keep|use|put|needs?) | Keep | pattern\b/;
const HANDS_OFF =
  /(?:never|(?<!does )not|don['’]t) (?:[\w-]+ )?(?:edit|modify|touch|commit|use|add|set|expose|log|call)\b|\bread-only(?! \w)|deprecated|auto-?generated|\((?:generated|ignore)/i;
/** It matters on an edit of a file that is already found, when nothing leads to a map of the files. */
const WHICH_TO_EDIT = anyWord('generated|compiled from|source of truth');
/** Nobody who is asked to push looks up how to deploy. */
const PUSH_DEPLOYS =
  /\bauto(?:matic(?:ally)?)?[- ]?deploy|\bdeploy\w* (?:automatically|(?:on|with) (?:every |each |a )?(?:push|merge))|\bpush\w* to \W?(?:main|master)\b.{0,40}\bdeploy/i;
const POINTS_AT =
  /:\W{0,4}$|\b(?:below|above|following|these|them|here|this (?:table|list|tree|structure|layout|order))\b/i;
/** "❌ TODO" is a status. */
const WARNING_SIGN = /[⚠🚫🚨⛔]|❌(?! TODO)/u;
export const IMPERATIVE = new RegExp(
  '(?:^|[.:;!—–] |\\*\\* | - )\\W*(?:be|use|keep|put|place|follow|ensure|treat|prefer|only|read|check|consult|ask|edit|' +
    'add|update|run|write|create|import|do|no|stay|leave|start|call|extend|wrap|go through) ',
  'i',
);
/** "When reviewing an issue, trace it" is an order, whatever its verb. */
const OCCASION = /(?:^|[.:;!—–] |\*\* )\W*(?:when|whenever|before|after|while|if) (?:\w+ing|you)\b/i;
/** Behind a pointer of ours it would take two steps to find. */
const POINTER = /\b(?:CLAUDE|AGENTS)\.md\b/;
const READING_ORDER = /\b(?:read|consult|check|follow) \S{1,200}\.mdx?\b/i;
const EVERY_TASK = anyWord(
  '(?:every|each|any|all) (?:\\w+ )?(?:change|commit|task|session|pr|pull request|edit|code)s?|' +
    '(?:every|any) (?:new )?feature|' +
    'before (?:you )?(?:commit|push|start|finish|mak|writ|open)\\w*|after (?:mak|chang|edit)\\w*|' +
    'everywhere|as you (?:make|go|work)',
);

const CALLERS =
  /(?:^|[.:;—–,] |\*\* )\W*(?:(?:all|any|each|every|new|the) )?(?:callers|consumers|call sites|code that)\b/i;

const UPKEEP =
  /\b(?:update|keep) (?:this|the(?= \w+ (?:above|below))) (document|file|section|table|list|tree|map|inventory)\b/i;
const ON_A_CHANGE_OF_ENTRIES = anyWord('add(?:ed|ing|s)?|renam\\w+|delet\\w+|remov\\w+|up[ -]to[ -]date|current');

const INSISTS = anyWord(
  'rules?|authentication|authorization|secrets?|critical|important|mandatory|required|must|never|always|' +
    'forbidden|security|safety|directives?|' +
    'constraints?|invariants?|boundar(?:y|ies)|guardrails?|warnings?|non-negotiables?|read first',
);
const NAMES_HABITS = anyWord(
  'conventions?|guidelines?|guidance|style|standards?|principles?|philosophy|polic(?:y|ies)|practices?|patterns?|' +
    'checklists?|gotchas?|pitfalls?|mistakes|requirements?|instructions?|preferences?|naming|placement|where (?:to|\\w+ (?:\\w+ )?(?:go|goes|belongs?))|commands?|scripts|' +
    'workflows?|quick reference|decisions?|notes|testing|agents?|subagents?|skills?|' +
    // Any new code has to fit in with these.
    'error handling|styling|them(?:es?|ing)|design (?:system|tokens)|state management|logging|i18n|colou?rs?|typography|' +
    'shared|reus\\w+|r[eé]utili\\w+|helpers|utilities|primitives|stack|technologies',
);

/** Our words are English, so a text in another language may be a ban for all we know. */
export const isBan = ({ kind, text }: Passage): boolean =>
  [...(kind === 'code' ? [ORDER_IN_CODE, HANDS_OFF] : [BAN]), WARNING_SIGN].some((it) => it.test(text)) ||
  isForeign(text);

export const isFirmOrder = (passage: Passage): boolean =>
  isBan(passage) ||
  [CALL_OUT, SHOUTED].some((it) => it.test(passage.text)) ||
  (passage.kind !== 'code' && DEMAND.test(passage.text));

export const saysThatPushDeploys = ({ text }: Passage): boolean => PUSH_DEPLOYS.test(text);

/** Whether it would be missed on a page that is read only on occasion. */
export function hasToStay(passage: Passage): boolean {
  const { kind, text } = passage;
  const listed = listedIn(passage);
  if (READING_ORDER.test(text) || saysThatPushDeploys(passage) || (kind === 'paragraph' && POINTER.test(text)))
    return true;
  if (!listed && kind !== 'row') return isFirmOrder(passage) || isForEveryTask(passage) || CONVENTION.test(text);
  if ([HANDS_OFF, CALL_OUT, WARNING_SIGN].some((it) => it.test(text))) return true;
  // "0 never deletes" and "the name must be unique" tell what one such thing is like, to someone who looks it up.
  if (listed === 'endpoints' || listed === 'variables' || listed === 'schemas') return false;
  const signs = kind === 'code' ? [ORDER_IN_CODE] : [BAN, DEMAND, SHOUTED, EVERY_TASK];
  return [...signs, LIMIT_IN_ENTRY, CONVENTION, WHICH_TO_EDIT, FOREIGN_ORDER].some((it) => it.test(text));
}

/** As "Use these components:", which makes the table beside it a part of the order. */
export const bindsItsNeighbour = (passage: Passage): boolean =>
  isForeign(passage.text)
    ? FOREIGN_ORDER.test(passage.text)
    : POINTS_AT.test(passage.text) && (isOrder(passage) || hasToStay(passage));

/** A listing on a page would go stale under "When you add a test, update this document". */
export function isKeptUpToDate(passages: readonly Passage[], wholeFile: readonly Passage[]): boolean {
  const keepsIt = (order: Passage): boolean => {
    const what = UPKEEP.exec(order.text)?.[1];
    if (!what || !ON_A_CHANGE_OF_ENTRIES.test(order.text) || namesPage(order)) return false;
    return /document|file/i.test(what) || order.headings.every((it, depth) => passages[0]?.headings[depth] === it);
  };
  return !!findListing(passages) && wholeFile.some(keepsIt);
}

/** Instructions that only this text leads to would be two pointers away. */
export function isOnlyWayToInstructions(passages: readonly Passage[], wholeFile: readonly Passage[]): boolean {
  const named = passages.flatMap(({ text }) => text.split(/[^\w./-]+|\.(?!\S)/)).filter((it) => POINTER.test(it));
  return named.some((path) => !wholeFile.some((it) => it.text.includes(path) && !passages.includes(it)));
}

/** As "never edit an old migration", which holds outside any task as well. */
export const saysHandsOff = ({ text }: Passage): boolean => HANDS_OFF.test(text);

export const isOrder = (passage: Passage): boolean =>
  isFirmOrder(passage) || (passage.kind !== 'code' && [IMPERATIVE, OCCASION].some((it) => it.test(passage.text)));

/** As "Callers pass the tenant". It is needed where such code is written, which may be anywhere. */
export const addressesCallers = ({ text }: Passage): boolean => CALLERS.test(text);

export const isForEveryTask = ({ text }: Pick<Passage, 'text'>): boolean => EVERY_TASK.test(text);

/** Such as "Security rules". */
export const insists = (title: string): boolean => [INSISTS, WARNING_SIGN, FOREIGN_ORDER].some((it) => it.test(title));

/** Such as "Code Style", "Commands" or "Routes - use the wrapper". */
export const isStandingTitle = (title: string): boolean =>
  insists(title) || NAMES_HABITS.test(title) || IMPERATIVE.test(title);

/** The part of the text, from 0 to 1, that is in passages of one sort. */
export function shareOf(passages: readonly Passage[], isOfSort: (passage: Passage) => boolean): number {
  const length = ({ text }: Passage): number => text.length;
  return sum(passages.filter(isOfSort), length) / (sum(passages, length) || 1);
}
