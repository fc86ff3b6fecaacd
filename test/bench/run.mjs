// Generates its projects, and prints ratios from this one run.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { forNode } from '../../scripts/bundling.mjs';
import { createSandbox, ROOT } from '../../scripts/editor/sandbox.mjs';
import { fileAt, generateProject } from './generate.mjs';

const CLI = path.join(ROOT, 'dist/cli.js');
const projects = {
  usual: generateProject(createSandbox('large'), { rules: 150, files: 1000 }),
  manyRules: generateProject(createSandbox('large'), { rules: 1500, files: 1000 }),
  medium: generateProject(createSandbox('large'), { rules: 150, files: 10_000 }),
  large: generateProject(createSandbox('large'), { rules: 150, files: 100_000 }),
};
process.on('exit', () => Object.values(projects).forEach((project) => project.remove()));
const PROBES = path.join(projects.usual.top, 'probes.cjs');
await build({
  ...forNode,
  entryPoints: [path.join(import.meta.dirname, 'probes.ts')],
  outfile: PROBES,
  logLevel: 'error',
});

// NODE_* variables can slow every start of Node.js, which would flatter the first ratio.
const node = ({ project, env }, ...args) =>
  execFileSync(process.execPath, args, {
    cwd: project,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('NODE_'))),
    maxBuffer: 1 << 28,
  });
const probe = (project, name) => JSON.parse(node(project, '--expose-gc', PROBES, name));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const processTime =
  (...args) =>
  () => {
    const start = performance.now();
    node(...args);
    return performance.now() - start;
  };

/** Takes turns, so that a busy moment of the machine hits every side alike. */
function medians(rounds, ...measures) {
  const results = Array.from({ length: rounds }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => median(results.map((round) => round[index])));
}

function report(measure, value, target, detail = '') {
  if (value > target) process.exitCode = 1;
  console.log(
    `${value <= target ? 'ok  ' : 'MISS'}  ${measure.padEnd(58)} ${String(Number(value.toPrecision(3))).padStart(7)}  at most ${String(target).padEnd(5)} ${detail}`,
  );
}

const ms = (...values) => values.map((value) => `${Number(value.toPrecision(3))} ms`).join(' / ');
const { usual, manyRules, medium, large } = projects;
console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0].model}\n`);

const explain = [CLI, 'explain', fileAt(0), '--json'];
const [bare, cold, coldMany] = medians(
  21,
  processTime(usual, '-e', '0'),
  processTime(usual, ...explain),
  processTime(manyRules, ...explain),
);
report('Cold explain / bare node', cold / bare, 4, ms(cold, bare));
report('Cold explain, 1,500 rules / 150', coldMany / cold, 10, ms(coldMany, cold));

const switches = Array.from({ length: 7 }, () => probe(usual, 'warm'));
const [warm, coldResolve] = ['warm', 'cold'].map((key) => median(switches.map((run) => run[key])));
report('Warm switch / cold resolve', warm / coldResolve, 0.02, ms(warm, coldResolve));
report('Disk calls in 200 switches in a known folder', switches[0].reads, 0);
report('Files read after one edited rule', switches[0].readsAfterEdit, 1);

const [inLarge, inSmall] = medians(
  21,
  () => probe(large, 'cold').milliseconds,
  () => probe(usual, 'cold').milliseconds,
);
report('Cold stack, 100,000 files / 1,000', inLarge / inSmall, 1.2, ms(inLarge, inSmall));

for (const name of ['check', 'map']) {
  const pauses = [];
  const run = (project) => () => {
    const { milliseconds, longestPause } = probe(project, name);
    pauses.push(longestPause);
    return milliseconds;
  };
  const [many, few] = medians(3, run(large), run(medium));
  report(
    `${name}, 100,000 files / 10,000`,
    many / few,
    12,
    `${ms(many, few)}; longest pause ${ms(Math.max(...pauses))}`,
  );
}

const [early, late] = probe(large, 'heap');
report(
  'Heap after 10,000 switches and 1,000 edits / after 1,000',
  late.heap / early.heap,
  1.1,
  [late, early].map(({ heap }) => `${(heap / 1e6).toFixed(1)} MB`).join(' / '),
);
report(
  'Most watchers in 10,000 switches / in the first 1,000',
  late.mostWatchers / early.mostWatchers,
  1.1,
  `${late.mostWatchers} / ${early.mostWatchers}`,
);

/** The peak memory of `observed` on a transcript padded to `megabytes`. */
function transcriptPeak(megabytes) {
  const file = path.join(usual.transcripts, 'conversation.jsonl');
  usual.write({ [file]: fs.readFileSync(path.join(ROOT, 'media/demo/conversation.jsonl')) });
  const megabyte = `${JSON.stringify({ type: 'user', version: '2.1.358', message: 'x'.repeat(9950) })}\n`.repeat(100);
  for (let written = 0; written < megabytes; written++) fs.appendFileSync(file, megabyte);
  const script = `process.on('exit', () => console.log(process.resourceUsage().maxRSS)); process.argv = ['', '', 'observed', '--json']; require(${JSON.stringify(CLI)})`;
  return Number(node(usual, '-e', script).toString().trim().split('\n').at(-1)) / 1024;
}
const [small, huge] = [transcriptPeak(50), transcriptPeak(500)];
report('Peak memory, 500 MB transcript / 50 MB', huge / small, 1.2, `${huge.toFixed(0)} MB / ${small.toFixed(0)} MB`);
