import type { Feature } from '../../analysis/feature';
import { copilot } from '../../assistants/copilot/assistant';
import { isAttachable } from '../../assistants/copilot/files';
import type { CopilotInstruction, CopilotInventory } from '../../assistants/copilot/inventory';
import { Wording } from '../../assistants/copilot/wording';
import type { Entry } from '../../model/stack';
import { applyToNeverApplies } from './checks/apply-to-never-applies';
import { importIgnored } from './checks/import-ignored';
import { ruleDiffers } from './checks/rule-differs';
import { unchecked } from './checks/unchecked';

function describe({ file, when }: CopilotInstruction, { launch }: CopilotInventory): Partial<Entry> {
  const wording = new Wording(launch);
  if (isAttachable(file)) return { why: wording.reason(file) };
  return file.cause && when === 'never' ? wording.skipped(file, file.cause) : {};
}

export const copilotFeature: Feature = {
  assistant: copilot,
  checks: [applyToNeverApplies, importIgnored, ruleDiffers, unchecked],
  describe,
};
