import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { dirname } from 'node:path';
import type { Variables } from '../../base/environment';
import { GitFailure } from './port';

// Together with running plumbing only, these keep a repository's configuration from starting a program or a fetch.
const SAFE_OPTIONS = ['--no-pager', '--literal-pathspecs', '-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never'];
const SAFE_VARIABLES = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0' };

// A git hook sets the first four for its own repository. The others would change what our questions mean.
const NOT_INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|CONFIG|\w+_PATHSPECS)$/i;

/** Git's own words, on one line. */
function causeIn(errorOutput: string): string {
  const fromFirstError = errorOutput.slice(Math.max(0, errorOutput.search(/^(fatal|error): /m)));
  const words = fromFirstError.replace(/^(fatal|error): /gm, '').trim();
  return words.replace(/\s*\n\s*/g, ' ');
}

/** Runs git in one checkout. */
export class GitRunner {
  constructor(
    private readonly checkout: string,
    private readonly variables: Variables,
  ) {}

  start(args: readonly string[]): ChildProcessWithoutNullStreams {
    const inherited = Object.entries(this.variables).filter(([name]) => !NOT_INHERITED.test(name));
    const child = spawn('git', ['-C', this.checkout, ...SAFE_OPTIONS, ...args], {
      // Windows looks for the program in the working folder first.
      cwd: dirname(process.execPath),
      env: { ...Object.fromEntries(inherited), ...SAFE_VARIABLES },
      windowsHide: true,
    });
    // If git stops before it has read its input, its exit says why.
    child.stdin.on('error', () => undefined);
    return child;
  }

  /** Git's output. An exit with 1 and no complaint is its way to say "none". */
  async text(args: readonly string[], input = ''): Promise<string> {
    const child = this.start(args);
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output += chunk));
    child.stdin.end(input);
    await exitOf(child);
    return output;
  }

  /** For commands that are given `-z`. */
  async records(args: readonly string[], input?: string): Promise<string[]> {
    return (await this.text(args, input)).split('\0').filter(Boolean);
  }
}

export function exitOf(child: ChildProcessWithoutNullStreams): Promise<void> {
  let errorOutput = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => (errorOutput += chunk));
  return new Promise((resolve, reject) => {
    child.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      reject(new GitFailure(code === 'ENOENT' ? 'Git is not installed.' : `Git did not start: ${message}`));
    });
    child.on('close', (status, signal) => {
      if (status === 0 || (status === 1 && !errorOutput)) resolve();
      else reject(new GitFailure(`Git says: ${causeIn(errorOutput) || `stopped with ${signal ?? status}`}`));
    });
  });
}
