import type { Check, CheckInput } from '../../../analysis/findings/finding';
import type { ClaudeInstruction, ClaudeInventory } from '../../../assistants/claude-code/inventory';
import type { Parsed } from '../../../assistants/inventory';

export type ClaudeInput = CheckInput<ClaudeInventory>;

export type ClaudeCheck = Check<ClaudeInput>;

/** An instruction whose text was read. */
export type Readable = ClaudeInstruction & Parsed;
