import { LIMITS } from '../base/limits';
import type { Pacer } from '../base/pacer';
import type { FileSystem } from './file-system';

/** Where a line lies in its file, in bytes. */
export interface LinePlace {
  readonly offset: number;
  readonly length: number;
}

export interface LineSink {
  /** Matches, within one line, the ASCII that makes a line worth taking. Absent once no more lines are wanted. */
  readonly wanted: RegExp | undefined;
  /** The last line of a file comes again once it has its line break. */
  take(line: string, place: LinePlace): void;
  /** Is told the start of a wanted line that is past the limit. */
  skipLongLine(start: string): void;
}

class UnreadableFile extends Error {}

/** As a string, a chunk over 128 KB would outlast quick garbage collections, and pile up. */
const CHUNK_BYTES = 96 * 1024;
const LINE_START_BYTES = 1000;
const LINE_BREAK = 0x0a;

async function readAt(fileSystem: FileSystem, path: string, position: number, into: Buffer): Promise<Buffer> {
  const length = await fileSystem.readAt?.(path, position, into);
  if (length === undefined) throw new UnreadableFile(path);
  return into.subarray(0, length);
}

export async function lineAt(fileSystem: FileSystem, path: string, { offset, length }: LinePlace): Promise<string> {
  return (await readAt(fileSystem, path, offset, Buffer.allocUnsafe(length))).toString();
}

/** Follows a file of any size as it grows. Lines that are not wanted cost no work of their own, and no memory. */
export class LineFollower<Sink extends LineSink> {
  constructor(
    private readonly fileSystem: FileSystem,
    private readonly path: string,
    readonly sink: Sink,
    /** The start of the first line that has not been taken for good. */
    public offset = 0,
  ) {}

  /** Returns whether the file could be read. */
  async readUpTo(size: number, pacer: Pacer): Promise<boolean> {
    try {
      if (this.offset < size) await this.readChunks(size, pacer);
      return true;
    } catch (error) {
      if (error instanceof UnreadableFile) return false;
      throw error;
    }
  }

  private async readChunks(size: number, pacer: Pacer): Promise<void> {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    while (this.offset < size && this.sink.wanted) {
      await pacer.pause();
      const chunk = await readAt(this.fileSystem, this.path, this.offset, buffer);
      const wholeLines = chunk.subarray(0, chunk.lastIndexOf(LINE_BREAK) + 1);
      this.takeWanted(wholeLines);
      this.offset += wholeLines.length;
      if (!wholeLines.length && !(await this.takeUnbrokenLine(buffer))) return;
    }
  }

  private takeWanted(lines: Buffer): void {
    // As Latin-1, each byte is one character.
    const text = lines.toString('latin1');
    for (let from = 0; this.sink.wanted;) {
      const found = text.slice(from).search(this.sink.wanted);
      if (found < 0) return;
      const start = text.lastIndexOf('\n', from + found) + 1;
      from = text.indexOf('\n', from + found) + 1 || text.length;
      this.sink.take(lines.toString('utf8', start, from), { offset: this.offset + start, length: from - start });
    }
  }

  /** For a line that is longer than a chunk, or still being written. Returns whether it has ended. */
  private async takeUnbrokenLine(buffer: Buffer): Promise<boolean> {
    const { fileSystem, path, offset, sink } = this;
    const { length, hasEnded, isWanted } = await this.measureLine(buffer);
    if (isWanted && length <= LIMITS.transcriptLineBytes)
      sink.take(await lineAt(fileSystem, path, { offset, length }), { offset, length });
    else if (isWanted) sink.skipLongLine(await lineAt(fileSystem, path, { offset, length: LINE_START_BYTES }));
    if (hasEnded) this.offset += length;
    return hasEnded;
  }

  private async measureLine(buffer: Buffer): Promise<{ length: number; hasEnded: boolean; isWanted: boolean }> {
    let length = 0;
    let isWanted = false;
    let overlap = '';
    for (;;) {
      const chunk = await readAt(this.fileSystem, this.path, this.offset + length, buffer);
      const end = chunk.indexOf(LINE_BREAK) + 1;
      const text = overlap + chunk.toString('latin1', 0, end || chunk.length);
      isWanted ||= !!this.sink.wanted?.test(text);
      overlap = text.slice(-LINE_START_BYTES);
      length += end || chunk.length;
      if (end || !chunk.length) return { length, hasEnded: end > 0, isWanted };
    }
  }
}
