// Evidence that a text describes or lists, and gives no orders.
import { isTree } from '../../../formats/folder-tree';
import type { Passage } from '../../../formats/passages';
import type { Subject } from '../weighed-sections';
import { hasCommand } from './commands';
import { anyWord, insists, isFirmOrder, isForEveryTask, isOrder, isStandingTitle, shareOf } from './orders';
import { type Occasional, occasionalTask } from './procedure';
import { plainTitle } from './titles';

interface Topic {
  readonly words: RegExp;
  readonly what: string;
  readonly when: string;
}

const TOPICS: readonly Topic[] = [
  {
    words: anyWord(
      '(?:project|repo|repository|directory|folder|file|code|codebase|monorepo|workspace|package|module|source) ' +
        '(?:structure|layout|map|tree)|(?:key|core|main) (?:files|directories|modules|packages)|^structure|^layout',
    ),
    what: 'a map of the code',
    when: 'you look for where something is, or where a new file goes',
  },
  {
    words: anyWord(
      'architecture|(?:data|message|request|execution) flow|(?:key|core|main) components|how it works|(?:key|core|main) features',
    ),
    what: 'a tour of the design',
    when: 'you need to know how the parts work together',
  },
  {
    words: anyWord('endpoints|api routes|api reference|(?:database|db) (?:schema|structure|tables)|data models?'),
    what: 'reference',
    when: 'you use or change what it lists',
  },
  {
    words: anyWord('environment variables|env vars|(?:configuration|config) (?:options|reference)|glossary'),
    what: 'reference',
    when: 'you need to look up one of these',
  },
  {
    words: anyWord('changelog|version history|recent (?:\\w+ )?(?:changes|updates|fixes)|achievements|roadmap'),
    what: 'history or plans',
    when: 'you need to know what was done or planned, and why',
  },
];

const TROUBLE = anyWord('troubleshooting');
const MOST_ORDERS = 0.1;
const MOST_COMMANDS = 0.1;
const CODE_SAMPLE = /^\s*(?:import|from|export|const|def|class|function|func|fn|await|return) |\);$/m;
const MOST_SAMPLES = 0.4;
const LEAST_TREE = 0.6;

const isDrawnTree = ({ kind, text, start, end }: Passage): boolean =>
  kind === 'code' && isTree({ text, start, end, language: '' });

const topicOf = (title = ''): Topic | undefined => TOPICS.find(({ words }) => words.test(plainTitle(title)));

function findDescription({ title, above: [parent = ''], passages }: Subject): Occasional | undefined {
  if (shareOf(passages, isOrder) > MOST_ORDERS || shareOf(passages, hasCommand) > MOST_COMMANDS) return undefined;
  // A code sample shows how to write something, which makes it a convention.
  if (shareOf(passages, (it) => it.kind === 'code' && CODE_SAMPLE.test(it.text)) > MOST_SAMPLES) return undefined;
  const topic = topicOf(title);
  if (topic) return { when: topic.when, evidence: `Its heading announces ${topic.what}, and it has no firm order.` };
  const when = `you need the details of "${plainTitle(title)}"`;
  if (topicOf(parent) && !isStandingTitle(parent))
    return { when, partOf: parent, evidence: `It describes a part of "${plainTitle(parent)}", and has no firm order.` };
  return shareOf(passages, isDrawnTree) >= LEAST_TREE ? { when, evidence: 'Most of it is a drawn tree.' } : undefined;
}

export function findReference(subject: Subject): Occasional | undefined {
  const { title, above, below, passages } = subject;
  if ([title, ...above, ...below].some(insists)) return undefined;
  if (passages.some((it) => isFirmOrder(it) || isForEveryTask(it))) return undefined;
  // Under "Endpoints", "Deployments" is a thing of the product, and no task.
  const task = topicOf(above[0])?.what === 'reference' ? undefined : occasionalTask(title);
  const when = TROUBLE.test(title) ? 'something fails and you do not know why' : task;
  if (when) return { when, evidence: 'Its heading names an occasional task, and it has no firm order.' };
  return [title, ...below].some(isStandingTitle) ? undefined : findDescription(subject);
}
