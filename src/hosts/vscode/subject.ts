import * as vscode from 'vscode';
import { paths } from '../paths';
import { own } from './lifetime';
import { setContext } from './opening';

const KEY = 'subject';
const FILE_SCHEMES = ['file', 'git', 'vscode-notebook-cell'];

/** The file on disk that a URI stands for. */
export const fileOf = (uri: vscode.Uri | undefined): string | undefined =>
  uri && FILE_SCHEMES.includes(uri.scheme) ? uri.fsPath : undefined;

/** The file of the active tab. A tab that shows none, such as a page or our own documents, leaves `previous` in force. */
function activeFile(previous: string | undefined): string | undefined {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  if (all.every(({ tabs }) => !tabs.length)) return undefined;
  const input = activeTabGroup.activeTab?.input as { uri?: vscode.Uri; modified?: vscode.Uri } | undefined;
  const uri = input?.modified ?? input?.uri;
  return uri?.scheme === 'untitled' ? undefined : (fileOf(uri) ?? previous);
}

/** What a reload brings back. */
type Stored = Pick<Subject, 'active' | 'file' | 'isPinned'> & { readonly visited: string[] };

/** Which file the stack is shown for: the active one, unless the person pinned one or is reading through its stack. */
export class Subject {
  /** The file of the active tab. */
  active: string | undefined;
  file: string | undefined;
  isPinned: boolean;
  /** What was opened from the stack of `file`. */
  private visited: string[];
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly state: vscode.Memento) {
    own(vscode.window.tabGroups.onDidChangeTabs(() => this.followActiveTab()));
    own(vscode.window.tabGroups.onDidChangeTabGroups(() => this.followActiveTab()));
    const stored = state.get<Stored>(KEY);
    this.active = stored?.active;
    this.file = stored?.file;
    this.isPinned = stored?.isPinned ?? false;
    this.visited = stored?.visited ?? [];
    this.announce();
    this.followActiveTab();
  }

  /** Whether the stack on show is not that of the active file. */
  get isKept(): boolean {
    return this.file !== this.active;
  }

  /** Call before opening `file`. */
  keepFor(file: string): void {
    this.visited.push(file);
  }

  setPinned(isPinned: boolean): void {
    this.isPinned = isPinned;
    if (!isPinned) this.follow();
    this.announce();
  }

  private announce(): void {
    const { active, file, isPinned, visited } = this;
    void this.state.update(KEY, { active, file, isPinned, visited } satisfies Stored);
    setContext('pinned', isPinned);
    this.changed.fire();
  }

  private follow(): void {
    this.file = this.active;
    this.visited = [];
  }

  private followActiveTab(): void {
    const found = activeFile(this.active);
    const active = found && paths.resolve(found);
    if (active === this.active) return;
    this.active = active;
    const isVisiting = active !== undefined && this.visited.some((file) => paths.same(file, active));
    if (!this.isPinned && !isVisiting) this.follow();
    this.announce();
  }
}
