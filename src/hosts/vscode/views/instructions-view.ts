import * as vscode from 'vscode';
import { groupBy } from '../../../base/collections';
import { count, figure, tokens } from '../../../base/display';
import { isTelling, type Use, useShare } from '../../../model/conversation-use';
import { totalTokens } from '../../../model/stack';
import { GROUP_TITLES } from '../../../model/stack-words';
import type { At } from '../../../service/context';
import type { InstructionEntry } from '../../../service/instructions';
import { SOURCE } from '../../lsp/protocol';
import { paths } from '../../paths';
import { own } from '../lifetime';
import { openAt } from '../opening';
import type { Services } from '../services';
import { iconOf, plain, tagsOf } from './entry-rows';
import { briefTokens, fitted } from './fit';
import { type Content, launchTree, type Row, type RowTree } from './row-tree';
import { UseCounts, useSentence } from './use-counts';
import { useGroups } from './use-rows';

const GROUPS = [
  { key: 'launch', label: 'At every launch', icon: 'rocket' },
  { key: 'folder', label: 'With their folder', icon: 'folder-opened' },
  { key: 'pattern', label: 'With matching files', icon: 'filter' },
  { key: 'undetermined', label: GROUP_TITLES.undetermined, icon: 'question' },
  { key: 'never', label: 'Never', icon: 'eye-closed' },
] as const;
/** By `vscode.DiagnosticSeverity`. */
const SEVERITY_ICONS = ['error', 'warning', 'info', 'lightbulb'];
const MOST_FILE_ROWS = 100;
const SCAN_MESSAGES = {
  complete: undefined,
  cancelled: 'The scan was cancelled, so files in subfolders may be missing. Check Project scans again.',
  'past-limit': 'The project is past the scan limit, so files in subfolders may be missing.',
};

const findingsIn = (uri: vscode.Uri): vscode.Diagnostic[] =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === SOURCE);

const isLoading = (when: InstructionEntry['when']): boolean => when !== 'never' && when !== 'undetermined';

async function appliesToRow({ server, session }: Services, at: At, entry: InstructionEntry): Promise<Row> {
  const { path, name, when } = entry;
  if (when === 'launch') return { label: 'Applies to every file', icon: 'files' };
  const { base, files, certain } = await server.ask('instructions/appliesTo', { ...at, path });
  const children = files.slice(0, MOST_FILE_ROWS).map((file): Row => ({
    key: file,
    ...fitted(file, ''),
    tooltip: file,
    icon: 'file',
    command: openAt(session.uriOf(paths.resolve(base, file))),
  }));
  const amount = `${certain ? '' : 'at least '}${count(files.length, 'file')}`;
  if (files.length > MOST_FILE_ROWS) {
    const list = { title: `${name} applies to ${amount}`, base, files };
    const command = { title: 'Search All', command: 'memoryStack.showFiles', arguments: [list] };
    const label = `and ${figure(files.length - MOST_FILE_ROWS)} more`;
    children.push({ label, description: 'search all', icon: 'search', command });
  }
  return { key: 'applies', label: `Applies to ${amount}`, icon: 'files', children };
}

function findingRow(uri: vscode.Uri, { message, code, severity, range }: vscode.Diagnostic): Row {
  const label = String(typeof code === 'object' ? code.value : code);
  const line = range.start.line + 1;
  const icon = SEVERITY_ICONS[severity];
  return { label, description: `line ${line}`, tooltip: message, icon, command: openAt(uri, line) };
}

function instructionRow(services: Services, at: At, entry: InstructionEntry, use: Use | undefined): Row {
  const { session } = services;
  const { path, name, shownPath, why, when, size } = entry;
  const uri = session.uriOf(path);
  const findings = findingsIn(uri);
  const findingRows = findings.map((finding) => findingRow(uri, finding));
  const loads = isLoading(when);
  const facts = size ? [`${count(size.lines, 'line')}, ${tokens(size.tokens)}`] : [];
  // What loads at every launch has no share worth the room.
  const reason = use && isTelling(use) && loads && when !== 'launch' ? useShare(use) : why.short;
  const cost = loads && size ? briefTokens(size.tokens) : '';
  return {
    key: path,
    ...fitted(name, findings.length ? count(findings.length, 'finding') : reason, cost),
    tooltip: [shownPath, plain(why.sentence), ...facts, useSentence(use)].join('\n'),
    ...iconOf(entry),
    ...(findings.some(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning) && { tone: 'warning' }),
    command: why.place && openAt(session.uriOf(why.place.path), why.place.line),
    tags: tagsOf(entry),
    subject: { path },
    children: loads ? async () => [...findingRows, await appliesToRow(services, at, entry)] : findingRows,
  };
}

async function content(services: Services, counts: UseCounts, at: At): Promise<Content> {
  const { assistantName, countsUse, entries, scan } = await services.server.ask('instructions/list', at);
  if (countsUse) services.session.inBackground(counts.update(at));
  const groups = groupBy(entries, ({ when }) => when);
  const rows = GROUPS.flatMap((heading): Row[] => {
    const group = groups.get(heading.key) ?? [];
    const cost = isLoading(heading.key)
      ? ` · ${briefTokens(totalTokens(group.flatMap(({ size }) => size ?? [])))}`
      : '';
    const children = group.map((entry) =>
      instructionRow(services, at, entry, countsUse ? counts.of(entry.path) : undefined),
    );
    return group.length ? [{ ...heading, description: figure(group.length) + cost, children, expanded: true }] : [];
  });
  return {
    rows: [...rows, ...(countsUse ? useGroups(services.session, counts.usage) : [])],
    description: at.assistant && assistantName,
    message: SCAN_MESSAGES[scan],
    state: scan === 'complete' ? 'empty' : 'partial',
  };
}

/** Fires when our own findings change, not another extension's. */
function onDidChangeFindings(listener: (event: unknown) => unknown): vscode.Disposable {
  const marked = new Set<string>();
  return vscode.languages.onDidChangeDiagnostics((event) => {
    const ours = event.uris.filter((uri) =>
      findingsIn(uri).length ? marked.add(uri.fsPath) : marked.delete(uri.fsPath),
    );
    if (ours.length) listener(event);
  });
}

export function instructionsView(services: Services): RowTree {
  const { server, session } = services;
  const counts = new UseCounts(session);
  const tree = launchTree('instructions', session, () => content(services, counts, session.viewedAt()), [
    onDidChangeFindings,
    counts.onDidChange,
  ]);
  // Its rows count the findings, and those that need the scan should be among them.
  own(tree.view.onDidChangeVisibility(({ visible }) => visible && session.inBackground(server.check())));
  return tree;
}
