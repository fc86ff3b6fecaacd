// Evidence that a long text is on one feature or is a record of work, so that its orders matter nowhere else.
import { groupBy } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';
import { hasCommand } from './commands';
import { namesPage } from './listings';
import { anyWord, bindsItsNeighbour, isStandingTitle, shareOf } from './orders';
import type { Occasional } from './procedure';
import { sentencesOf, staysWithin } from './reach';
import { occasionOfRecord } from './reference';
import type { Subject } from './subject';
import { subjectOf } from './titles';

/** A shorter text is a few facts, chosen because they matter. */
export const LEAST_TOKENS_OF_A_LONG_TEXT = 500;
/** A text that names code more seldom is about a way of working. */
const MOST_TOKENS_PER_NAME = 100;
const LEAST_OWN_NAMES = 2;
const NAMES_IN_A_POINTER = 3;
const LONGEST_NAME = 50;
const MOST_COMMANDS = 0.25;
const MOST_PAGES = 0.3;
const NO_WIDER_ORDER = 'and no order in it is worded for other work';

const WHOLE_PROJECT = anyWord(
  'project|repo(?:sitory)?|overview|architecture|structure|organi[sz]ation|design|what|where|how|why|current|status|' +
    '(?:key|core|main|common|general) \\w+|concepts|dependenc\\w+|modules|packages|librar\\w+|knowledge|references?',
);
const WAY_OF_WORKING = anyWord(
  'build\\w*|tests?|suites?|tool(?:s|ing)|dev|development|environment|set-?up|git|branch\\w*|commits?|tasks?|docs?|documentation|' +
    'generat\\w+|codegen|lint\\w*|version(?:s|ing)|releas\\w+|deploy\\w*|adding|writing|working|running|using',
);
/** All features rest on these, so to describe one is to state a convention. */
const LAYER = anyWord(
  'layers?|front-?end|back-?end|ui|css|layout|components|forms|routing|routes|state|stores?|hooks|api|clients?|http|' +
    'data|database|db|models?|^types|services|storage|persistence|migrations?|cach\\w+|events?|injection|di|' +
    'concurrency|threading|async|performance|logger|errors?|utils|config\\w*|flags|languages|locali[sz]ation|translations?|' +
    'accessibility|ownership|(?:im)?mutab\\w+|lifecycle|load-bearing',
);
const PROTECTION = anyWord(
  'auth|sign[- ]in|login|identity|roles|permissions|access|tenan\\w+|gates?|guards?|middleware|validation|privacy|rate limit\\w*',
);
const NO_FEATURE = [WHOLE_PROJECT, WAY_OF_WORKING, LAYER, PROTECTION];
/** Such a heading states a rule. */
const STATEMENT = anyWord('is|are|has|have|not|no|only|should|needs?|goes|go|lives?');

const IN_BACKTICKS = /`([\w@#.][\w./@#:-]*)(?:\([^`]*\)|<[^`]*>)?`/g;
/** As `ParcelTracker`, `load_user` or `src/api`, unlike `true`. */
const CODE_SHAPE = /[a-z][A-Z]|\w[_/.]\w|\w\/$/;
/** Pages, addresses and tests are not what Claude comes across in the code. */
const NO_CODE = /tests?(?:\.\w+)?$|\.(?:mdx?|com|org|io)\b|:\/\//i;

const isNameInCode = (name: string): boolean =>
  name.length <= LONGEST_NAME && CODE_SHAPE.test(name) && !NO_CODE.test(name);

const namesIn = (text: string): string[] => [...text.matchAll(IN_BACKTICKS)].map(([, name = '']) => name);

/** "Parcel tracking" and `ParcelTracker` give the same. */
const stemsOf = (text: string): string[] =>
  (text.match(/[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g) ?? [])
    .map((word) => word.toLowerCase())
    .filter((word) => !/^(?:the|and|for|of|in|on|to|as|with|src|md)$/.test(word))
    .map((word) => word.replace(/(?<=...)(?:ing|ers?|es|s|e)$/, ''));

function sharesAWordWith(title: string): (text: string) => boolean {
  const stems = new Set(stemsOf(title));
  return (text) => stemsOf(text).some((it) => stems.has(it));
}

const mostNamedFirst = (names: readonly string[]): string[] =>
  [...groupBy(names, (it) => it)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name);

const anyOf = (names: readonly string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names.map((name) => `\`${name}\``));

/** "Notes" says nothing of what is below it. */
const setsHabits = (title: string): boolean => isStandingTitle(title.replace(/\bnotes\b/i, ''));

function isApartFromHabits({ title, above, below, beside = [] }: Subject): boolean {
  if ([title, ...below].some(isStandingTitle) || above.some((it) => setsHabits(it) || PROTECTION.test(it)))
    return false;
  return !beside.some((it) => it.kind === 'paragraph' && bindsItsNeighbour(it));
}

/** In its title, or in the brackets that follow the name that an item begins with. */
function namesGiven({ title, passages: [first] }: Subject): string[] {
  const brackets = first?.text.startsWith(`**${title}** (`) ? first.text.split(/\)(?![^`]?`)/)[0] : '';
  return namesIn(`${title} ${brackets}`).filter(isNameInCode);
}

/** The names let Claude tell that it needs the page when it comes to the part from other work. */
function occasionFor(feature: string, names: readonly string[]): string {
  const others = names.filter((it) => !namesIn(feature).includes(it)).slice(0, NAMES_IN_A_POINTER);
  return `you work on ${feature}${others.length ? `, or use or change ${anyOf(others)}` : ''}`;
}

const isNoFeature = (title: string): boolean => NO_FEATURE.some((it) => it.test(subjectOf(title)));

function findFeature(subject: Subject, sentences: readonly Passage[], tokens: number): Occasional | undefined {
  const feature = subjectOf(subject.title);
  if (STATEMENT.test(feature) || [subject.title, ...subject.below].some(isNoFeature)) return undefined;
  const names = sentences.flatMap(({ text }) => namesIn(text));
  if (names.length < tokens / MOST_TOKENS_PER_NAME) return undefined;
  if (shareOf(sentences, hasCommand) > MOST_COMMANDS || shareOf(sentences, namesPage) > MOST_PAGES) return undefined;
  const given = namesGiven(subject);
  const speaksOfIt = sharesAWordWith([feature, ...given].join(' '));
  const own = mostNamedFirst(names.filter((it) => isNameInCode(it) && speaksOfIt(it)));
  if ((!given.length && own.length < LEAST_OWN_NAMES) || !staysWithin(sentences, speaksOfIt)) return undefined;
  return {
    when: occasionFor(feature, given.length ? given : own),
    partOf: feature,
    evidence: `It explains the part of the code that it is named after, ${NO_WIDER_ORDER}.`,
  };
}

/** A history or a backlog names things all over the project, and is still read only on its own occasion. */
function findRecord({ title }: Subject, sentences: readonly Passage[]): Occasional | undefined {
  const when = occasionOfRecord(title);
  if (!when || !staysWithin(sentences, () => false)) return undefined;
  return { when, evidence: `Its heading announces history or plans, ${NO_WIDER_ORDER}.` };
}

export function findLongText(subject: Subject, tokens: number): Occasional | undefined {
  if (tokens < LEAST_TOKENS_OF_A_LONG_TEXT || !isApartFromHabits(subject)) return undefined;
  const sentences = sentencesOf(subject.passages);
  return findRecord(subject, sentences) ?? findFeature(subject, sentences, tokens);
}
