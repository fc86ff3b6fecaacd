// Each probe runs in a process of its own, the way that the extension uses the engine, and prints JSON.
import fs from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { buildContextMap } from '../../src/analysis/context-map';
import { runChecks } from '../../src/analysis/findings/run-checks';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { takeInventory } from '../../src/assistants/claude-code/inventory';
import { Engine } from '../../src/assistants/engine';
import { Pacer } from '../../src/base/pacer';
import { realEnvironment } from '../../src/workspace/node/environment';
import { backgroundFileSystem } from '../../src/workspace/node/file-system';
import { LiveDisk } from '../../src/workspace/node/live-disk';
import { instructionFoldersOf, scanProject } from '../../src/workspace/scan';
import { fileAt } from './generate.mjs';

const launchFolder = process.cwd();
const calls = { probe: 0, list: 0, read: 0 };
const disk = backgroundFileSystem();
const counted = Object.fromEntries(
  Object.keys(calls).map((name) => [name, (path) => (calls[name]++, disk[name](path))]),
);
const engine = new Engine(counted, realEnvironment());
const stack = async (index) =>
  claudeCode.stack(await engine.launch(claudeCode, launchFolder), { file: `${launchFolder}/${fileAt(index)}` });
const editRule = (index) => fs.appendFileSync(`.claude/rules/rule-${index % 150}.md`, '.');

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function inSlices(work) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const milliseconds = await timed(async () => {
    const [launch, pacer] = [await engine.launch(claudeCode, launchFolder), new Pacer()];
    await work(launch, await scanProject(launch, pacer), pacer);
    await new Promise((resolve) => setTimeout(resolve, 2));
  });
  return { milliseconds, longestPause: delay.max / 1e6 };
}

const PROBES = {
  cold: async () => ({ milliseconds: await timed(() => stack(0)) }),

  async warm() {
    const cold = await timed(() => stack(0));
    const before = calls.probe + calls.list + calls.read;
    const times = [];
    for (let index = 1; index <= 200; index++) times.push(await timed(() => stack(index % 20)));
    const reads = calls.probe + calls.list + calls.read - before;
    const readBefore = calls.read;
    editRule(3);
    await engine.disk.refresh();
    await stack(0);
    return { cold, warm: times.sort((a, b) => a - b)[100], reads, readsAfterEdit: calls.read - readBefore };
  },

  check: () =>
    inSlices(async (launch, project, pacer) =>
      runChecks(await takeInventory(launch, instructionFoldersOf(project), pacer), pacer, { project }),
    ),
  map: () => inSlices((launch, project, pacer) => buildContextMap(claudeCode, launch, project, pacer)),

  async heap() {
    const live = new LiveDisk(engine.disk, () => undefined);
    const samples = [];
    let mostWatchers = 0;
    for (let step = 1; step <= 10_000; step++) {
      await stack((step * 7919) % 100_000);
      await live.watchWhatIsKnown();
      if (step % 10 === 0) {
        editRule(step / 10);
        await live.refreshNow();
      }
      mostWatchers = Math.max(mostWatchers, live.watcherCount);
      if (step !== 1000 && step !== 10_000) continue;
      await new Promise((resolve) => setTimeout(resolve, 500));
      globalThis.gc();
      samples.push({ heap: process.memoryUsage().heapUsed, mostWatchers });
    }
    live.dispose();
    return samples;
  },
};

PROBES[process.argv[2]]().then((result) => console.log(JSON.stringify(result)));
