import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { sum } from '../../../base/collections';
import { type Finding, firstLine } from '../finding';

/** Reported at the largest file, as the place to start. */
export function launchOverBudget({ loaded }: ClaudeLaunch, budget = Infinity): Finding[] {
  const total = sum(loaded, ({ tokens }) => tokens);
  const [largest] = loaded.toSorted((a, b) => b.tokens - a.tokens);
  if (!largest || total <= budget) return [];
  const message = `About ${total} tokens load at launch, over the budget of ${budget}. This file is the largest, with about ${largest.tokens}.`;
  const path = largest.reason.kind === 'setting' ? largest.reason.place.path : largest.source.path;
  return [{ ...firstLine(path, largest.document?.source), code: 'launch-over-budget', severity: 'error', message }];
}
