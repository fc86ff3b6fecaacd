import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { GitFailure } from './port';
import { exitOf, type GitRunner } from './run';

export interface GitObject {
  readonly size: number;
  /** Empty unless contents were asked for. */
  readonly bytes: Uint8Array;
}

interface Request {
  resolve(object: GitObject): void;
  reject(error: unknown): void;
}

/** One `git cat-file` for any number of objects. It answers in order: a header line, then the contents and a line break. */
export class ObjectReader {
  private child?: ChildProcessWithoutNullStreams;
  private failure?: Error;
  private readonly requests: Request[] = [];
  private chunks: Buffer[] = [];
  private bytesAwaited = 0;

  constructor(
    private readonly git: GitRunner,
    private readonly mode: '--batch' | '--batch-check',
  ) {}

  get(object: string): Promise<GitObject> {
    if (this.failure) return Promise.reject(this.failure);
    this.child ??= this.start();
    this.child.stdin.write(`${object}\n`);
    return new Promise((resolve, reject) => this.requests.push({ resolve, reject }));
  }

  close(): void {
    this.child?.stdin.end();
    this.failure ??= new GitFailure('Git has stopped.');
  }

  private start(): ChildProcessWithoutNullStreams {
    const child = this.git.start(['cat-file', this.mode]);
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    const fail = (failure: Error): void => {
      this.failure = failure;
      for (const request of this.requests.splice(0)) request.reject(failure);
    };
    exitOf(child).then(() => fail(new GitFailure('Git has stopped.')), fail);
    return child;
  }

  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.bytesAwaited -= chunk.length;
    if (this.bytesAwaited > 0) return;
    let rest = Buffer.concat(this.chunks);
    for (let used = this.answerFrom(rest); used > 0; used = this.answerFrom(rest)) rest = rest.subarray(used);
    this.chunks = [rest];
  }

  /** Returns the length of the answer at the start of `output`, or 0 if it is not whole yet. */
  private answerFrom(output: Buffer): number {
    const start = output.indexOf('\n') + 1;
    if (!start) return 0;
    const [object, type, sizeText] = output.toString('latin1', 0, start - 1).split(' ');
    if (sizeText === undefined) {
      this.requests.shift()?.reject(new GitFailure(`Git says: object ${object} is ${type}`));
      return start;
    }
    const size = Number(sizeText);
    const end = this.mode === '--batch' ? start + size + 1 : start;
    this.bytesAwaited = end - output.length;
    if (this.bytesAwaited > 0) return 0;
    this.requests.shift()?.resolve({ size, bytes: output.subarray(start, end - 1) });
    return end;
  }
}
