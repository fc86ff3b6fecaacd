import { Debouncer } from '../../base/debouncer';
import { ignoreRefusal } from '../../base/refusal';
import type { Use } from '../../model/conversation-use';
import type { FileParams } from '../../service/context';
import type { Workspace } from './workspace';

const QUIET_MILLISECONDS = 500;
const LONGEST_MILLISECONDS = 10_000;

/** The last known use of each file. Counting may read many transcripts, so a CodeLens never waits for it. */
export class FileUses {
  private readonly known = new Map<string, Use>();
  private readonly waiting = new Map<string, FileParams>();
  private readonly counting = new Debouncer(
    () => this.workspace.inBackground(this.count()),
    QUIET_MILLISECONDS,
    LONGEST_MILLISECONDS,
  );

  constructor(private readonly workspace: Workspace) {}

  of(at: FileParams): Use | undefined {
    this.waiting.set(at.file, at);
    this.counting.schedule();
    return this.known.get(at.file);
  }

  private async count(): Promise<void> {
    const { workspace, known } = this;
    const files = [...this.waiting.values()];
    this.waiting.clear();
    let hasChanged = false;
    for (const at of files) {
      const use = await workspace.ask('conversations/useOfFile', at).catch(ignoreRefusal);
      hasChanged ||= JSON.stringify(use) !== JSON.stringify(known.get(at.file));
      if (use) known.set(at.file, use);
      else known.delete(at.file);
    }
    if (hasChanged) workspace.refreshLenses();
  }
}
