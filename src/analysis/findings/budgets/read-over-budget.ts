import type { Addition } from '../../../assistants/assistant';
import { uniqueBy } from '../../../base/collections';
import { figure } from '../../../base/display';
import { totalTokens } from '../../../model/stack';
import type { Project } from '../../../workspace/scan';
import { withoutMemoryFiles } from '../../covered-files';
import type { Check, CheckInput, Occurrence } from '../finding';
import { countedParts, topOf } from './budget';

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
    const { launch, search, budgets } = input;
    const budget = budgets.maxReadTokens;
    if (budget === undefined || !search) return [];
    const occurrences: (Occurrence & { amount: number })[] = [];
    for (const [addition, example] of await additionsIn(input, search.project)) {
      if (totalTokens(addition.parts) <= budget) continue;
      const parts = await countedParts(budgets, addition.parts);
      const total = totalTokens(parts);
      const [largest] = parts;
      if (!largest || total <= budget) continue;
      const message = `Reading ${example} adds about ${figure(total)} tokens, over the budget of ${figure(budget)}. This file is the largest, with about ${figure(largest.tokens)}.`;
      occurrences.push({ ...(await topOf(launch, largest.path)), message, amount: total });
    }
    const dearestFirst = occurrences.sort((a, b) => b.amount - a.amount);
    return uniqueBy(dearestFirst, ({ path }) => path);
  },
};
