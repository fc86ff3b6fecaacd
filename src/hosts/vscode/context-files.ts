import * as vscode from 'vscode';
import { getOrMake } from '../../base/collections';
import { Refusal } from '../../base/refusal';
import type { ContextLine, ContextParams } from '../../service/effective-context';
import { own } from './lifetime';
import { ServerDown } from './server';
import type { Session } from './session';

const SCHEME = 'memory-stack';

function readOnly(): never {
  throw vscode.FileSystemError.NoPermissions('The effective context is read-only.');
}

/**
 * The read-only, live documents that hold what the assistant gets. Plain text, so that nothing in them is a link but ours.
 * They are a file system because the editor restores only files after a reload; a URI holds its whole question.
 */
export class ContextFiles implements vscode.FileSystemProvider, vscode.DocumentLinkProvider {
  /** Follows the stack on show. */
  readonly activeUri = vscode.Uri.from({ scheme: SCHEME, path: '/Effective Context' });
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private readonly contents = new Map<string, Promise<readonly ContextLine[]>>();
  /** The editor reads a file again only if its time has moved on. */
  private modified = Date.now();

  readonly createDirectory = readOnly;
  readonly writeFile = readOnly;
  readonly delete = readOnly;
  readonly rename = readOnly;

  constructor(private readonly session: Session) {
    own(
      vscode.workspace.registerFileSystemProvider(SCHEME, this, { isReadonly: true, isCaseSensitive: true }),
      vscode.languages.registerDocumentLinkProvider({ scheme: SCHEME }, this),
      session.onDidChange(() => this.outdate(() => true)),
      session.subject.onDidChange(() => this.outdate((query) => !query)),
    );
  }

  /** Fails here, with a clear message, if the question has no answer. */
  async uriFor(question: ContextParams): Promise<vscode.Uri> {
    const uri = this.activeUri.with({ query: JSON.stringify(question) });
    this.outdate((query) => query === uri.query);
    await this.linesOf(uri);
    return uri;
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readDirectory(): [] {
    return [];
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    if (uri.path !== this.activeUri.path) return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    const mtime = this.modified;
    return { type: vscode.FileType.File, ctime: 0, mtime, size: (await this.readFile(uri)).length };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const lines = await this.linesOrReason(uri);
    // The editor would take a file with a NUL for a binary one.
    return Buffer.from(lines.map(({ text }) => text.replaceAll('\0', '␀')).join('\n'));
  }

  async provideDocumentLinks({ uri }: vscode.TextDocument): Promise<vscode.DocumentLink[]> {
    return (await this.linesOrReason(uri)).flatMap(({ link, origin }, line) => {
      if (!link || !origin) return [];
      const target = this.session.uriOf(origin.path).with({ fragment: `L${origin.line}` });
      return [new vscode.DocumentLink(new vscode.Range(line, link.start, line, link.end), target)];
    });
  }

  private async ask({ query }: vscode.Uri): Promise<ContextLine[]> {
    const { session } = this;
    const params = query ? (JSON.parse(query) as ContextParams) : session.stackParams(session.subject.file);
    return session.server.ask('context/lines', params);
  }

  private linesOf(uri: vscode.Uri): Promise<readonly ContextLine[]> {
    return getOrMake(this.contents, uri.query, () => this.ask(uri));
  }

  private linesOrReason(uri: vscode.Uri): Promise<readonly ContextLine[]> {
    return this.linesOf(uri).catch((error: unknown) => {
      if (error instanceof Refusal || error instanceof ServerDown) return [{ text: error.message }];
      throw error;
    });
  }

  private outdate(isStale: (query: string) => boolean): void {
    for (const query of this.contents.keys()) if (isStale(query)) this.contents.delete(query);
    this.modified = Math.max(Date.now(), this.modified + 1);
    const open = vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === SCHEME && isStale(uri.query));
    if (open.length) this.changed.fire(open.map(({ uri }) => ({ uri, type: vscode.FileChangeType.Changed })));
  }
}
