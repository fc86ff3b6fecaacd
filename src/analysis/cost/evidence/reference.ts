// Evidence that a text describes or lists, and gives no orders.
import { sum } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';
import type { Subject } from '../weighed-sections';
import { hasCommand } from './commands';
import { findListing, type Listed, listedIn } from './listings';
import { anyWord, bindsItsNeighbour, hasToStay, insists, isOrder, isStandingTitle, shareOf } from './orders';
import { type Occasional, occasionalTask } from './procedure';
import { joinsTopics, plainTitle } from './titles';

interface Topic {
  readonly words: RegExp;
  readonly what: string;
  readonly when: string;
  /** In characters, of a text that is no listing. */
  readonly leastLength?: number;
}

const TOPICS: readonly Topic[] = [
  {
    words: anyWord(
      '(?:project|repo|repository|directory|folder|file|code|codebase|monorepo|workspace|package|module|source) ' +
        '(?:\\w+ )?(?:structure|layout|map|tree)|(?:key|core|main) (?:files|directories|modules|packages)|^structure|^layout',
    ),
    what: 'a map of the code',
    when: 'you look for where something is, or where a new file goes',
  },
  {
    words: anyWord(
      'architecture|(?:data|message|request|execution|user) flows?|(?:key|core|main) components|how it works|(?:key|core|main) features',
    ),
    what: 'a tour of the design',
    when: 'you need to know how the parts work together',
    // A short one is a summary of what everyone has to know.
    leastLength: 1500,
  },
  {
    words: anyWord(
      'endpoints|api routes|api reference|(?:database|db) (?:schema|structure)|(?:database|db|core|key) tables|data models?',
    ),
    what: 'reference',
    when: 'you use or change what it lists',
  },
  {
    words: anyWord('environment variables|env vars|(?:configuration|config) (?:options|reference)|glossary'),
    what: 'reference',
    when: 'you need to look up one of these',
  },
  {
    words: anyWord('^ci(?:/cd)?(?: pipelines?)?$|^github actions'),
    what: 'a tour of CI',
    when: 'you work on CI, or it fails',
  },
  {
    words: anyWord(
      'change ?log|^(?:version |project |release |development )?history|release notes|recent (?:\\w+ )?(?:changes|updates|fixes|work)|achievements|roadmap|backlog|' +
        '(?:future|planned|completed|implemented) (?:work|features|enhancements|improvements|phases|tasks)|implementation status',
    ),
    what: 'history or plans',
    when: 'you need to know what was done or planned, and why',
  },
];

const TROUBLE = anyWord('troubleshooting');
const PROGRESS = anyWord(
  'completed?|done|status|progress|implemented|finished|shipped|milestones?|phases?|fix(?:es|ed)',
);
/** In characters. A listing's shape says nothing of the prose around it, so only a lead-in goes along. */
const LONGEST_LEAD_IN = 160;
const MOST_COMMANDS = 0.1;
const CODE_SAMPLE = /^\s*(?:import|from|export|const|def|class|function|func|fn|await|return) |\);$/m;
const MOST_SAMPLES = 0.4;

const topicOf = (title = ''): Topic | undefined => TOPICS.find(({ words }) => words.test(plainTitle(title)));

/** Everyday commands stay, and a code sample shows how to write something, which makes it a convention. */
function tellsHowToWork(passages: readonly Passage[]): boolean {
  const share = (isOfSort: (passage: Passage) => boolean): number =>
    shareOf(passages, (it) => (listedIn(it) ?? 'names') === 'names' && isOfSort(it));
  return (
    passages.some((it) => it.kind !== 'row' && !listedIn(it) && isOrder(it)) ||
    share(hasCommand) > MOST_COMMANDS ||
    share((it) => it.kind === 'code' && CODE_SAMPLE.test(it.text)) > MOST_SAMPLES
  );
}

/** Some shapes need a heading that agrees. A diagram may draw a way of working, and ticks may mark what to do. */
function showsReference(listed: Listed, { title, above, passages }: Subject, partOf?: string): boolean {
  if (topicOf(title)) return true;
  if (sum(passages, ({ kind, text }) => (kind === 'paragraph' ? text.length : 0)) > LONGEST_LEAD_IN) return false;
  // A list of names often says what to use.
  if (listed === 'names') return false;
  if (listed === 'finished work') return [title, ...above].some((it) => PROGRESS.test(it));
  return !!partOf || (listed !== 'a diagram' && !above.some(isStandingTitle));
}

/** Its shape has to show reference, or its own heading has to announce it. To be a part of a tour is not enough. */
function findDescription(subject: Subject, listed?: Listed): Occasional | undefined {
  const { title, above, passages } = subject;
  const topic = topicOf(title);
  const partOf = above.find((it) => topicOf(it) && !isStandingTitle(it));
  const when = topic?.when ?? `you need the details of "${plainTitle(title)}"`;
  const shape = listed === 'a diagram' ? 'is a diagram' : `lists ${listed}`;
  if (listed && showsReference(listed, subject, partOf))
    return { when, partOf, evidence: `Most of it ${shape}, and it has no firm order.` };
  if (!topic || sum(passages, ({ text }) => text.length) < (topic.leastLength ?? 0)) return undefined;
  return { when, evidence: `Its heading announces ${topic.what}, and it has no firm order.` };
}

export function findReference(subject: Subject): Occasional | undefined {
  const { title, above, passages, beside = [] } = subject;
  const listed = findListing(passages);
  // Among endpoints, "Authentication" and "Deployments" are things of the product.
  const below = listed === 'endpoints' ? [] : subject.below;
  if ([title, ...above, ...below].some(insists) || passages.some(hasToStay)) return undefined;
  if (beside.some(bindsItsNeighbour)) return undefined;
  const task = topicOf(above[0])?.what === 'reference' ? undefined : occasionalTask(title);
  const when = TROUBLE.test(title) && !joinsTopics(title) ? 'something fails and you do not know why' : task;
  if (when) return { when, evidence: 'Its heading names an occasional task, and it has no firm order.' };
  if ([title, ...below].some(isStandingTitle) || tellsHowToWork(passages)) return undefined;
  return findDescription(subject, listed);
}
