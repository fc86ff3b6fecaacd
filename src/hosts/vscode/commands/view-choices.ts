// The commands that choose whose stack is shown, and from where.
import type { Viewpoint } from '../../../model/stack';
import { viewpointName } from '../../../model/stack-words';
import { paths } from '../../paths';
import type { Services } from '../services';
import { pickLaunchFolder } from './pick-launch-folder';
import { type Choice, pick } from './prompts';

const AUTOMATIC = {
  value: undefined,
  icon: 'sync',
  label: 'Automatic',
  description: 'the workspace folder that holds the file',
};

const ICONS = { main: 'comment-discussion', compacted: 'fold', agent: 'hubot' } as const;

interface Viewer {
  /** Absent for the usual one. */
  readonly assistant?: string;
  readonly viewpoint: Viewpoint;
}

export async function viewAs({ server, session }: Services): Promise<void> {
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
  const agentsLast = choices.toSorted((a, b) => Number(isAgent(a)) - Number(isAgent(b)));
  const { assistant, viewpoint } = await pick('View As', agentsLast);
  session.viewAs(assistant, viewpoint);
}

export async function switchLaunchFolder(services: Services): Promise<void> {
  const { session } = services;
  const root = session.folders.rootOf(session.subject.file);
  const title = root ? `Switch Launch Folder of ${paths.name(root)}` : 'Switch Launch Folder';
  session.chooseFolder(await pickLaunchFolder(services, title, [AUTOMATIC]));
}

export const pin = ({ session }: Services): void => session.subject.setPinned(true);

export const unpin = ({ session }: Services): void => session.subject.setPinned(false);
