import { getOrMake } from '../../base/collections';
import type { Disk } from '../disk';
import type { Git } from './port';

/** Differs after a change to any of `files`. Asking the disk also has them watched. */
export async function stampOf(disk: Disk, files: readonly string[]): Promise<string> {
  const locations = await Promise.all(files.map((file) => disk.locate(file)));
  return JSON.stringify(locations);
}

/** Git's answers to one question, one for each checkout, kept for as long as their stamp holds. */
export class Answers<Answer> {
  private readonly byPort = new WeakMap<Git, Map<string, { stamp: string; answer: Answer }>>();

  get(port: Git, checkout: string, stamp: string, ask: () => Answer): Answer {
    const byCheckout = getOrMake(this.byPort, port, () => new Map());
    const known = byCheckout.get(checkout);
    if (known?.stamp === stamp) return known.answer;
    const answer = ask();
    byCheckout.set(checkout, { stamp, answer });
    return answer;
  }
}
