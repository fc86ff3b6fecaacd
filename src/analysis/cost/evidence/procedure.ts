// Evidence that a text is a procedure for an occasional task.
import type { Passage } from '../../../formats/passages';
import { isForeign } from './language';
import { anyWord, insists, isBan, isForEveryTask, saysHandsOff, saysThatPushDeploys } from './orders';
import type { Subject } from './subject';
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
const FILLER =
  /\b(?:how to|cut(?:ting)?|mak(?:e|ing)|prepar(?:e|ing)|new|the|a|process|procedure|workflow|guide|steps|checklist|instructions)\b/gi;
const ADDING = /^(?:how to )?(add|creat)(?:ing|e)? (an? .*|(?<=ing ).*s$)/i;
const RECIPE = /^(migration) recipe$/i;
/** To add one of these is everyday work. A "builtin function" is something rarer than a function. */
const EVERYDAY = anyWord(
  '(?:feature|test|component|page|screen|route|endpoint|hook|translation|string|label|dependenc(?:y|ie)|commit|branch|pr|' +
    'pull request|comment|import|style|log|change|(?<=^(?:an? )?(?:new )?)(?:file|function|class))e?s?',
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
  const [, verb, thing] = ADDING.exec(plain.replace(RECIPE, 'Add a $1')) ?? [];
  if (!thing) return usualTask(plain);
  return EVERYDAY.test(thing) ? undefined : `you ${verb?.length === 3 ? 'add' : 'create'} ${thing.toLowerCase()}`;
}

/** "Never write a migration that drops a table", among the steps of adding one, matters only during that task. */
function bansOnlyWithin(passage: Passage, when: string): boolean {
  const thing = /^you (?:add|create) .*?([a-z]+?)s?$/.exec(when)?.[1];
  if (!thing || saysHandsOff(passage) || isForeign(passage.text)) return false;
  const bans = passage.text.split('. ').filter((text) => isBan({ ...passage, text }));
  return bans.every((it) => it.toLowerCase().includes(thing));
}

/** Such a ban has to be known before the task is begun, or holds for other work too. */
function hasWiderBan(passages: readonly Passage[], when: string): boolean {
  const isStep = ({ kind }: Passage): boolean => kind === 'item';
  const steps = passages.slice(passages.findIndex(isStep), passages.findLastIndex(isStep) + 1);
  return passages.some((it) => isBan(it) && !(steps.includes(it) && bansOnlyWithin(it, when)));
}

export function findProcedure({ title, above, below, passages }: Subject, text: string): Occasional | undefined {
  const when = occasionalTask(title);
  const steps = text.match(NUMBERED_LINE)?.length ?? 0;
  if (!when || steps < LEAST_STEPS || [title, ...above, ...below].some(insists)) return undefined;
  if (
    hasWiderBan(passages, when) ||
    passages.some((it) => NEEDS_LEAVE.test(it.text) || isForEveryTask(it) || saysThatPushDeploys(it))
  )
    return undefined;
  return { when, evidence: `Its heading names an occasional task, and it has ${steps} numbered steps.` };
}
