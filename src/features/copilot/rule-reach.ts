// The project's files that one rule covers, in Claude Code and in Copilot.
import { linesOfAll, type ProjectSearch, matchingFiles, searchOf } from '../../analysis/matching-files';
import type { Launch } from '../../assistants/assistant';
import type { CopilotDocument } from '../../assistants/copilot/document';
import { isAlwaysAttached } from '../../assistants/copilot/files';
import type { MemoryDocument } from '../../formats/memory-document';

/** Relative to the rule's base folder. Undefined if a limit of ours keeps us from knowing. */
export type Covered = readonly string[] | undefined;

const EVERY_FILE = ['**'];

export function without(files: readonly string[], others: readonly string[]): string[] {
  const taken = new Set(others);
  return files.filter((file) => !taken.has(file));
}

export class RuleReach {
  private readonly claudeSearch: ProjectSearch;

  constructor(
    private readonly copilotSearch: ProjectSearch,
    private readonly claude: Launch,
    private readonly base: string,
  ) {
    this.claudeSearch = searchOf(claude, copilotSearch.project, copilotSearch.pacer);
  }

  inClaude({ patterns }: Pick<MemoryDocument, 'patterns'>): Promise<Covered> {
    return this.covered(this.claudeSearch, patterns.length ? linesOfAll(patterns) : EVERY_FILE);
  }

  inCopilot(document: CopilotDocument): Promise<Covered> {
    const isAlways = isAlwaysAttached({ document, scopeKey: 'paths' });
    return this.byCopilot(isAlways ? EVERY_FILE : linesOfAll(document.patterns));
  }

  byCopilot(patterns: readonly string[]): Promise<Covered> {
    return this.covered(this.copilotSearch, patterns);
  }

  private async covered(search: ProjectSearch, lines: readonly string[]): Promise<Covered> {
    const { base, claude } = this;
    const keep = (file: string): boolean => !claude.disk.assistantFiles.isOwn(file);
    const { files, certain } = await matchingFiles(search, base, search.dialect.matcher(lines, base), { keep });
    return certain ? files.toSorted() : undefined;
  }
}
