import { describeSkipped, describeSource } from '../../assistants/claude-code/describe';
import type { ClaudeInstruction, ClaudeInventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { storeHolding } from '../../assistants/claude-code/memory/store';
import { Wording } from '../../assistants/claude-code/wording';
import type { Entry, Explanation, Stack } from '../../model/stack';

export function describe(instruction: ClaudeInstruction, { launch }: ClaudeInventory): Partial<Entry> {
  const { source, document, cause } = instruction;
  const wording = new Wording(launch);
  return cause ? describeSkipped(wording, { source, document, cause }) : describeSource(wording, instruction);
}

const onDemand = (what: string): Explanation => ({
  code: 'on-demand',
  short: 'on demand',
  sentence: `${what}, which Claude opens only when it wants to`,
});

export async function explainUnlisted(
  launch: ClaudeLaunch,
  stack: Stack,
  path: string,
): Promise<Explanation | undefined> {
  const { paths } = launch.disk;
  const skill = [...stack.listed, ...stack.notLoaded].find(
    (it) => it.kind === 'skill' && paths.name(it.path) === 'SKILL.md' && paths.contains(paths.parent(it.path), path),
  );
  if (skill) return onDemand(`it is a file of the skill ${skill.name}`);
  return (await storeHolding(launch, path)) ? onDemand('it is a note') : undefined;
}
