import { count, figure } from '../../../base/display';
import { importTree } from '../../../model/import-tree';
import { arrivingAt, contextOf, type Loaded, type Skipped, totalTokens, type When } from '../../../model/stack';
import { GROUP_TITLES, listedSummary, totals, viewerName, viewpointName } from '../../../model/stack-words';
import { arrivalTitle } from '../../../model/words';
import type { StackAnswer } from '../../../service/stack';
import { paths } from '../../paths';
import type { Services } from '../services';
import type { Session } from '../session';
import { plain, visit } from './entry-rows';
import { briefTokens, fitted } from './fit';
import { type Content, type Row, RowTree } from './row-tree';
import { hookRow, listedRow, loadedRow, remedyRows, skippedRow } from './stack-rows';

/** More losses than this would push the stack itself out of sight. */
const MOST_LOSSES_IN_SIGHT = 3;
const VIEW_AS = { title: 'View As', command: 'memoryStack.viewAs' };
const SWITCH_FOLDER = { title: 'Switch Launch Folder', command: 'memoryStack.switchLaunchFolder' };
const NOTHING: Row = { label: 'Nothing', icon: 'blank' };
const OUTSIDE: Row = {
  label: 'Outside the launch folder',
  tooltip: 'This file is outside the launch folder, so no rules load for it. Click to switch.',
  icon: 'info',
  command: SWITCH_FOLDER,
};
const OUT_OF_REACH = { short: 'out of reach', sentence: 'it is not looked for from this launch folder' };
const ARRIVAL_ICONS = { launch: 'rocket', read: 'file-code' } as const;

function folderRow({ folders, subject }: Session, stack: StackAnswer): Row {
  const choice = folders.choiceFor(subject.file);
  const isGone = choice?.isGone;
  const remark = isGone
    ? `The folder that you chose is gone: ${choice.folder}`
    : 'The folder that the assistant starts in changes what it loads.';
  return {
    key: 'launch-folder',
    label: `Launched in ${paths.name(stack.launchFolder) || stack.launchFolder}`,
    description: isGone ? 'yours is gone' : choice && 'chosen',
    tooltip: `Launched in ${stack.shownPaths[stack.launchFolder]}\n${remark}\nClick to switch.`,
    icon: isGone ? 'warning' : 'root-folder',
    tone: isGone ? 'warning' : undefined,
    command: SWITCH_FOLDER,
  };
}

function headRows(session: Session, stack: StackAnswer): Row[] {
  const rows = [folderRow(session, stack)];
  if (session.view.assistant || stack.viewpoint.kind !== 'main') {
    const viewer = stack.viewpoint.kind === 'main' ? stack.assistantName : viewpointName(stack.viewpoint);
    const tooltip = `Viewing as ${viewerName(stack.assistantName, stack.viewpoint)}\nClick to change.`;
    rows.push({ key: 'view-as', label: `As: ${viewer}`, tooltip, icon: 'eye', command: VIEW_AS });
  }
  if (stack.failsToStart) {
    const { sentence, place } = stack.failsToStart;
    const label = `${stack.assistantName} does not start`;
    rows.push({ label, tooltip: plain(sentence), icon: 'error', tone: 'warning', command: place && visit(place) });
  }
  return rows;
}

/** Expanded, with the first few in sight. */
function lossGroup(label: string, tooltip: string, rows: readonly Row[]): Row[] {
  if (!rows.length) return [];
  const rest = rows.slice(MOST_LOSSES_IN_SIGHT);
  const more = { key: 'more', label: `and ${figure(rest.length)} more`, icon: 'ellipsis', children: rest };
  const children = rest.length > 1 ? [...rows.slice(0, MOST_LOSSES_IN_SIGHT), more] : rows;
  const description = figure(rows.length);
  return [{ label, tooltip, description, icon: 'warning', tone: 'warning', children, expanded: true }];
}

/** What would load from the folder that is used when none is chosen, and does not from the chosen one. */
async function lostBySwitch(session: Session, stack: StackAnswer): Promise<Skipped[]> {
  const { file } = session.subject;
  const usualFolder = session.folders.automaticFor(file);
  if (!usualFolder || usualFolder === session.launchFolder) return [];
  const usual = await session.server.ask('stack/get', { ...session.stackParams(file), launchFolder: usualFolder });
  const kept = new Set(contextOf(stack).map(({ path }) => path));
  const asSkipped = (entry: Loaded): Skipped =>
    stack.notLoaded.find(({ path }) => path === entry.path) ?? {
      ...entry,
      why: { ...entry.why, ...OUT_OF_REACH },
      isMistake: true,
    };
  return contextOf(usual)
    .filter(({ path }) => !kept.has(path))
    .map(asSkipped);
}

function arrivalGroup(stack: StackAnswer, when: When): Row {
  const files = arrivingAt(stack.loaded, when);
  const listed = arrivingAt(stack.listed, when);
  const rows = importTree(files).map((branch) => loadedRow(stack, branch));
  if (when === 'read') {
    rows.push(...listed.map((entry) => listedRow(stack, entry)));
    rows.push(...stack.notLoaded.filter(({ isBelowLaunch }) => isBelowLaunch).map((entry) => skippedRow(stack, entry)));
  } else if (listed.length) {
    rows.push(listedGroup(stack));
  }
  const empty = when === 'read' && stack.fileIsOutside ? OUTSIDE : NOTHING;
  const label = arrivalTitle(when, stack.words);
  return {
    label,
    description: briefTokens(totalTokens([...files, ...listed])),
    tooltip: [`${label}: ${totals(files, listed)}`, stack.words.remarks[when]].filter(Boolean).join('\n'),
    icon: ARRIVAL_ICONS[when],
    children: rows.length ? rows : [empty],
    expanded: true,
  };
}

function listedGroup(stack: StackAnswer): Row {
  const listed = arrivingAt(stack.listed, 'launch');
  return {
    key: 'listed',
    ...fitted(stack.words.listedTitle, '', briefTokens(totalTokens(listed))),
    tooltip: `${listedSummary(listed)}\nEach costs its line in every conversation, and its body only when it is used.`,
    icon: 'mortar-board',
    tone: listed.some(({ cut }) => cut) ? 'warning' : undefined,
    children: listed.map((entry) => listedRow(stack, entry)),
  };
}

/** Its rows are made when it is opened: there may be hundreds, and it is drawn again at each switch. */
function collapsedGroup<Item>(
  label: string,
  icon: string,
  noun: string,
  items: readonly Item[],
  rowOf: (item: Item) => Row,
): Row[] {
  const tooltip = `${label}: ${count(items.length, noun)}`;
  const children = (): Promise<Row[]> => Promise.resolve(items.map(rowOf));
  return items.length ? [{ label, icon, tooltip, description: figure(items.length), children }] : [];
}

function descriptionOf({ subject, folders }: Session, stack: StackAnswer): string {
  const project = folders.workspaceFolders.length > 1 ? paths.name(stack.launchFolder) : undefined;
  const kept = subject.isKept ? 'kept' : undefined;
  return [stack.file && paths.name(stack.file), subject.isPinned ? 'pinned' : kept, project]
    .filter(Boolean)
    .join(' · ');
}

const isEmpty = (stack: StackAnswer): boolean =>
  [stack.loaded, stack.listed, stack.hooks, stack.notLoaded, stack.undetermined].every((entries) => !entries.length);

async function content(session: Session): Promise<Content> {
  const stack = await session.stack();
  if (!stack) return { rows: [], state: 'noFolder' };
  const description = descriptionOf(session, stack);
  const head = headRows(session, stack);
  if (isEmpty(stack) && head.length === 1 && !session.folders.choiceFor(session.subject.file)) {
    return { rows: [], description, state: stack.file ? 'emptyForFile' : 'emptyAtLaunch' };
  }
  const lost = await lostBySwitch(session, stack);
  const toRows = (entries: readonly Skipped[]): Row[] =>
    entries.map((entry) => ({
      ...skippedRow(stack, entry),
      ...(entry.finding && { children: () => remedyRows(session, entry), expanded: true }),
    }));
  const notLoaded = stack.notLoaded.filter((entry) => !lost.includes(entry) && !entry.isBelowLaunch);
  const mistakes = notLoaded.filter(({ isMistake }) => isMistake);
  const intended = notLoaded.filter(({ isMistake }) => !isMistake);
  const rows = [
    ...head,
    ...lossGroup('Lost by launching here', 'These load when the launch folder is Automatic.', toRows(lost)),
    ...lossGroup('Not loaded, by mistake?', 'These look as if they were meant to load.', toRows(mistakes)),
    ...lossGroup(GROUP_TITLES.undetermined, 'These are past a limit of Memory Stack.', toRows(stack.undetermined)),
    arrivalGroup(stack, 'launch'),
    ...(stack.file ? [arrivalGroup(stack, 'read')] : []),
    ...collapsedGroup('Hooks that can add more', 'plug', 'hook', stack.hooks, hookRow),
    ...collapsedGroup(GROUP_TITLES.notLoaded, 'eye-closed', 'file', intended, (entry) => skippedRow(stack, entry)),
  ];
  return { rows, description };
}

export const stackView = ({ session }: Services): RowTree =>
  new RowTree('stack', session, () => content(session), [session.onDidChangeOrSwitch]);
