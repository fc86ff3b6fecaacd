// Generates its projects, and prints ratios from this one run.
// Usage: node test/bench/run.mjs [cold|warm|scale|typing|edits|memory|transcripts|search]…
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { forNode } from '../../scripts/bundling.mjs';
import { createSandbox, ROOT } from '../../scripts/editor/sandbox.mjs';
import {
  CLAUDE_MEM_ENABLED,
  claudeMemFiles,
  moreObservations,
  nodeWithSqlite,
  runSql,
} from '../support/add-ons/fixtures.mjs';
import { edits } from './edits.mjs';
import { fileAt, generateProject, withCodex, withHistory } from './generate.mjs';
import { median, medians, ms, node, processTime, report, reportTimes } from './measuring.mjs';
import { demoTranscript, manyTranscripts, observe } from './transcripts.mjs';
import { typing } from './typing.mjs';

const CLI = path.join(ROOT, 'dist/cli.js');
const USUAL = { rules: 150, files: 1000 };

const sandboxes = [];
process.on('exit', () => sandboxes.forEach((sandbox) => sandbox.remove()));

function project(shape) {
  sandboxes.push(createSandbox('large'));
  return generateProject(sandboxes.at(-1), shape);
}

const usual = withCodex(project(USUAL));
let largeProject;
const large = () => (largeProject ??= project({ ...USUAL, files: 100_000 }));
const monorepo = (size) => withHistory(project({ rules: size, packages: size, files: 40 * size, memoryEvery: 1 }));
let bothSizes;
const monorepos = () => (bothSizes ??= [monorepo(1500), monorepo(150)]);

const PROBES = path.join(usual.top, 'probes.cjs');
const entryPoints = [path.join(import.meta.dirname, 'probes.ts')];
await build({ ...forNode, entryPoints, outfile: PROBES, logLevel: 'error' });
const probe = (where, name) => JSON.parse(node(where, '--expose-gc', PROBES, name));

/** The command line as a Node.js other than that of the build finds it. */
function withoutCache() {
  const copy = path.join(usual.top, 'dist');
  fs.cpSync(path.dirname(CLI), copy, { recursive: true, filter: (from) => path.basename(from) !== 'cache' });
  return path.join(copy, 'cli.js');
}

function coldStart() {
  const explain = ['explain', fileAt(0), '--json'];
  const [bare, cold, uncached, withSkills, codex, copilot, manyRules] = medians(
    41,
    processTime(usual, '-e', '0'),
    processTime(usual, CLI, ...explain),
    processTime(usual, withoutCache(), ...explain),
    processTime(project({ ...USUAL, skills: 100 }), CLI, ...explain),
    processTime(usual, CLI, ...explain, '--assistant=codex'),
    processTime(usual, CLI, ...explain, '--assistant=copilot'),
    processTime(project({ ...USUAL, rules: 1500 }), CLI, ...explain),
  );
  reportTimes('Cold explain / bare node', [cold, bare], 3.3);
  reportTimes('The same without the code cache', [uncached, bare]);
  reportTimes('The same with 100 skills', [withSkills, bare]);
  reportTimes('Cold explain, Codex / Claude Code', [codex, cold], 1);
  reportTimes('Cold explain, Copilot / Claude Code', [copilot, cold], 1);
  reportTimes('Cold explain, 1,500 rules / 150', [manyRules, cold], 10);
}

function warmSwitch() {
  const runs = Array.from({ length: 7 }, () => probe(usual, 'warm'));
  const times = ['warm', 'cold'].map((key) => median(runs.map((run) => run[key])));
  reportTimes('Warm switch / cold resolve', times, 0.02);
  report('Disk calls in 200 switches in a known folder', runs[0].reads, 0);
  report('Files read after one edited rule', runs[0].readsAfterEdit, 1);
  const coldStack = (where) => () => probe(where, 'cold').milliseconds;
  reportTimes('Cold stack, 100,000 files / 1,000', medians(21, coldStack(large()), coldStack(usual)), 1.2);
}

function checkWithout(where, code) {
  const file = where.at('.memory-stack.json');
  return () => {
    fs.writeFileSync(file, JSON.stringify({ findings: { [code]: 'off' } }));
    const time = processTime(where, CLI, 'check')();
    fs.rmSync(file);
    return time;
  };
}

function scale() {
  const [whole, tenth] = monorepos();
  for (const args of [['check'], ['diff', 'HEAD']]) {
    const times = medians(3, processTime(whole, CLI, ...args), processTime(tenth, CLI, ...args));
    reportTimes(`${args[0]}, 1,500 rules and packages and 60,000 files / a tenth`, times, 10);
  }
  const pauses = [];
  const map = (where) => () => {
    const { milliseconds, longestPause } = probe(where, 'map');
    pauses.push(longestPause);
    return milliseconds;
  };
  const [many, few] = medians(3, map(whole), map(tenth));
  report('The map, the same', many / few, 10, `${ms(many, few)}; longest pause ${ms(Math.max(...pauses))}`);
  const times = medians(7, processTime(tenth, CLI, 'check'), checkWithout(tenth, 'stale-reference'));
  reportTimes('check, with stale-reference / without', times, 1.33);
}

/** The peak memory of `observed` on a transcript padded to `megabytes`. */
function transcriptPeak(megabytes) {
  const file = path.join(usual.transcripts, 'conversation.jsonl');
  usual.write({ [file]: demoTranscript() });
  const megabyte = `${JSON.stringify({ type: 'user', version: '2.1.358', message: 'x'.repeat(9950) })}\n`.repeat(100);
  for (let written = 0; written < megabytes; written++) fs.appendFileSync(file, megabyte);
  return observe(usual, CLI).megabytes;
}

function memory() {
  // V8 goes on compiling for the first 15,000 switches or so, and its code counts as heap.
  const [early, level, late] = probe(large(), 'heap');
  const heaps = [late, level].map(({ heap }) => `${(heap / 1e6).toFixed(1)} MB`).join(' / ');
  report('Heap after 30,000 switches and 3,000 edits / after half', late.heap / level.heap, 1.1, heaps);
  const watchers = [late.mostWatchers, early.mostWatchers];
  report('Most watchers in those switches / in the first 1,000', watchers[0] / watchers[1], 1.1, watchers.join(' / '));
  const [small, huge] = [transcriptPeak(50), transcriptPeak(500)];
  report('Peak memory, 500 MB transcript / 50 MB', huge / small, 1.2, `${huge.toFixed(0)} MB / ${small.toFixed(0)} MB`);
}

function search() {
  const where = project({ rules: 0, files: 0, packages: 0 });
  where.write({ ...CLAUDE_MEM_ENABLED, ...claudeMemFiles() });
  runSql(where.at('~/.claude-mem/claude-mem.db'), moreObservations(100_000, 1000));
  const [time] = medians(5, processTime({ ...where, node: nodeWithSqlite() }, CLI, 'search', 'kept in cents'));
  report('Seconds to search 100,000 observations', time / 1000, 1);
}

const PARTS = {
  cold: coldStart,
  warm: warmSwitch,
  scale,
  typing: () => typing(...monorepos()),
  edits: () => edits({ cli: CLI, project, probe, usual: USUAL, monorepos }),
  memory,
  transcripts: () => manyTranscripts(CLI),
  search,
};
const asked = process.argv.slice(2);
console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0].model}\n`);
for (const name of asked.length ? asked : Object.keys(PARTS)) await PARTS[name]();
