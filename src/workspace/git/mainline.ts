import type { GitRunner } from './run';

/** How far back the history is read, along first parents. */
const MAX_COMMITS = 5000;

// Comparing every commit of a long history would take longer than the rest of a check.
// So the older ones are taken in strides, which hides only a file that came and went within one.
const COMMITS_TAKEN_SINGLY = 500;
const STRIDE = 25;

/** Two commits to compare. */
export interface Step {
  readonly newer: string;
  readonly older: string;
  /** The single steps that it stands for, if it is a stride. */
  readonly parts?: readonly Step[];
}

/** Newest first. */
export async function readMainline(git: GitRunner): Promise<Step[]> {
  const output = await git.text(['rev-list', '--first-parent', `-${MAX_COMMITS + 1}`, 'HEAD', '--']);
  const commits = output.trim().split('\n');
  const singles = commits.slice(1).map((older, index) => ({ newer: commits[index] ?? '', older }));
  const steps: Step[] = singles.slice(0, COMMITS_TAKEN_SINGLY);
  for (let start = steps.length; start < singles.length; start += STRIDE) {
    const parts = singles.slice(start, start + STRIDE);
    steps.push({ newer: commits[start] ?? '', older: commits[start + parts.length] ?? '', parts });
  }
  return steps;
}

/** The input of `git diff-tree --stdin`, whose output names each step by its newer commit. */
export const asInput = (steps: readonly Step[]): string =>
  steps.map(({ newer, older }) => `${newer} ${older}\n`).join('');
