// What instructions cost, and what would make them cheaper.
import { count, tokens } from '../base/display';
import { type Use, usePhrase } from './conversation-use';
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
  /** `line` is its heading's, from 1. A tree, table, list or item that moves alone has no heading, and has a `lastLine`. */
  readonly section?: { readonly title: string; readonly line: number; readonly lastLine?: number };
  readonly when: When;
  readonly tokens: number;
  /** Of a section: the files that load only because it imports them. They have their own lines in a ranking. */
  readonly importedTokens?: number;
  /** For text that loads on read: for how many of the project's files. */
  readonly loadsFor?: number;
  /** For text that loads on read: its share of the average read. */
  readonly averageTokens?: number;
  /** Where enough conversations tell how often it loads on read, or that a skill is never used. */
  readonly use?: Use;
  /** What it ranks by: its tokens at launch. On read, what it added to the average conversation, or else `averageTokens`. */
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
  /** What the ranking on read goes by: real conversations, or every file of the project once. */
  readonly weighting: 'conversations' | 'files';
  /** Those that are listed at every launch. */
  readonly unusedSkills: readonly Cost[];
  readonly projectFiles: number;
  readonly complete: boolean;
}

export const costName = ({ name, section }: Cost): string => (section ? `${name} › ${section.title}` : name);

export function costFigure(cost: Cost): string {
  if (cost.use) return `${tokens(cost.tokens)}, ${usePhrase(cost.use)}`;
  return tokens(cost.tokens) + (cost.loadsFor === undefined ? '' : ` for ${count(cost.loadsFor, 'file')}`);
}

export const weightingName = ({ weighting }: Costs): string =>
  weighting === 'conversations' ? 'weighted by real conversations' : "weighted by the project's files";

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

/** The lists of a ranking, each with its heading. */
export const costGroups = ({ launch, read, unusedSkills, words }: Costs): { title: string; costs: readonly Cost[] }[] =>
  [
    { title: 'Files at launch', costs: launch.files },
    { title: 'Sections at launch', costs: launch.sections },
    { title: 'Unused skills, paid at launch', costs: unusedSkills },
    { title: `Files ${occasionOf('read', words)}`, costs: read.files },
    { title: `Sections ${occasionOf('read', words)}`, costs: read.sections },
  ].filter(({ costs }) => costs.length);

export const costTotals = ({ launchTokens, readTokens, words }: Costs): string =>
  `A launch costs ${tokens(launchTokens)}, and the average ${words.noun} adds ${tokens(readTokens)}.`;
