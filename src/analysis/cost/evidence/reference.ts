// Evidence that a text describes or lists, and gives no orders.
import { sum } from '../../../base/collections';
import type { Passage } from '../../../formats/passages';
import { hasCommand } from './commands';
import { findListing, isDrawnTree, isProse, type Listed, listedIn } from './listings';
import { anyWord, bindsItsNeighbour, hasToStay, insists, isBan, isOrder, isStandingTitle, shareOf } from './orders';
import { type Occasional, occasionalTask } from './procedure';
import type { Subject } from './subject';
import { joinsTopics, plainTitle } from './titles';

interface Topic {
  readonly words: RegExp;
  readonly when: string;
  /** What it is, if its prose can move too. Prose beside a map or a reference often states conventions. */
  readonly prose?: string;
}

/** The assistant cannot tell that it needs a text it has not seen, so each names something that it does. */
const WHEN_NEEDED: Record<Listed, string> = {
  files: 'you look for where something is, or where a new file goes',
  endpoints: 'you call, add or change an endpoint',
  variables: 'you use, set or add one of its variables',
  schemas: 'you write a query or change the schema',
  names: 'you use, add or change one of the things it lists',
  links: 'you look for documentation',
  'finished work': 'you need to know what was done or planned, and why',
  'a diagram': 'you add a part, or change how the parts work together',
};

const REFERENCE: Topic = {
  words: anyWord(
    'endpoints|api routes|api reference|(?:database|db) (?:schema|structure)|(?:database|db|core|key) tables|data models?|' +
      'environment variables|env vars|(?:configuration|config) (?:options|reference)|(?:cli|command-line) (?:flags|options)|glossary',
  ),
  when: WHEN_NEEDED.names,
};

const DESIGN: Topic = {
  words: anyWord(
    'architecture|(?:data|message|request|execution|user) flows?|(?:key|core|main) components|how it works|(?:key|core|main) features',
  ),
  when: WHEN_NEEDED['a diagram'],
  prose: 'a tour of the design',
};
/** In characters. A shorter text on the design is a summary of what everyone has to know. */
const SHORTEST_TOUR = 1500;

const RECORD: Topic = {
  words: anyWord(
    'change ?log|^(?:version |project |release |development )?history|release notes|recent (?:\\w+ )?(?:changes|updates|fixes|work)|achievements|roadmap|backlog|(?:development|project) timeline|' +
      '(?:future|planned|completed|implemented) (?:work|features|enhancements|improvements|phases|tasks)|implementation status',
  ),
  when: WHEN_NEEDED['finished work'],
  prose: 'history or plans',
};

const TOPICS: readonly Topic[] = [
  {
    words: anyWord(
      '(?:project|repo|repository|directory|folder|file|code|codebase|monorepo|workspace|package|module|source) ' +
        '(?:\\w+ )?(?:structure|layout|map|tree|locations)|feature map|(?:key|core|main|workspace) (?:files|directories|modules|packages|crates)|^structure|^layout',
    ),
    when: WHEN_NEEDED.files,
  },
  DESIGN,
  REFERENCE,
  {
    words: anyWord('^ci(?:/cd)?(?: pipelines?)?$|^github actions'),
    when: 'you work on CI, or it fails',
    prose: 'a tour of CI',
  },
  RECORD,
];

const PLANS = anyWord('(?:future|planned) (?:work|features|enhancements|improvements)');
const TROUBLE = anyWord('troubleshooting');
const ON_AN_ERROR = /^If you (?:see|get|encounter) (?:this|an?|the following) error/i;
const PROGRESS = anyWord(
  'completed?|done|status|progress|implemented|finished|shipped|milestones?|phases?|fix(?:es|ed)',
);
const MOST_FACTS = 0.15;
const MOST_COMMANDS = 0.1;
const CODE_SAMPLE = /^\s*(?:import|from|export|const|def|class|function|func|fn|await|return) |\);$/m;
const MOST_SAMPLES = 0.4;

const topicOf = (title = ''): Topic | undefined => TOPICS.find(({ words }) => words.test(plainTitle(title)));

export const occasionOfRecord = (title: string): string | undefined =>
  topicOf(title) === RECORD && !joinsTopics(title) ? RECORD.when : undefined;

/** As "Database: PostgreSQL" above a tree: an item that is about no listed thing. */
const isFact = (it: Passage): boolean => it.kind === 'item' && !listedIn(it) && !/^\**`/.test(it.text);

/** "Create a shop" says what a listed thing does. Only the later sentences of its entry can be orders. */
function givesOrder(passage: Passage): boolean {
  const listed = listedIn(passage);
  if (listed === 'files' || listed === 'names')
    return passage.kind !== 'code' && isOrder({ ...passage, text: /\. (.*)/.exec(passage.text)?.[1] ?? '' });
  return passage.kind !== 'row' && (!listed || listed === 'finished work') && isOrder(passage);
}

/** Everyday commands stay, and a code sample shows how to write something, which makes it a convention. */
function tellsHowToWork(passages: readonly Passage[]): boolean {
  const share = (isOfSort: (passage: Passage) => boolean): number =>
    shareOf(passages, (it) => (listedIn(it) ?? 'names') === 'names' && isOfSort(it));
  return (
    passages.some(givesOrder) ||
    share(hasCommand) > MOST_COMMANDS ||
    share((it) => it.kind === 'code' && CODE_SAMPLE.test(it.text)) > MOST_SAMPLES
  );
}

/** Some shapes need a heading that agrees. A diagram may draw a way of working, and ticks may mark what to do. */
function showsReference(listed: Listed, { title, above, passages }: Subject, partOf?: string): boolean {
  // A listing's shape says nothing of the text around it, which stays while the listing goes as a block.
  if (passages.some(isProse) || shareOf(passages, isFact) > MOST_FACTS) return false;
  if (topicOf(title)) return true;
  // A list of names often says what to use.
  if (listed === 'names') return false;
  if (listed === 'finished work') return [title, ...above].some((it) => PROGRESS.test(it));
  return !!partOf || isDrawnTree(passages) || (listed !== 'a diagram' && !above.some(isStandingTitle));
}

/** Its shape has to show reference, or its own heading has to announce a tour or a history. */
function findDescription(subject: Subject, listed?: Listed): Occasional | undefined {
  const topic = topicOf(subject.title);
  const partOf = subject.above.find((it) => topicOf(it) && !isStandingTitle(it));
  const isTour = !listed && sum(subject.passages, ({ text }) => text.length) >= SHORTEST_TOUR;
  if (topic?.prose && (topic !== DESIGN || isTour))
    return { when: topic.when, evidence: `Its heading announces ${topic.prose}, and it has no firm order.` };
  if (!listed || !showsReference(listed, subject, partOf)) return undefined;
  const when = topic && (listed === 'names' || listed === 'a diagram') ? topic.when : WHEN_NEEDED[listed];
  const shape = listed === 'a diagram' ? 'is a diagram' : `lists ${listed}`;
  return { when, partOf, evidence: `Most of it ${shape}, and it has no firm order.` };
}

/** What the items of a plan demand holds only once that work is taken up. */
function isOnlyPlans({ title, above, passages }: Subject): boolean {
  if (!PLANS.test(title) || joinsTopics(title) || isStandingTitle(title) || above.some(insists)) return false;
  return !passages.some((it) => isBan(it) || (it.kind !== 'item' && hasToStay(it)));
}

function isForTrouble({ title, below, passages }: Subject): boolean {
  const namesTrouble = TROUBLE.test(title) || ON_AN_ERROR.test(passages[0]?.text ?? '');
  return namesTrouble && !joinsTopics(title) && !below.some(isStandingTitle);
}

export function findReference(subject: Subject): Occasional | undefined {
  const { title, above, passages, beside = [] } = subject;
  if (isOnlyPlans(subject)) return { when: WHEN_NEEDED['finished work'], evidence: 'Its heading announces plans.' };
  const listed = findListing(passages);
  // Among endpoints, "Authentication" and "Deployments" are things of the product.
  const below = listed === 'endpoints' ? [] : subject.below;
  if ([title, ...above, ...below].some(insists) || passages.some(hasToStay)) return undefined;
  if (beside.some(bindsItsNeighbour)) return undefined;
  const task = topicOf(above[0]) === REFERENCE ? undefined : occasionalTask(title);
  const when = isForTrouble({ ...subject, below }) ? 'something fails and you do not know why' : task;
  if (when) return { when, evidence: 'Its heading names an occasional task, and it has no firm order.' };
  if ([title, ...below].some(isStandingTitle) || tellsHowToWork(passages)) return undefined;
  return findDescription(subject, listed);
}
