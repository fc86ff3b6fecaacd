import { spawnSync } from 'node:child_process';

/** Runs Node.js in a project, and gives its output. Exit code 1 is that of `check` with findings. */
export function node({ project, env, node: program = process.execPath }, ...args) {
  // NODE_* variables can slow every start of Node.js, which would flatter the ratios to a bare one.
  const plain = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('NODE_')));
  const options = { cwd: project, env: plain, encoding: 'utf8', maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  if (status !== 0 && (status !== 1 || stderr)) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr}`);
  return stdout;
}

export const processTime =
  (...args) =>
  () => {
    const start = performance.now();
    node(...args);
    return performance.now() - start;
  };

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Takes turns, so that a busy moment of the machine hits every side alike. */
export function medians(rounds, ...measures) {
  const results = Array.from({ length: rounds }, () => measures.map((measure) => measure()));
  return measures.map((_, index) => median(results.map((round) => round[index])));
}

const rounded = (value) => String(Number(value.toPrecision(3)));

export const ms = (...values) => values.map((value) => `${rounded(value)} ms`).join(' / ');

/** Without a target, the figure is only stated. */
export function report(measure, value, target, detail = '') {
  const isMiss = value > (target ?? Infinity);
  if (isMiss) process.exitCode = 1;
  const wanted = target === undefined ? '' : `at most ${target}`;
  console.log(
    `${isMiss ? 'MISS' : 'ok  '}  ${measure.padEnd(60)} ${rounded(value).padStart(7)}  ${wanted.padEnd(13)} ${detail}`,
  );
}

export const reportTimes = (measure, [time, base], target) => report(measure, time / base, target, ms(time, base));
