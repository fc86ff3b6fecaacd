import type { AddedText, Addition } from '../../assistants/assistant';
import { filterAsync, flatMapAsync, uniqueBy } from '../../base/collections';
import { figure } from '../../base/display';
import { contextOf, totalTokens } from '../../model/stack';
import type { Project } from '../../workspace/scan';
import { TEXT } from '../../workspace/text-reader';
import { withoutMemoryFiles } from '../covered-files';
import { type Check, type CheckInput, firstLine, type Occurrence } from './finding';

type Excess = Occurrence & { readonly amount: number };

/** A finding at the largest of the parts that count, if they are over `budget`. `cost` starts its message. */
async function findExcess(
  { launch, budgets }: CheckInput,
  parts: readonly AddedText[],
  budget: number,
  cost: (tokens: string) => string,
): Promise<Excess[]> {
  if (totalTokens(parts) <= budget) return [];
  const counted = await filterAsync(parts, ({ path }) => budgets.counts(path));
  const amount = totalTokens(counted);
  const [largest] = counted.sort((a, b) => b.tokens - a.tokens);
  if (!largest || amount <= budget) return [];
  const message = `${cost(`about ${figure(amount)} tokens`)}, over the budget of ${figure(budget)}. This file is the largest, with about ${figure(largest.tokens)}.`;
  const { value } = await launch.disk.read(largest.path, TEXT);
  return [{ ...firstLine(largest.path, value?.source), message, amount }];
}

export const launchOverBudget: Check = {
  code: 'launch-over-budget',
  grade: 'error',
  summary: 'More tokens load at launch than the budget allows.',
  help: "Set the budget with `maxLaunchTokens` or `check --max-launch-tokens N`. The repository's instructions and its list of skills, commands and subagents count; your own count only with `--personal`. The finding points at the largest file. A baseline accepts it until the total grows.",
  fixes: [],
  async find(input) {
    const { assistant, launch, budgets } = input;
    const budget = budgets.maxLaunchTokens;
    if (budget === undefined) return [];
    const entries = contextOf(await assistant.stack(launch, {}));
    const inFiles = entries.map((entry) => (entry.isFile ? entry : { ...entry, path: entry.why.place?.path ?? '' }));
    return findExcess(input, inFiles, budget, (tokens) => `${assistant.name} loads ${tokens} at launch`);
  },
};

/** Each thing that a read can add, with the first file that adds it. */
async function additionsIn({ assistant, launch, pacer }: CheckInput, project: Project): Promise<Map<Addition, string>> {
  const coverage = assistant.coverage(launch);
  const examples = new Map<Addition, string>();
  for (const folder of withoutMemoryFiles(launch, project.folders)) {
    for (const [index, addition] of (await coverage.of(folder, pacer)).entries()) {
      if (!examples.has(addition)) examples.set(addition, `${folder.relative}${folder.files[index]}`);
    }
  }
  return examples;
}

export const readOverBudget: Check = {
  code: 'read-over-budget',
  grade: 'error',
  summary: 'Reading one file adds more tokens than the budget allows.',
  help: 'Set the budget with `maxReadTokens`. Nested files, matching rules and their imports count. The finding points at the largest of them, and names the file that costs most to read. A baseline accepts it until the total grows.',
  fixes: [],
  async find(input) {
    const { search, budgets } = input;
    const budget = budgets.maxReadTokens;
    if (budget === undefined || !search) return [];
    const occurrences = await flatMapAsync(await additionsIn(input, search.project), ([{ parts }, example]) =>
      findExcess(input, parts, budget, (tokens) => `Reading ${example} adds ${tokens}`),
    );
    const dearestFirst = occurrences.sort((a, b) => b.amount - a.amount);
    return uniqueBy(dearestFirst, ({ path }) => path);
  },
};
