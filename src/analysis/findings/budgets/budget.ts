import type { Launch, AddedText } from '../../../assistants/assistant';
import { TEXT } from '../../../workspace/text-reader';
import { type Budgets, firstLine, type Marked } from '../finding';

/** The parts that count, the largest first. */
export async function countedParts<Item extends AddedText>(budgets: Budgets, parts: readonly Item[]): Promise<Item[]> {
  const isCounted = await Promise.all(parts.map(({ path }) => budgets.counts(path)));
  return parts.filter((_, index) => isCounted[index]).sort((a, b) => b.tokens - a.tokens);
}

export async function topOf({ disk }: Launch, path: string): Promise<Marked> {
  return firstLine(path, (await disk.read(path, TEXT)).value?.source);
}
