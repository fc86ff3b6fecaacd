import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { createSandbox, ROOT } from '../../scripts/editor/sandbox.mjs';

export const CLI = path.join(ROOT, 'dist/cli.js');

const CPU_SECONDS = 50;
/** Only for a run that waits for ever. A busy machine can stretch any other, so its limit is processor time. */
const HANG_MILLISECONDS = 10 * 60_000;
const WITHIN_CPU_LIMIT =
  process.platform === 'win32' ? [] : ['/bin/sh', '-c', `ulimit -t ${CPU_SECONDS} && exec "$@"`, 'sh'];

/** For a file of long runs, which have their own limit. */
export const liftTestTimeout = () => vi.setConfig({ testTimeout: HANG_MILLISECONDS });

/** A throwaway project on the real disk, with the built command line to run in it. */
export function project(files = {}, sandbox = createSandbox(), nodeFlags = []) {
  onTestFinished(sandbox.remove);
  sandbox.write(files);
  const [program, ...words] = [...WITHIN_CPU_LIMIT, process.execPath, ...nodeFlags, CLI];
  const run = (...args) =>
    spawnSync(program, [...words, ...args], {
      cwd: sandbox.project,
      env: sandbox.env,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      timeout: HANG_MILLISECONDS,
    });
  const json = (...args) => {
    const { stdout, stderr, status } = run(...args, '--json');
    if (status !== 0 && status !== 1) throw new Error(`exit ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { ...sandbox, run, json, relative: (file) => path.relative(sandbox.project, file).replaceAll('\\', '/') };
}

/** For large or hostile input. Under this flag V8 turns down the build's code cache, so each run starts more slowly. */
export const projectIn512MB = (files = {}) => project(files, createSandbox(), ['--max-old-space-size=512']);
