import { figure } from '../../../base/display';
import { contextOf, totalTokens } from '../../../model/stack';
import type { Check } from '../finding';
import { countedParts, topOf } from './budget';

export const launchOverBudget: Check = {
  code: 'launch-over-budget',
  grade: 'error',
  summary: 'More tokens load at launch than the budget allows.',
  help: "Set the budget with `maxLaunchTokens` or `check --max-launch-tokens N`. The repository's instructions and its list of skills, commands and subagents count; your own count only with `--personal`. The finding points at the largest file. A baseline accepts it until the total grows.",
  fixes: [],
  async find({ assistant, launch, budgets }) {
    const budget = budgets.maxLaunchTokens;
    if (budget === undefined) return [];
    const entries = contextOf(await assistant.stack(launch, {}));
    const inFiles = entries.map((entry) => (entry.isFile ? entry : { ...entry, path: entry.why.place?.path ?? '' }));
    const parts = await countedParts(budgets, inFiles);
    const total = totalTokens(parts);
    const [largest] = parts;
    if (!largest || total <= budget) return [];
    const message = `${assistant.name} loads about ${figure(total)} tokens at launch, over the budget of ${figure(budget)}. This file is the largest, with about ${figure(largest.tokens)}.`;
    return [{ ...(await topOf(launch, largest.path)), message, amount: total }];
  },
};
