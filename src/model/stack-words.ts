// The words about a stack that are the same for every assistant.
import { groupBy } from '../base/collections';
import { count, tokens } from '../base/display';
import {
  contextOf,
  type Cut,
  type EntryKind,
  type Listed,
  type Loaded,
  type Scope,
  type Stack,
  totalTokens,
  type Viewpoint,
} from './stack';

export const GROUP_TITLES = {
  hooks: 'Hooks that can add context',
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

const KIND_NOUNS: Partial<Record<EntryKind, string>> = {
  instructions: 'listed file',
  agent: 'subagent',
  'output-style': 'output style',
};

export const kindNoun = (kind: EntryKind): string => KIND_NOUNS[kind] ?? kind;

/** Such as "2 skills, 1 subagent". */
export const listedSummary = (listed: readonly Listed[]): string =>
  [...groupBy(listed, ({ kind }) => kind)].map(([kind, group]) => count(group.length, kindNoun(kind))).join(', ');

export function totals(files: readonly Pick<Loaded, 'tokens'>[], listed: readonly Listed[] = []): string {
  const parts = [count(files.length, 'file'), listedSummary(listed), tokens(totalTokens([...files, ...listed]))];
  return parts.filter(Boolean).join(', ');
}

export const hasUnsaved = (stack: Stack): boolean =>
  [...contextOf(stack), ...stack.notLoaded].some(({ unsaved }) => unsaved);

export const cutText = ({ lines, characters }: Cut): string =>
  `cut: ${lines ? `${count(lines, 'line')}, ` : ''}${count(characters, 'character')} lost`;

export function viewpointName(viewpoint: Viewpoint): string {
  if (viewpoint.kind === 'agent') return `subagent ${viewpoint.name}`;
  return viewpoint.kind === 'main' ? 'main conversation' : 'just after compaction';
}

/** The assistant, and the viewpoint unless it is the usual one. */
export const viewerName = (assistantName: string, viewpoint: Viewpoint): string =>
  viewpoint.kind === 'main' ? assistantName : `${assistantName} (${viewpointName(viewpoint)})`;
