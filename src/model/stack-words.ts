// The words about a stack that are the same for every assistant.
import { count, tokens } from '../base/display';
import { type Cut, type Loaded, type Scope, totalTokens, type Viewpoint } from './stack';

export const GROUP_TITLES = {
  launch: 'At launch',
  read: 'When this file is read',
  listed: 'Skills and subagents',
  notLoaded: 'Not loaded',
  undetermined: 'Could not be determined',
} as const;

export const SCOPES: Readonly<Record<Scope, string>> = {
  managed: 'managed',
  user: 'user',
  project: 'project',
  local: 'local',
  'auto-memory': 'auto memory',
  'agent-memory': 'subagent memory',
};

export const totals = (entries: readonly Pick<Loaded, 'tokens'>[]): string =>
  `${count(entries.length, 'file')}, ${tokens(totalTokens(entries))}`;

export const cutText = ({ lines, characters }: Cut): string =>
  `cut: ${lines ? `${count(lines, 'line')}, ` : ''}${count(characters, 'character')} lost`;

export function viewpointName(viewpoint: Viewpoint): string {
  switch (viewpoint.kind) {
    case 'main':
      return 'main conversation';
    case 'compacted':
      return 'just after compaction';
    case 'agent':
      return `subagent ${viewpoint.name}`;
  }
}
