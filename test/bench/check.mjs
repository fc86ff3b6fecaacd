// A cold `check`, against that of another revision.
// Usage: node test/bench/check.mjs <revision, or its built cli.js> [repository]…
import path from 'node:path';
import { createSandbox, ROOT } from '../../scripts/editor/sandbox.mjs';
import { generateProject, withHistory } from './generate.mjs';
import { median, medians, processTime, report, reportTimes } from './measuring.mjs';
import { buildRevision } from './revision.mjs';

/** With 9, the ratio of the usual project moves by 0.05 from run to run. */
const ROUNDS = 21;
const TARGET = 1.33;

const [other, ...repositories] = process.argv.slice(2);
if (!other) throw new Error('Name the revision to compare with.');

const usual = createSandbox('large');
process.on('exit', () => usual.remove());

function otherCli() {
  if (other.endsWith('cli.js')) return path.resolve(other);
  const folder = path.join(usual.top, 'revision');
  buildRevision(other, folder, 'build');
  return path.join(folder, 'dist/cli.js');
}

const sides = [path.join(ROOT, 'dist/cli.js'), otherCli()];
const timesIn = (project) => medians(ROUNDS, ...sides.map((cli) => processTime({ ...usual, project }, cli, 'check')));

withHistory(generateProject(usual, { rules: 150, files: 1000 }));
reportTimes('check on the usual project / the other revision', timesIn(usual.project), TARGET);

const ratios = repositories.map((repository) => {
  const times = timesIn(repository);
  reportTimes(`The same on ${path.basename(repository)}`, times);
  return times[0] / times[1];
});
if (ratios.length) report('The median of those repositories', median(ratios), TARGET);
