import { readFile } from 'node:fs/promises';
import { type Connection, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Debouncer } from '../../base/debouncer';
import { Queue } from '../../base/queue';
import { withLineEnding } from '../../base/text';
import type { LiveService } from '../../service/live-service';
import { pathOf } from './convert';
import { METHODS } from './protocol';

const TYPING_PAUSE_MILLISECONDS = 80;
const LONGEST_TYPING_MILLISECONDS = 400;

async function differsFromDisk(document: TextDocument, path: string): Promise<boolean> {
  const bytes = await readFile(path).catch(() => undefined);
  const saved = new TextDecoder().decode(bytes);
  return withLineEnding(saved, '\n') !== withLineEnding(document.getText(), '\n');
}

/** The editor's open documents. Those with unsaved text stand in for their files. */
export class Documents {
  readonly open = new TextDocuments(TextDocument);
  /** Undefined for a client that does not say: then it is those that were edited and differ from the disk. */
  private reportedUnsaved: ReadonlySet<string> | undefined;
  private readonly edited = new Set<string>();
  /** The version of each document whose text the service has. */
  private readonly given = new Map<string, number>();
  private readonly queue = new Queue();

  constructor(
    connection: Connection,
    private readonly service: () => LiveService,
  ) {
    const typing = new Debouncer(() => void this.sync(), TYPING_PAUSE_MILLISECONDS, LONGEST_TYPING_MILLISECONDS);
    const opening = new Set<string>();
    const settle = (uri: string): void => {
      this.edited.delete(uri);
      typing.schedule();
    };
    this.open.onDidOpen(({ document }) => {
      opening.add(document.uri);
      this.setOpen(document, true);
    });
    this.open.onDidChangeContent(({ document }) => {
      // Opening a document counts as its first change.
      if (!opening.delete(document.uri)) this.edited.add(document.uri);
      typing.schedule();
    });
    this.open.onDidSave(({ document }) => settle(document.uri));
    this.open.onDidClose(({ document }) => {
      this.setOpen(document, false);
      settle(document.uri);
    });
    connection.onNotification(METHODS.unsaved, ({ uris }: { uris: string[] }) => {
      this.reportedUnsaved = new Set(uris);
      typing.schedule();
    });
    this.open.listen(connection);
  }

  get files(): string[] {
    return this.open.keys().flatMap((uri) => pathOf(uri) ?? []);
  }

  /** Resolves once the service has what the editor holds now. */
  sync(): Promise<void> {
    return this.queue.run(async () => {
      for (const uri of new Set([...this.given.keys(), ...(this.reportedUnsaved ?? this.edited)])) await this.give(uri);
    });
  }

  private setOpen({ uri }: TextDocument, isOpen: boolean): void {
    const path = pathOf(uri);
    if (path) this.service().setOpen(path, isOpen);
  }

  private async isUnsaved(document: TextDocument, path: string): Promise<boolean> {
    if (this.reportedUnsaved) return this.reportedUnsaved.has(document.uri);
    if (!this.edited.has(document.uri)) return false;
    if (this.given.get(document.uri) === document.version || (await differsFromDisk(document, path))) return true;
    this.edited.delete(document.uri);
    return false;
  }

  private async give(uri: string): Promise<void> {
    const path = pathOf(uri);
    const document = this.open.get(uri);
    if (!path) return;
    if (document && (await this.isUnsaved(document, path))) {
      if (this.given.get(uri) === document.version) return;
      this.given.set(uri, document.version);
      await this.service().setUnsaved(path, document.getText());
    } else if (this.given.delete(uri)) {
      await this.service().setUnsaved(path, undefined);
    }
  }
}
