import * as vscode from 'vscode';
import { printable, printableLines, withoutLinks } from '../../../base/display';
import { DistinctNames } from '../../../base/distinct-names';
import { Refusal } from '../../../base/refusal';
import type { At } from '../../../service/context';
import { own } from '../lifetime';
import { setContext } from '../opening';
import { ServerDown, type ServerState } from '../server';
import type { Session } from '../session';
import { describe, fit, type Remarks } from './fit';

/** What a row stands for, for the commands of its menus. */
interface RowSubject {
  /** An instruction file, as the assistant names it. */
  readonly path?: string;
  readonly note?: string;
  readonly conversation?: string;
}

export interface Row {
  /** Keeps a row's place and state across refreshes. The label, if absent. */
  readonly key?: string;
  readonly label: string;
  readonly description?: string;
  /** In place of a description, in a row that is made to fit. */
  readonly remarks?: Remarks;
  readonly tooltip?: string;
  readonly icon?: string;
  readonly tone?: keyof typeof TONES;
  readonly command?: vscode.Command;
  /** Words that the `when` clauses of menus look for. */
  readonly tags?: readonly string[];
  readonly subject?: RowSubject;
  readonly children?: readonly Row[] | (() => Promise<readonly Row[]>);
  readonly expanded?: boolean;
}

export interface Content {
  readonly rows: readonly Row[];
  readonly description?: string;
  readonly message?: string;
  /** Which welcome text is true, where there are no rows. The manifest finds it as `<view id>.state`. */
  readonly state?: string;
}

interface PlacedRow extends Row {
  readonly id: string;
  readonly depth: number;
  /** The names that its children are told apart from. */
  readonly namesInView: readonly string[];
}

const TONES = { warning: 'list.warningForeground', muted: 'descriptionForeground' } as const;

const WITHOUT_SERVER: Readonly<Partial<Record<ServerState, Content>>> = {
  restarting: { rows: [], state: 'restarting', message: 'The server of Memory Stack stopped, and is starting again…' },
  stopped: { rows: [], state: 'stopped' },
};

const hasChildren = ({ children }: Row): boolean => typeof children === 'function' || !!children?.length;

/** Those of children too, unless they are made only when their row is opened. */
const namesIn = (rows: readonly Row[]): string[] =>
  rows.flatMap(({ label, remarks, children = [] }) => [
    ...(remarks ? [label] : []),
    ...(typeof children === 'function' ? [] : namesIn(children)),
  ]);

function fittedRow(row: Row, depth: number, names: DistinctNames): Row {
  const { label, remarks } = row;
  return remarks ? { tooltip: `${label}\n${describe(remarks)}`, ...row, ...fit(label, remarks, depth, names) } : row;
}

function place(rows: readonly Row[], parent?: PlacedRow): PlacedRow[] {
  const depth = parent ? parent.depth + 1 : 0;
  const namesInView = [...(parent?.namesInView ?? []), ...namesIn(rows)];
  const names = new DistinctNames(namesInView);
  const seen = new Map<string, number>();
  return rows.map((row) => {
    // The editor keeps a row as it first was, so one that gains children needs a new id to be expanded.
    const key = `${row.key ?? row.label}${hasChildren(row) ? '+' : ''}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { ...fittedRow(row, depth, names), id: `${parent?.id ?? ''}/${key}#${seen.get(key)}`, depth, namesInView };
  });
}

function collapsibleStateOf(row: Row): vscode.TreeItemCollapsibleState {
  if (!hasChildren(row)) return vscode.TreeItemCollapsibleState.None;
  return row.expanded ? vscode.TreeItemCollapsibleState.Expanded : vscode.TreeItemCollapsibleState.Collapsed;
}

/** A tree view of plain rows, worked out only while it is visible. */
export class RowTree implements vscode.TreeDataProvider<PlacedRow> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<PlacedRow>;
  private current: Promise<Content> | undefined;
  private state: string | undefined;

  constructor(
    private readonly name: string,
    private readonly session: Session,
    private readonly compute: () => Promise<Content>,
    triggers: readonly vscode.Event<unknown>[],
  ) {
    this.view = vscode.window.createTreeView(`memoryStack.${name}`, { treeDataProvider: this });
    own(this.view, ...triggers.map((trigger) => trigger(() => this.refresh())));
  }

  refresh(): void {
    this.current = undefined;
    // The editor waits a moment before it asks for the rows, and this should not.
    const withoutServer = WITHOUT_SERVER[this.session.server.state];
    if (withoutServer) this.showHeading(withoutServer);
    this.changed.fire();
  }

  async getChildren(parent?: PlacedRow): Promise<PlacedRow[]> {
    if (parent) return place(await this.childrenOf(parent), parent);
    const asked = (this.current ??= this.content());
    const content = await asked;
    // An answer that arrives after the question has changed is dropped.
    if (asked !== this.current) return this.getChildren();
    this.showHeading(content);
    return place(content.rows);
  }

  getTreeItem(row: PlacedRow): vscode.TreeItem {
    const { id, label, description = '', tooltip, icon, tone, command, tags } = row;
    const whole = (tooltip ?? `${label}\n${description}`).trim();
    return {
      id,
      command,
      label: printable(label),
      description: printable(description),
      tooltip: printableLines(whole),
      iconPath: icon ? new vscode.ThemeIcon(icon, tone && new vscode.ThemeColor(TONES[tone])) : undefined,
      contextValue: tags?.join(' '),
      collapsibleState: collapsibleStateOf(row),
      accessibilityInformation: { label: printable(whole.replace(/\n+/g, ', ')) },
    };
  }

  private async childrenOf({ children = [] }: Row): Promise<readonly Row[]> {
    if (typeof children !== 'function') return children;
    return children().catch((error: unknown) => [{ label: this.reasonFor(error), icon: 'warning' }]);
  }

  private async content(): Promise<Content> {
    const withoutServer = WITHOUT_SERVER[this.session.server.state];
    if (withoutServer) return withoutServer;
    if (!this.session.launchFolder) return { rows: [], state: 'noFolder' };
    return this.compute().catch((error: unknown) => ({ rows: [], state: 'failed', message: this.reasonFor(error) }));
  }

  private reasonFor(error: unknown): string {
    if (error instanceof Refusal || error instanceof ServerDown) return error.message;
    this.session.log.error(error as Error);
    return 'This could not be worked out. The Memory Stack output has the details.';
  }

  private showHeading({ description, message, state = 'ready' }: Content): void {
    this.view.description = description && printable(description);
    this.view.message = message && withoutLinks(message);
    if (state !== this.state) setContext(`${this.name}.state`, state);
    this.state = state;
  }
}

/** A view of the launch folder as a whole: another file refreshes it only if the launch folder changes with it. */
export function launchTree(
  name: string,
  session: Session,
  compute: (at: At) => Promise<Content>,
  triggers: readonly vscode.Event<unknown>[] = [],
): RowTree {
  return new RowTree(name, session, () => compute(session.at()), [session.onDidChange, ...triggers]);
}
