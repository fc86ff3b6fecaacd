import type { Assistant, Launch, Part } from '../../../assistants/assistant';
import type { Pacer } from '../../../base/pacer';
import type { Project } from '../../../workspace/scan';
import { TEXT } from '../../../workspace/text-reader';
import { firstLine, type Marked } from '../finding';

export interface Budgets {
  readonly maxLaunchTokens?: number;
  readonly maxReadTokens?: number;
}

export interface BudgetSubject extends Budgets {
  readonly assistant: Assistant;
  readonly launch: Launch;
  readonly project?: Project;
  readonly pacer: Pacer;
  /** Whether this file's tokens count towards a budget. */
  counts(path: string): Promise<boolean>;
}

/** The parts that count, the largest first. */
export async function countedParts<Item extends Part>(subject: BudgetSubject, parts: readonly Item[]): Promise<Item[]> {
  const isCounted = await Promise.all(parts.map(({ path }) => subject.counts(path)));
  return parts.filter((_, index) => isCounted[index]).sort((a, b) => b.tokens - a.tokens);
}

export async function topOf({ disk }: Launch, path: string): Promise<Marked> {
  return firstLine(path, (await disk.read(path, TEXT)).value?.source);
}
