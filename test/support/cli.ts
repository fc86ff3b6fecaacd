import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { createSandbox, ROOT } from '../../scripts/editor/sandbox.mjs';

export const CLI = path.join(ROOT, 'dist/cli.js');

/** A throwaway project on the real disk, with the built command line to run in it. */
export function project(files = {}, sandbox = createSandbox(), nodeFlags = []) {
  onTestFinished(sandbox.remove);
  sandbox.write(files);
  const run = (...args) =>
    spawnSync(process.execPath, [...nodeFlags, CLI, ...args], {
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

/** For large or hostile input. Under this flag V8 turns down the build's code cache, so each run starts more slowly. */
export const projectIn512MB = (files = {}) => project(files, createSandbox(), ['--max-old-space-size=512']);
