import type { Viewpoint } from '../../../model/stack';
import { viewpointName } from '../../../model/stack-words';
import type { Services } from '../services';
import { type Choice, pick } from './prompts';

const ICONS = { main: 'comment-discussion', compacted: 'fold', agent: 'hubot' } as const;

interface Viewer {
  /** Absent for the usual one. */
  readonly assistant?: string;
  readonly viewpoint: Viewpoint;
}

export async function command({ server, session }: Services): Promise<void> {
  const assistants = await server.ask('stack/viewpoints', session.at());
  const shown = await server.ask('stack/get', session.stackParams(undefined));
  const choices = assistants.flatMap(({ id, name, choices: own }, index) =>
    own.map(({ viewpoint, label, description }): Choice<Viewer> => {
      const isCurrent = name === shown.assistantName && viewpointName(viewpoint) === viewpointName(shown.viewpoint);
      return {
        value: { assistant: index ? id : undefined, viewpoint },
        group: viewpoint.kind === 'agent' ? 'Subagents' : name,
        icon: isCurrent ? 'check' : ICONS[viewpoint.kind],
        label,
        description: [isCurrent && 'current', description].filter(Boolean).join(' · '),
      };
    }),
  );
  // Subagents can be many, and would push another assistant out of sight.
  const isAgent = ({ value }: Choice<Viewer>): boolean => value.viewpoint.kind === 'agent';
  const { assistant, viewpoint } = await pick('View As', [
    ...choices.filter((it) => !isAgent(it)),
    ...choices.filter(isAgent),
  ]);
  session.viewAs(assistant, viewpoint);
}
