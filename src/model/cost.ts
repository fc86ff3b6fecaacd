// What instructions cost, and what would make them cheaper.
import { count, tokens } from '../base/display';
import type { When } from './stack';
import { occasionOf, type Words } from './words';

/**
 * `scope` gives a whole rule `paths:`. `rule`, `skill`, `docs` and `local` move a section there.
 * `remove` deletes a section that another file has too. `deny` adds to the settings, and leaves the text.
 */
export type StepKind = 'scope' | 'rule' | 'skill' | 'docs' | 'local' | 'deny' | 'remove';

/** A proposal, with what is needed to carry it out. */
export interface CostStep {
  readonly kind: StepKind;
  /** Of the launch, or of each read that is spared. Imports count, and a pointer or a skill's line is taken off. */
  readonly saving: number;
  /** Why it is proposed, in a sentence. */
  readonly evidence: string;
  /** Who would no longer get the text, and when, in a sentence. */
  readonly loses: string;
  /** Of `scope` and `rule`: relative to the folder that the file speaks for. */
  readonly patterns?: readonly string[];
  /** Of `rule` and `skill`: its name, such as `release`. */
  readonly name?: string;
  /** Of `skill` and `docs`: the occasion, as words that follow "when", such as `you work on the release`. */
  readonly when?: string;
  /** Absolute. Of `docs`: the new page. Of `remove`: the file that keeps the text. */
  readonly path?: string;
  /** Of `deny`: entries for `permissions.deny`, such as `Bash(git push --force *)`. */
  readonly denyRules?: readonly string[];
  /** For how many files the text would still load, under `patterns`. */
  readonly loadsFor?: number;
  /** For text that loads on read: for how many files it would no longer load. */
  readonly spares?: number;
}

/** One of all the sections of a file. Its figures take in its subsections. */
export interface SectionCost {
  readonly title: string;
  /** Of its heading, from 1. */
  readonly line: number;
  readonly level: number;
  /** With `importedTokens`. */
  readonly tokens: number;
  /** Of the files that load only because this section imports them. */
  readonly importedTokens: number;
  /** The most fitting first. No section inside one that is to be moved or removed has a step of those kinds. */
  readonly steps: readonly CostStep[];
}

/** A file, a listed line, or a section of a file. */
export interface Cost {
  readonly path: string;
  readonly name: string;
  /** `line` is its heading's, from 1. */
  readonly section?: { readonly title: string; readonly line: number };
  readonly when: When;
  readonly tokens: number;
  /** Of a section: the files that load only because it imports them. They have their own lines in a ranking. */
  readonly importedTokens?: number;
  /** For text that loads on read: for how many of the project's files. */
  readonly loadsFor?: number;
  /** What it ranks by: its tokens at launch, or its share of the average read. */
  readonly weight: number;
  /** The most fitting first. */
  readonly steps: readonly CostStep[];
  /** Those that have a step. */
  readonly subsections?: readonly Cost[];
  /** Whether it is a section that can be moved to a rule, even if no step says so. */
  readonly canExtract?: boolean;
}

/** The costliest first. */
export interface CostList {
  readonly files: readonly Cost[];
  readonly sections: readonly Cost[];
}

export interface Costs extends Readonly<Record<When, CostList>> {
  readonly assistantName: string;
  readonly words: Words;
  readonly launchTokens: number;
  /** What reading a file adds, on average over the project's files. */
  readonly readTokens: number;
  readonly projectFiles: number;
  readonly complete: boolean;
}

export const costName = ({ name, section }: Cost): string => (section ? `${name} › ${section.title}` : name);

export const costFigure = (cost: Cost): string =>
  cost.loadsFor === undefined ? tokens(cost.tokens) : `${tokens(cost.tokens)} for ${count(cost.loadsFor, 'file')}`;

export function stepTitle({ kind, patterns = [], denyRules = [] }: CostStep): string {
  const titles: Record<StepKind, string> = {
    scope: `Scope it to ${patterns.join(', ')}`,
    rule: `Extract to a rule for ${patterns.join(', ')}`,
    skill: 'Extract to a skill',
    docs: 'Move to a page under docs, and leave a pointer',
    local: 'Move to your own local file',
    deny: `Keep it, and deny ${denyRules.join(', ')}`,
    remove: 'Remove it',
  };
  return titles[kind];
}

export function stepSaving({ kind, saving, loadsFor, spares }: CostStep): string {
  if (kind === 'deny') return 'saves nothing, and enforces the ban';
  if (kind === 'local') return 'saves you nothing, and your teammates all of it';
  const occasion = spares === undefined ? 'at launch' : `on reads of ${count(spares, 'file')}`;
  return `saves ${tokens(saving)} ${occasion}${loadsFor ? `; still loads for ${count(loadsFor, 'file')}` : ''}`;
}

/** The four lists of a ranking, each with its heading. */
export const costGroups = ({ launch, read, words }: Costs): { title: string; costs: readonly Cost[] }[] =>
  [
    { title: 'Files at launch', costs: launch.files },
    { title: 'Sections at launch', costs: launch.sections },
    { title: `Files ${occasionOf('read', words)}`, costs: read.files },
    { title: `Sections ${occasionOf('read', words)}`, costs: read.sections },
  ].filter(({ costs }) => costs.length);

export const costTotals = ({ launchTokens, readTokens, words }: Costs): string =>
  `A launch costs ${tokens(launchTokens)}, and the average ${words.noun} adds ${tokens(readTokens)}.`;
