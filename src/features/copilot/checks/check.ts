import type { Check, CheckInput } from '../../../analysis/findings/finding';
import type { CopilotInventory } from '../../../assistants/copilot/inventory';

export type CopilotInput = CheckInput<CopilotInventory>;

export type CopilotCheck = Check<CopilotInput>;
