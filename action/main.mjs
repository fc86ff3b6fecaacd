// The GitHub Action. Inputs and branch names reach programs as arguments, and never a shell.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fetchBase } from './history.mjs';

const ROOT = path.join(import.meta.dirname, '..');
const COMMAND_LINE = path.join(ROOT, 'dist/cli.js');

const input = (name) => process.env[`INPUT_${name.toUpperCase()}`] ?? '';
const folder = path.resolve(input('working-directory'));

/** Git holds no built code. This runs in the action's own folder, so nothing of the checked repository does. */
function build() {
  console.log('::group::Build Memory Stack');
  execSync('npm ci --ignore-scripts --include=dev --no-audit --no-fund', { cwd: ROOT, stdio: 'inherit' });
  const { status } = spawnSync(process.execPath, ['scripts/build.mjs'], { cwd: ROOT, stdio: 'inherit' });
  console.log('::endgroup::');
  if (status !== 0) throw new Error('Memory Stack could not be built.');
}

const memoryStack = (args, output) =>
  spawnSync(process.execPath, [COMMAND_LINE, ...args, `--cwd=${folder}`], {
    stdio: ['ignore', output, 'inherit'],
    encoding: 'utf8',
  });

function writeSummary(base) {
  const { status, stdout } = memoryStack(['diff', `${base}...`, '--markdown'], 'pipe');
  const text = status === 0 ? stdout : 'The changes could not be compared. The log says why.\n';
  fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, `### Memory Stack\n\n${text}`);
}

if (!fs.existsSync(COMMAND_LINE)) build();
const base = fetchBase(folder);
if (base) writeSummary(base);
const since = base && input('only-new') === 'true' ? [`--since=${base}`] : [];
const { status } = memoryStack(['check', '--format=github', `--fail-on=${input('fail-on')}`, ...since], 'inherit');
process.exitCode = status ?? 1;
