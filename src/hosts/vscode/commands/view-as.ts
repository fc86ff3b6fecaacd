import { findSubagents } from '../../../assistants/claude-code/listings/subagents';
import type { Viewpoint } from '../../../model/stack';
import type { Services } from '../services';
import { type Choice, pick } from './prompts';

const STARTS_WITH = { all: 'every launch file', managed: 'managed files only', none: 'no launch files' } as const;

export async function command({ session }: Services): Promise<void> {
  const agents = (await findSubagents(await session.launch())).map(
    ({ name, gets, memoryScope }): Choice<Viewpoint> => ({
      value: { kind: 'agent', name },
      group: 'Subagents',
      icon: 'hubot',
      label: name,
      description: `${STARTS_WITH[gets]}${memoryScope ? `, and its own ${memoryScope} memory` : ''}`,
    }),
  );
  session.viewAs(
    await pick<Viewpoint>('View As', [
      { value: { kind: 'main' }, icon: 'comment-discussion', label: 'The main conversation' },
      {
        value: { kind: 'compacted' },
        icon: 'fold',
        label: 'Just after compaction',
        description: 'launch files only, until the next read',
      },
      ...agents,
    ]),
  );
}
