import type { Pacer } from '../../../base/pacer';
import { Queue } from '../../../base/queue';
import type { FileSystem, Probe } from '../../../workspace/file-system';
import { LineFollower, type LineSink, UnreadableFile } from '../../../workspace/line-follower';

export interface TranscriptFile extends Probe {
  readonly path: string;
  readonly id: string;
}

/** One transcript. Each update reads only the lines added since the last. */
export class FollowedTranscript<Digest extends LineSink> {
  private readonly queue = new Queue();
  private readonly follower: LineFollower;
  /** Its size at the last update. */
  size = 0;

  constructor(
    fileSystem: FileSystem,
    path: string,
    readonly digest: Digest,
  ) {
    this.follower = new LineFollower(fileSystem, path, digest);
  }

  /** False for a file that was cut short, which has to be read anew. */
  continuesIn({ size }: TranscriptFile): boolean {
    return size >= this.size;
  }

  /** Returns whether the file could be read. */
  async update({ size }: TranscriptFile, pacer: Pacer): Promise<boolean> {
    let isReadable = true;
    try {
      await this.queue.run(() => this.follower.readUpTo(size, pacer));
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      isReadable = false;
    }
    this.size = size;
    return isReadable;
  }
}
