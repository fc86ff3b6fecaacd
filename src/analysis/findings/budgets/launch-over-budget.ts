import { figure } from '../../../base/display';
import { contextOf, totalTokens } from '../../../model/stack';
import type { Check } from '../finding';
import { countedParts, topOf } from './budget';

export const launchOverBudget: Check = {
  code: 'launch-over-budget',
  grade: 'error',
  summary: 'More tokens load at launch than the budget allows.',
  help: "Only with `maxLaunchTokens` or `check --max-launch-tokens N`. The repository's instructions count, with the lines of its skills, commands and subagents; personal files count only with `--personal`. The finding stands at the largest file, as the place to start. A baseline holds it until the total grows.",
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
