// Builds the package when npm packs it or installs it from git.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');

// For a global install from git, which is how pre-commit installs a hook, npm leaves the dev dependencies out.
if (!fs.existsSync(path.join(root, 'node_modules/esbuild'))) {
  const args = ['ci', '--global=false', `--prefix=${root}`, '--include=dev', '--ignore-scripts', '--no-audit'];
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, stdio: 'inherit' });
}
await import('./build.mjs');
