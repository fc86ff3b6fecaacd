// Runs the tests inside the real extension host, then those that drive the packaged extension through its page.
// Usage: node test/editor/run.mjs [host|page] [part of a title]
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import Mocha from 'mocha';
import { runInHost } from '../../scripts/editor/host.mjs';
import { createDemo } from '../../scripts/editor/sandbox.mjs';

const HOST_TIME_LIMIT_MILLISECONDS = 15 * 60_000;
const [only, title = ''] = process.argv.slice(2);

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
      runInHost(demo, workspace, path.join(import.meta.dirname, 'host/index.cjs')),
      pause(HOST_TIME_LIMIT_MILLISECONDS, undefined, { ref: false }),
    ]);
    // A killed extension host exits with 0, so only its report counts.
    const results = fs.existsSync(report)
      ? JSON.parse(fs.readFileSync(report, 'utf8'))
      : [{ title: 'the extension host', error: 'ended without a report' }];
    for (const result of results)
      console.log(result.error ? `  FAILED ${result.title}\n${result.error}\n` : `  ok ${result.title}`);
    const failed = results.filter(({ error }) => error).length;
    return { passed: results.length - failed, failed };
  } finally {
    demo.remove();
  }
}

async function pageTests() {
  const mocha = new Mocha({ timeout: 240_000, fgrep: title || undefined, slow: 20_000 });
  const folder = path.join(import.meta.dirname, 'page');
  for (const name of fs.readdirSync(folder).filter((it) => it.endsWith('.test.mjs')))
    mocha.addFile(path.join(folder, name));
  await mocha.loadFilesAsync();
  return new Promise((resolve) => {
    const runner = mocha.run((failed) => resolve({ passed: runner.stats.passes, failed }));
  });
}

const total = { passed: 0, failed: 0 };
for (const [name, run] of Object.entries({ host: hostTests, page: pageTests })) {
  if (only && only !== name) continue;
  const { passed, failed } = await run();
  total.passed += passed;
  total.failed += failed;
}
console.log(`Editor tests: ${total.passed} passed, ${total.failed} failed`);
process.exit(total.failed || !total.passed ? 1 : 0);
