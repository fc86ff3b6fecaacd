import { execFileSync, execSync } from 'node:child_process';
import { ROOT } from '../../scripts/editor/sandbox.mjs';

/** Checks a revision of this repository out in `folder`, and runs one of its npm scripts there. */
export function buildRevision(revision, folder, script) {
  execFileSync('git', ['clone', '--quiet', '--no-checkout', ROOT, folder]);
  execFileSync('git', ['checkout', '--quiet', revision], { cwd: folder });
  execSync(`npm ci --ignore-scripts && npm run ${script}`, { cwd: folder, stdio: 'ignore' });
}
