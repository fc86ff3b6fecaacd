import * as vscode from 'vscode';
import type { Source } from '../../../assistants/claude-code/entries';
import { printable, printableLines, withoutLinks } from '../../../base/display';
import type { Session } from '../session';

/** What a row stands for, for the commands of its menus. */
export interface RowSubject {
  readonly source?: Source;
  readonly note?: string;
  readonly conversation?: string;
}

export interface Row {
  /** Keeps a row's place and state across refreshes. The label, if absent. */
  readonly key?: string;
  readonly label: string;
  readonly description?: string;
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
}

interface PlacedRow extends Row {
  readonly id: string;
}

const TONES = { warning: 'list.warningForeground', muted: 'descriptionForeground' } as const;

function place(rows: readonly Row[], parentId: string): PlacedRow[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const key = row.key ?? row.label;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { ...row, id: `${parentId}/${key}#${seen.get(key)}` };
  });
}

/** A tree view of plain rows, worked out only while it is visible. */
export class RowTree implements vscode.TreeDataProvider<PlacedRow>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<PlacedRow>;
  private current: Promise<Content> | undefined;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    id: string,
    private readonly session: Session,
    private readonly compute: () => Promise<Content>,
    triggers: readonly vscode.Event<void>[],
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
    this.subscriptions = [this.changed, this.view, ...triggers.map((trigger) => trigger(() => this.refresh()))];
  }

  refresh(): void {
    this.current = undefined;
    this.changed.fire();
  }

  own(...disposables: vscode.Disposable[]): this {
    this.subscriptions.push(...disposables);
    return this;
  }

  async getChildren(parent?: PlacedRow): Promise<PlacedRow[]> {
    if (parent)
      return place(
        typeof parent.children === 'function' ? await parent.children() : (parent.children ?? []),
        parent.id,
      );
    const asked = (this.current ??= this.compute());
    const { rows, description, message } = await asked;
    // An answer that arrives after the question has changed is dropped.
    if (asked !== this.current) return this.getChildren();
    this.view.description = description && printable(description);
    this.view.message = message && withoutLinks(message);
    this.session.watchWhatIsKnown();
    return place(rows, '');
  }

  getTreeItem({
    id,
    label,
    description = '',
    tooltip,
    icon,
    tone,
    command,
    tags,
    children,
    expanded,
  }: PlacedRow): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    return {
      id,
      command,
      label: printable(label),
      description: printable(description),
      tooltip: printableLines(tooltip ?? `${label}\n${description}`.trim()),
      iconPath: icon ? new vscode.ThemeIcon(icon, tone && new vscode.ThemeColor(TONES[tone])) : undefined,
      contextValue: tags?.join(' '),
      collapsibleState: typeof children === 'function' || children?.length ? (expanded ? Expanded : Collapsed) : None,
      accessibilityInformation: { label: printable(description ? `${label}, ${description}` : label) },
    };
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}
