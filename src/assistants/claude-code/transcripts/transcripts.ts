import { open } from 'node:fs/promises';
import type { Conversation } from '../../../analysis/observed';
import { LIMITS } from '../../../base/limits';
import { backgroundFileSystem } from '../../../workspace/node/file-system';
import type { ClaudeLaunch } from '../launch';
import { projectFolder } from '../memory/auto-memory';
import { LOAD_MARKERS, TranscriptDigest } from './digest';

const CHUNK_BYTES = 1024 * 1024;
const NEWLINE = 0x0a;
const MARKERS = LOAD_MARKERS.map((marker) => Buffer.from(marker));

const hasMarker = (bytes: Buffer): boolean => MARKERS.some((marker) => bytes.includes(marker));

/** Follows one transcript as it grows. Each call reads only what is new, through one reused buffer. */
class TranscriptTail {
  digest = new TranscriptDigest();
  /** The start of the first line that has not been taken yet. */
  private offset = 0;

  async readOn(path: string, size: number): Promise<void> {
    if (size < this.offset) [this.digest, this.offset] = [new TranscriptDigest(), 0];
    if (size === this.offset) return;
    const file = await open(path);
    try {
      let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      let inLongLine = false;
      for (let position = this.offset; position < size;) {
        const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
        const chunk = buffer.subarray(0, bytesRead);
        const end = chunk.lastIndexOf(NEWLINE) + 1;
        if (end) {
          this.take(chunk.subarray(inLongLine ? chunk.indexOf(NEWLINE) + 1 : 0, end));
          this.offset = position += end;
          inLongLine = false;
        } else if (bytesRead < buffer.length) {
          // The last line may be half written. If it is whole, taking it again later changes nothing.
          if (!inLongLine && chunk.at(-1) === '}'.charCodeAt(0)) this.take(chunk);
          return;
        } else if (!inLongLine && hasMarker(chunk) && buffer.length < LIMITS.transcriptLineBytes) {
          buffer = Buffer.allocUnsafe(buffer.length * 2);
        } else {
          if (!inLongLine && chunk.subarray(0, 1000).includes('"attachment"') && hasMarker(chunk))
            this.digest.skipLongRecord();
          position += bytesRead;
          inLongLine = true;
        }
      }
    } finally {
      await file.close();
    }
  }

  private take(lines: Buffer): void {
    for (let start = 0; start < lines.length;) {
      const end = lines.indexOf(NEWLINE, start) + 1 || lines.length;
      const line = lines.subarray(start, end);
      if (this.digest.wantsAnyLine || hasMarker(line)) this.digest.add(line.toString());
      start = end;
    }
  }
}

export const transcriptsFolder = (launch: ClaudeLaunch): string => projectFolder(launch, launch.folder);

/** Reads the load records of a launch folder's conversations. */
export class Transcripts {
  private tails = new Map<string, TranscriptTail>();

  /** Newest first. */
  async list(launch: ClaudeLaunch, most = Infinity): Promise<Conversation[]> {
    const fileSystem = backgroundFileSystem();
    const folder = transcriptsFolder(launch);
    const names = ((await fileSystem.list(folder)) ?? []).filter(
      ({ name, kind }) => kind === 'file' && /^(?!agent-).*\.jsonl$/.test(name),
    );
    const files = await Promise.all(
      names.map(async ({ name }) => {
        const path = launch.disk.paths.child(folder, name);
        return { path, id: name.slice(0, -'.jsonl'.length), ...(await fileSystem.probe(path)) };
      }),
    );
    const tails = new Map<string, TranscriptTail>();
    const conversations: Conversation[] = [];
    for (const { path, id, size, modified } of files.sort((a, b) => b.modified - a.modified).slice(0, most)) {
      const tail = this.tails.get(path) ?? new TranscriptTail();
      tails.set(path, tail);
      const failure = await tail.readOn(path, size).then(
        () => undefined,
        () => 'The transcript cannot be read, so what loaded could not be determined.',
      );
      const { version, loads, problem } = tail.digest;
      conversations.push({ id, version, modified, loads: [...loads.values()], problem: failure ?? problem });
    }
    this.tails = tails;
    return conversations;
  }
}
