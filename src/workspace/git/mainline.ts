import type { GitRunner } from './run';

/** How far back the history is read, along first parents and in merged branches. */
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

/** The commits of merged branches, newest first. A file that came and went in one is in no step of the mainline. */
export async function readMergedSteps(git: GitRunner, mainline: readonly Step[]): Promise<Step[]> {
  const inMainline = new Set(mainline.flatMap((step) => step.parts ?? step).map(({ newer }) => newer));
  const output = await git.text(['rev-list', '--no-merges', '--parents', `-${MAX_COMMITS}`, 'HEAD', '--']);
  return output.split('\n').flatMap((line) => {
    const [newer = '', older] = line.split(' ');
    return older && !inMainline.has(newer) ? { newer, older } : [];
  });
}

/** The input of `git diff-tree --stdin`, whose output names each step by its newer commit. */
export const asInput = (steps: readonly Step[]): string =>
  steps.map(({ newer, older }) => `${newer} ${older}\n`).join('');
