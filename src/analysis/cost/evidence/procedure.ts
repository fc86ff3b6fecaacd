// Evidence that a text is a procedure for an occasional task.
import type { Subject } from '../weighed-sections';
import { anyWord, insists, isBan, isForEveryTask } from './orders';
import { joinsTopics, plainTitle } from './titles';

export interface Occasional {
  readonly evidence: string;
  /** Words that follow "when". */
  readonly when: string;
  /** The title of the text that it is a part of. The parts of one text share a page. */
  readonly partOf?: string;
}

const NEEDS_LEAVE = anyWord('ask|asked|approval|permission|explicitly');
const LEAST_STEPS = 3;
const NUMBERED_LINE = /^ {0,3}(?:#+ |\*\*)?(?:Step )?\d+[.):] /gim;

const TASKS: readonly (readonly [RegExp, string])[] = [
  [anyWord('releas(?:e|es|ing)|publishing|version bump(?:s|ing)?'), 'you prepare or publish a release'],
  [anyWord('deploy(?:ing|ment|ments)?|rollbacks?'), 'you deploy, or work on the deployment'],
  [anyWord('hotfix(?:es)?|backport(?:s|ing)?'), 'you make a hotfix or a backport'],
  [anyWord('installation|(?:initial|first[- ]time) set-?up'), 'you install or set up the project'],
];
/** It is as often a feature of the product as a task. */
const ONBOARDING = anyWord('onboarding');
const FILLER = /\b(?:how to|the|a|process|procedure|workflow|guide|steps|checklist|instructions)\b/gi;
const ADDING = /^(?:how to )?(add|creat)(?:ing|e)? (an? .*)/i;
/** To add one of these, or several of anything, is everyday work. */
const EVERYDAY = anyWord(
  'feature|file|function|class|test|component|page|screen|route|endpoint|hook|translation|string|dependency|' +
    'commit|branch|pr|pull request',
);

/** One word of a longer title, as in "Release notes page", does not tell the occasion. */
function usualTask(plain: string): string | undefined {
  const [words, when] = TASKS.find(([it]) => it.test(plain)) ?? [];
  if (words && !plain.replace(words, '').replace(FILLER, '').trim()) return when;
  return words || ONBOARDING.test(plain) ? `you work on "${plain}"` : undefined;
}

/** When the task comes up that a title names, if it is an occasional one. */
export function occasionalTask(title: string): string | undefined {
  if (joinsTopics(title)) return undefined;
  const plain = plainTitle(title);
  const [, verb, thing] = ADDING.exec(plain) ?? [];
  if (!thing) return usualTask(plain);
  return EVERYDAY.test(thing) ? undefined : `you ${verb?.length === 3 ? 'add' : 'create'} ${thing.toLowerCase()}`;
}

/** A ban has to be known before the task is begun, so a text with one stays. */
export function findProcedure({ title, above, below, passages }: Subject, text: string): Occasional | undefined {
  const when = occasionalTask(title);
  const steps = text.match(NUMBERED_LINE)?.length ?? 0;
  if (!when || steps < LEAST_STEPS || [title, ...above, ...below].some(insists)) return undefined;
  if (passages.some((it) => isBan(it) || NEEDS_LEAVE.test(it.text) || isForEveryTask(it))) return undefined;
  return { when, evidence: `Its heading names an occasional task, and it has ${steps} numbered steps.` };
}
