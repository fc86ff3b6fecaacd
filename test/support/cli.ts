import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { createSandbox, ROOT } from '../../scripts/editor/sandbox.mjs';

export const CLI = path.join(ROOT, 'dist/cli.js');

/** A throwaway project on the real disk, with the built command line to run in it under a 512 MB heap. */
export function project(files = {}, sandbox = createSandbox()) {
  onTestFinished(sandbox.remove);
  sandbox.write(files);
  const run = (...args) =>
    spawnSync(process.execPath, ['--max-old-space-size=512', CLI, ...args], {
      cwd: sandbox.project,
      env: sandbox.env,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      timeout: 50_000,
    });
  const json = (...args) => {
    const { stdout, stderr, status } = run(...args, '--json');
    if (status !== 0 && status !== 1) throw new Error(`exit ${status}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return { ...sandbox, run, json, relative: (file) => path.relative(sandbox.project, file).replaceAll('\\', '/') };
}
