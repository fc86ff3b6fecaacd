// `observed` over many large transcripts. TRANSCRIPTS=200 runs it at a tenth of the size.
import fs from 'node:fs';
import path from 'node:path';
import { createDemo, ROOT } from '../../scripts/editor/sandbox.mjs';
import { node, report, reportTimes } from './measuring.mjs';

const NEWEST = 'ada946a6-d65c-4d95-bb8f-e3ea694d5965.jsonl';
const MOST = Number(process.env.TRANSCRIPTS ?? 2000);

export const demoTranscript = () => fs.readFileSync(path.join(ROOT, 'media/demo/conversations/0', NEWEST));

/** Its time, and its peak memory. */
export function observe(where, cli) {
  const script = `process.on('exit', () => console.log(process.resourceUsage().maxRSS)); require(process.argv[1])`;
  const start = performance.now();
  const output = node(where, '-e', script, cli, 'observed', '--json');
  return { time: performance.now() - start, megabytes: Number(output.trim().split('\n').at(-1)) / 1024 };
}

/** A megabyte of shell commands and their output. */
function work(cwd) {
  const turn = (_, index) => {
    const id = `toolu_work${index}`;
    const call = { type: 'tool_use', id, name: 'Bash', input: { command: `cat src/api/orders.ts | head -${index}` } };
    const result = { type: 'tool_result', tool_use_id: id, content: 'x'.repeat(9700) };
    return [
      { type: 'assistant', cwd, timestamp: new Date(), message: { content: [call] } },
      { type: 'user', cwd, message: { content: [result] } },
    ];
  };
  const records = Array.from({ length: 100 }, turn).flat();
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function manyTranscripts(cli) {
  const demo = createDemo();
  try {
    const text = demo.read(path.join(demo.transcripts, NEWEST)) + work(demo.project);
    const [few, many] = [MOST / 10, MOST].map((count) => {
      for (let id = 0; id < count; id++) fs.writeFileSync(path.join(demo.transcripts, `${id}.jsonl`), text);
      return observe(demo, cli);
    });
    const sizes = `${many.megabytes.toFixed(0)} MB / ${few.megabytes.toFixed(0)} MB`;
    report(`Peak memory, ${MOST} transcripts of 1 MB / a tenth`, many.megabytes / few.megabytes, 1.2, sizes);
    reportTimes('Their time, the same', [many.time, few.time], 10);
  } finally {
    demo.remove();
  }
}
