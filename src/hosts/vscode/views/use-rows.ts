// Rows for how often each file was used.
import { count, figure } from '../../../base/display';
import {
  ENOUGH_CONVERSATIONS,
  isNeverUsed,
  type Usage,
  usageSummary,
  type Use,
  type UseKind,
  useShare,
} from '../../../model/conversation-use';
import { openAt } from '../opening';
import type { Session } from '../session';
import { KIND_ICONS } from './entry-rows';
import { fitted } from './fit';
import type { Row } from './row-tree';
import { useSentence } from './use-counts';

const ICONS: Readonly<Record<UseKind, string>> = {
  instructions: KIND_ICONS.instructions,
  skill: KIND_ICONS.skill,
  command: KIND_ICONS.command,
  subagent: KIND_ICONS.agent,
  note: 'note',
};

const GROUPS: readonly { readonly kind: UseKind; readonly label: string }[] = [
  { kind: 'skill', label: 'Skills' },
  { kind: 'command', label: 'Commands' },
  { kind: 'subagent', label: 'Subagents' },
  { kind: 'note', label: 'Notes' },
];

const useRow = (session: Session, use: Use): Row => ({
  key: use.path,
  ...fitted(use.name, useShare(use)),
  tooltip: `${use.name}\n${useSentence(use) || 'No conversation on disk could have used it.'}`,
  icon: ICONS[use.kind],
  command: openAt(session.uriOf(use.path)),
});

/** For the top of What Really Loaded: one row, which holds what was never used. */
export function summaryRows(session: Session, usage: Usage | undefined): Row[] {
  if (!usage?.conversations) return [];
  const tooltip = [
    `${count(usage.conversations, 'conversation')} on disk, with those of packages and worktrees: ${usageSummary(usage)}.`,
    `A file is judged once ${ENOUGH_CONVERSATIONS} of them could have used it. All Instructions has every count.`,
    ...(usage.isComplete ? [] : ['A transcript could not be read to its end, so a count may be too low.']),
  ];
  return [
    {
      key: 'use',
      ...fitted(count(usage.conversations, 'conversation'), usageSummary(usage)),
      tooltip: tooltip.join('\n'),
      icon: 'graph',
      children: usage.uses.filter(isNeverUsed).map((use) => useRow(session, use)),
    },
  ];
}

/** For All Instructions: what Claude takes up only when it needs it, the least used first. */
export function useGroups(session: Session, usage: Usage | undefined): Row[] {
  return GROUPS.flatMap(({ kind, label }) => {
    const uses = usage?.conversations ? usage.uses.filter((use) => use.kind === kind) : [];
    const unused = uses.filter(isNeverUsed).length;
    const description = figure(uses.length) + (unused ? ` · ${figure(unused)} never used` : '');
    const children = uses.toSorted((a, b) => a.conversations - b.conversations).map((use) => useRow(session, use));
    return uses.length ? [{ key: kind, label, description, icon: ICONS[kind], children }] : [];
  });
}
