import { sum } from '../../../base/collections';
import { type Check, firstLine } from '../finding';

/** Reported at the largest file, as the place to start. */
export const launchOverBudget: Check = {
  code: 'launch-over-budget',
  grade: 'error',
  summary: 'More tokens load at launch than the budget allows.',
  help: 'Error, only with `check --max-launch-tokens N`. It stands at the largest launch file.',
  fixes: [],
  find: ({ launch: { loaded }, maxLaunchTokens: budget = Infinity }) => {
    const total = sum(loaded, ({ tokens }) => tokens);
    const [largest] = loaded.toSorted((a, b) => b.tokens - a.tokens);
    if (!largest || total <= budget) return [];
    const message = `About ${total} tokens load at launch, over the budget of ${budget}. This file is the largest, with about ${largest.tokens}.`;
    const path = largest.reason.kind === 'setting' ? largest.reason.place.path : largest.source.path;
    return [{ ...firstLine(path, largest.document?.source), message }];
  },
};
