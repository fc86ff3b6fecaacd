// Runs the tests inside the real extension host, and those that drive the packaged extension through its page.
// Usage: node test/editor/run.mjs [host|page|seeing,map] [pattern of titles]
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import Mocha from 'mocha';
import { runInHost, WINDOWS_AT_ONCE } from '../../scripts/editor/host.mjs';
import { createDemo } from '../../scripts/editor/sandbox.mjs';
import { FOR_HOST } from './lean.mjs';
import { resultsOf } from './results.cjs';

const HOST_TIME_LIMIT_MILLISECONDS = 15 * 60_000;
const [only, title = ''] = process.argv.slice(2);

const print = ({ title, milliseconds, error }) =>
  console.log(error ? `  FAILED ${title}\n${error}\n` : `  ok ${title} (${(milliseconds / 1000).toFixed(1)} s)`);

async function hostTests() {
  const demo = createDemo();
  const [workspace, report] = ['two.code-workspace', 'report.json'].map((name) => path.join(demo.top, name));
  demo.write({
    '~/blog/CLAUDE.md': 'Write plainly.\n',
    '~/blog/post.txt': 'Hello\n',
    [workspace]: JSON.stringify({ folders: [{ path: demo.project }, { path: demo.at('~/blog') }] }),
  });
  demo.env.MEMORY_STACK_TEST = JSON.stringify({
    report,
    title,
    project: demo.project,
    home: demo.home,
    transcripts: demo.transcripts,
  });
  try {
    await Promise.race([
      runInHost(demo, workspace, path.join(import.meta.dirname, 'host/index.cjs'), FOR_HOST),
      pause(HOST_TIME_LIMIT_MILLISECONDS, undefined, { ref: false }),
    ]);
    // A killed extension host exits with 0, so only its report counts.
    const results = fs.existsSync(report)
      ? JSON.parse(fs.readFileSync(report, 'utf8'))
      : [{ title: 'the extension host', error: 'ended without a report' }];
    results.forEach(print);
    return results;
  } finally {
    demo.remove();
  }
}

/** A job for each file. The largest come first, so that none is left to run alone at the end. */
async function pageJobs() {
  const folder = path.join(import.meta.dirname, 'page');
  const files = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.test.mjs'))
    .map((name) => path.join(folder, name))
    .sort((a, b) => fs.statSync(b).size - fs.statSync(a).size);
  const jobs = [];
  // Mocha loads through globals, so one file at a time.
  for (const file of files) {
    const mocha = new Mocha({ timeout: 240_000, grep: title || undefined }).addFile(file);
    await mocha.loadFilesAsync();
    jobs.push({ name: path.basename(file, '.test.mjs'), run: () => resultsOf(mocha, print) });
  }
  return jobs;
}

const isWanted = ({ name }) => !only || only.split(',').includes(name) || (only === 'page' && name !== 'host');
const waiting = [{ name: 'host', run: hostTests }, ...(await pageJobs())].filter(isWanted);
const results = [];

async function work() {
  while (waiting.length) {
    const { name, run } = waiting.shift();
    const start = Date.now();
    const ofJob = await run();
    if (ofJob.length) console.log(`${name}: ${Math.round((Date.now() - start) / 1000)} s`);
    results.push(...ofJob);
  }
}

await Promise.all(Array.from({ length: WINDOWS_AT_ONCE }, work));
const failed = results.filter(({ error }) => error).length;
console.log(`Editor tests: ${results.length - failed} passed, ${failed} failed`);
process.exit(failed || !results.length ? 1 : 0);
