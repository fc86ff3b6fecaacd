import type { AdviceInput, Reads } from '../../../analysis/cost/advisor';
import type { ClaudeInstruction, ClaudeInventory } from '../../../assistants/claude-code/inventory';
import type { Parsed } from '../../../assistants/inventory';

export interface ClaudeAdviceInput extends AdviceInput {
  readonly inventory: ClaudeInventory;
}

/** A file that steps are proposed for. */
export interface AdvisedFile extends ClaudeAdviceInput {
  readonly file: ClaudeInstruction & Parsed;
  readonly reads?: Reads;
  /** The names of the other assistants that get its text. */
  readonly others: readonly string[];
  /** Whether teammates get it. */
  readonly isShared: boolean;
  /** The new files that steps have been proposed for, so that no two steps name one. */
  readonly taken: Set<string>;
  /** The page for the parts of a section, by the section's title. */
  readonly sharedPages: Map<string, string>;
}
