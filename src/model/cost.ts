// What instructions cost, and what would make them cheaper.
import { count, tokens } from '../base/display';
import type { When } from './stack';
import { occasionOf, type Words } from './words';

/** `scope` gives a whole rule `paths:`. The others move a section to a new rule or skill. */
export interface CostStep {
  readonly kind: 'scope' | 'rule' | 'skill';
  /** Of the launch, or of each read that is spared. */
  readonly saving: number;
  readonly patterns?: readonly string[];
  /** For how many files the text would still load, under `patterns`. */
  readonly loadsFor?: number;
  /** For text that loads on read: for how many files it would no longer load. */
  readonly spares?: number;
}

/** A file, a listed line, or a section of a file. */
export interface Cost {
  readonly path: string;
  readonly name: string;
  /** `line` is its heading's, from 1. */
  readonly section?: { readonly title: string; readonly line: number };
  readonly when: When;
  readonly tokens: number;
  /** For text that loads on read: for how many of the project's files. */
  readonly loadsFor?: number;
  /** What it ranks by: its tokens at launch, or its share of the average read. */
  readonly weight: number;
  /** The most fitting first. */
  readonly steps: readonly CostStep[];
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

export function stepTitle({ kind, patterns = [] }: CostStep): string {
  if (kind === 'skill') return 'Extract to a skill';
  const verb = kind === 'scope' ? 'Scope it' : 'Extract to a rule';
  return patterns.length ? `${verb} ${kind === 'scope' ? 'to' : 'for'} ${patterns.join(', ')}` : verb;
}

export function stepSaving({ saving, loadsFor, spares }: CostStep): string {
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
