import * as vscode from 'vscode';
import type { Loaded, Skipped } from '../../../assistants/claude-code/entries';
import { explainingPlace, GROUPS, loadedAt } from '../../../assistants/claude-code/wording';
import { count, tokens } from '../../../base/display';
import { type Branch, importTree } from '../../../model/import-tree';
import { SCOPES, totals, viewpointName } from '../../../model/stack-words';
import { openAt } from '../ranges';
import type { Services } from '../services';
import type { Answer, Session } from '../session';
import { type Content, type Row, RowTree } from './row-tree';
import { iconOf, tagsOf } from './source-rows';

const GROUP_ICONS = { launch: 'rocket', read: 'file-code', notLoaded: 'eye-closed', undetermined: 'question' } as const;
const SWITCH_FOLDER = { title: 'Switch Launch Folder', command: 'memoryStack.switchLaunchFolder' };
const OUTSIDE: Row = {
  label: 'This file is outside the launch folder',
  description: 'reading it loads no rules',
  icon: 'info',
  command: SWITCH_FOLDER,
};

function entryRow(session: Session, { launch, wording }: Answer, entry: Loaded | Skipped): Row {
  const { source, document } = entry;
  const cause = 'cause' in entry ? entry.cause : undefined;
  const why = 'cause' in entry ? wording.cause(entry) : wording.reason(entry);
  const size = 'tokens' in entry ? entry.tokens : document?.tokens;
  const facts = [SCOPES[source.scope], ...(size === undefined ? [] : [tokens(size)])].join(' · ');
  const place = explainingPlace(entry);
  const isMadeUp = 'reason' in entry && entry.reason.kind === 'made-up-index';
  const opensNothing =
    cause && place.path === source.path && ['folder', 'special', 'dangling-link', 'link-loop'].includes(cause.kind);
  return {
    key: source.path,
    label: wording.name(source),
    description: `${document?.unsaved ? '● unsaved · ' : ''}${why} · ${facts}`,
    tooltip: [
      wording.absolute(source.path),
      why,
      `${facts}${size === undefined ? '' : ' (an estimate)'}`,
      ...(document?.unsaved ? ['Unsaved: Claude sees this once you save.'] : []),
    ].join('\n'),
    ...iconOf(source, cause),
    ...('cut' in entry && entry.cut && { tone: 'warning' }),
    command: isMadeUp
      ? { title: 'Show', command: 'memoryStack.showContext' }
      : opensNothing
        ? undefined
        : openAt(session.uriOf(launch, place.path), place.line),
    tags: [
      ...tagsOf(source, cause, !!document),
      ...(place.path !== source.path && (document ?? cause?.kind === 'excluded') ? ['opensElsewhere'] : []),
    ],
    subject: { source },
  };
}

function headRows(session: Session, { stack, wording }: Answer): Row[] {
  const rows: Row[] = [
    {
      key: 'launch-folder',
      label: `Launched in ${wording.paths.name(stack.launchFolder) || stack.launchFolder}`,
      description: `${wording.absolute(stack.launchFolder)}${session.chosenFolder ? ' · your choice' : ''}`,
      tooltip: `${stack.launchFolder}\nThe folder that Claude Code starts in changes what it loads. Click to switch.`,
      icon: 'root-folder',
      command: SWITCH_FOLDER,
    },
  ];
  if (stack.viewpoint.kind !== 'main')
    rows.push({
      label: `Viewing as: ${viewpointName(stack.viewpoint)}`,
      icon: 'eye',
      command: { title: 'View As', command: 'memoryStack.viewAs' },
    });
  return rows;
}

async function content(session: Session): Promise<Content> {
  const answer = await session.answer(session.file);
  await vscode.commands.executeCommand('setContext', 'memoryStack.state', answer ? 'ready' : 'noFolder');
  if (!answer) return { rows: [] };
  const { stack, wording } = answer;
  const description =
    stack.file && `${wording.paths.name(stack.file)}${stack.fileIsOutside ? ' · outside the launch folder' : ''}`;
  if (
    !stack.loaded.length &&
    !stack.notLoaded.length &&
    !stack.undetermined.length &&
    stack.viewpoint.kind === 'main'
  ) {
    return { rows: [], description: `launched in ${wording.absolute(stack.launchFolder)}` };
  }
  const toRow = (entry: Loaded | Skipped): Row => entryRow(session, answer, entry);
  const branchRow = ({ entry, imports }: Branch): Row => ({
    ...toRow(entry),
    children: imports.map(branchRow),
    expanded: true,
  });
  const loadedGroup = (when: Loaded['when']): Row => {
    const entries = loadedAt(stack, when);
    const children = entries.length
      ? importTree(entries).map(branchRow)
      : [when === 'read' && stack.fileIsOutside ? OUTSIDE : { label: 'Nothing', icon: 'blank' }];
    return {
      label: GROUPS[when].title,
      icon: GROUP_ICONS[when],
      description: `${totals(entries)} · ${GROUPS[when].compaction}`,
      children,
      expanded: true,
    };
  };
  const skippedGroup = (group: 'notLoaded' | 'undetermined'): Row[] => {
    const children = stack[group]
      .map(toRow)
      .sort((a, b) => Number(b.tone === 'warning') - Number(a.tone === 'warning'));
    const description = `${count(children.length, 'file')} · ${GROUPS[group].compaction}`;
    return children.length
      ? [
          {
            label: GROUPS[group].title,
            icon: GROUP_ICONS[group],
            description,
            children,
            expanded: group === 'undetermined',
          },
        ]
      : [];
  };
  return {
    description,
    rows: [
      ...headRows(session, answer),
      loadedGroup('launch'),
      ...(stack.file ? [loadedGroup('read')] : []),
      ...skippedGroup('undetermined'),
      ...skippedGroup('notLoaded'),
    ],
  };
}

export const stackView = ({ session }: Services): RowTree =>
  new RowTree('memoryStack.stack', session, () => content(session), [session.onDidChangeOrSwitch]);
