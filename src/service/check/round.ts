import type { Fix } from '../../analysis/findings/finding';
import { groupBy } from '../../base/collections';
import type { Finding } from '../../model/finding';
import type { Disk } from '../../workspace/disk';

export interface DraftedFix {
  readonly finding: Finding;
  readonly fix: Fix;
}

export const judgedFor = ({ fix, finding }: DraftedFix): string | undefined => fix.judgedFor ?? finding.assistant;

/** The fixes that one check of the project is enough for: at most one for each file. */
export class Round {
  private readonly fixes: DraftedFix[] = [];
  private readonly takenFiles = new Set<string>();

  constructor(private readonly disk: Disk) {}

  /** False if it has to wait for the next round. */
  async add(drafted: DraftedFix): Promise<boolean> {
    const files = await Promise.all(drafted.fix.changes.map(({ path }) => this.disk.locate(path)));
    if (files.some(({ realPath }) => this.takenFiles.has(realPath))) return false;
    for (const { realPath } of files) this.takenFiles.add(realPath);
    this.fixes.push(drafted);
    return true;
  }

  /** One assistant's self-contained fixes are a group, and every other fix is a group of its own. */
  async groupForJudge(): Promise<DraftedFix[][]> {
    if (!this.fixes.length) return [];
    const { isSelfContained } = await import('../../analysis/edits/judge/together');
    return [...groupBy(this.fixes, (it) => (isSelfContained(it.fix) ? judgedFor(it) : it)).values()];
  }
}
