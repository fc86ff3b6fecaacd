import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { type Connection, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { filterAsync } from '../../base/collections';
import { Debouncer } from '../../base/debouncer';
import { Queue } from '../../base/queue';
import { withLineEnding, withoutBom } from '../../base/text';
import type { LiveService } from '../../service/live-service';
import { isSameFile } from '../files';
import { pathOf } from './convert';
import { textsIn } from './custom-params';
import { METHODS } from './protocol';

const TYPING_PAUSE_MILLISECONDS = 80;
const LONGEST_TYPING_MILLISECONDS = 400;

export const comparable = (text: string): string => withLineEnding(withoutBom(text), '\n');

async function differsFromDisk(path: string, text: string, wasEdited: boolean): Promise<boolean> {
  const bytes = await readFile(path).catch(() => Buffer.of());
  // The editor decodes such a file in a way of its own, so only an edit shows a difference.
  if (!isUtf8(bytes)) return wasEdited;
  return comparable(bytes.toString()) !== comparable(text);
}

/** The editor's open documents. Those with unsaved text stand in for their files. */
export class Documents {
  readonly open = new TextDocuments(TextDocument);
  /** Undefined for a client that does not say: then it is those of `toCompare` that differ from the disk. */
  private reportedUnsaved: ReadonlySet<string> | undefined;
  /** A document that was neither opened nor edited since it last equalled its file may just be older than that. */
  private readonly toCompare = new Map<string, 'opened' | 'edited'>();
  /** The texts that the service has. A version would not do: it starts anew when a document is reopened. */
  private readonly given = new Map<string, string>();
  private readonly queue = new Queue();

  constructor(
    connection: Connection,
    private readonly service: LiveService,
  ) {
    const typing = new Debouncer(() => void this.sync(), TYPING_PAUSE_MILLISECONDS, LONGEST_TYPING_MILLISECONDS);
    const opening = new Set<string>();
    const settle = (uri: string): void => {
      this.toCompare.delete(uri);
      typing.schedule();
    };
    this.open.onDidOpen(({ document }) => {
      opening.add(document.uri);
      this.setOpen(document, true);
    });
    this.open.onDidChangeContent(({ document }) => {
      // Opening a document counts as its first change.
      this.toCompare.set(document.uri, opening.delete(document.uri) ? 'opened' : 'edited');
      typing.schedule();
    });
    this.open.onDidSave(({ document }) => settle(document.uri));
    this.open.onDidClose(({ document }) => {
      this.setOpen(document, false);
      settle(document.uri);
    });
    connection.onNotification(METHODS.unsaved, (params: unknown) => {
      this.reportedUnsaved = new Set(textsIn(params, 'uris'));
      typing.schedule();
    });
    this.open.listen(connection);
  }

  get files(): string[] {
    return this.open.keys().flatMap((uri) => pathOf(uri) ?? []);
  }

  /** A linked file can be open under several names. */
  findOpen(path: string): Promise<TextDocument[]> {
    return filterAsync(this.open.all(), ({ uri }) => isSameFile(pathOf(uri), path));
  }

  /** Resolves once the service has what the editor holds now. */
  sync(): Promise<void> {
    return this.queue.run(async () => {
      const candidates = this.reportedUnsaved ?? this.toCompare.keys();
      for (const uri of new Set([...this.given.keys(), ...candidates])) await this.give(uri);
    });
  }

  private setOpen({ uri }: TextDocument, isOpen: boolean): void {
    const path = pathOf(uri);
    if (path) this.service.setOpen(path, isOpen);
  }

  private async isUnsaved(uri: string, path: string, text: string): Promise<boolean> {
    if (this.reportedUnsaved) return this.reportedUnsaved.has(uri);
    const since = this.toCompare.get(uri);
    if (!since) return false;
    if (this.given.get(uri) === text || (await differsFromDisk(path, text, since === 'edited'))) return true;
    const wasEditedMeanwhile = this.open.get(uri)?.getText() !== text;
    if (!wasEditedMeanwhile) this.toCompare.delete(uri);
    return false;
  }

  private async give(uri: string): Promise<void> {
    const path = pathOf(uri);
    if (!path) return;
    const text = this.open.get(uri)?.getText();
    const unsaved = text !== undefined && (await this.isUnsaved(uri, path, text)) ? text : undefined;
    if (this.given.get(uri) === unsaved) return;
    if (unsaved === undefined) this.given.delete(uri);
    else this.given.set(uri, unsaved);
    await this.service.setUnsaved(path, unsaved);
  }
}
