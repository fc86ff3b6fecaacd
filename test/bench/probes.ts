// Each probe runs in a process of its own, the way that the language server uses the service, and prints JSON.
import fs from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as pause } from 'node:timers/promises';
import { LiveService } from '../../src/service/live-service';
import { realEnvironment } from '../../src/workspace/node/environment';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { fileAt } from './generate.mjs';

const launchFolder = process.cwd();
const calls = { probe: 0, list: 0, read: 0 };
const disk = blockingFileSystem();
const fileSystem = Object.fromEntries(
  Object.keys(calls).map((name) => [name, (path) => (calls[name]++, disk[name](path))]),
);
const service = new LiveService({
  machine: { fileSystem, environment: realEnvironment() },
  onChange: () => undefined,
  onScan: () => () => undefined,
});
const stack = (index) => service.ask('stack/get', { launchFolder, file: fileAt(index), fromEditor: true });
const editRule = (index) => fs.appendFileSync(`.claude/rules/rule-${index % 150}.md`, '.');

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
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
    await service.refresh();
    await stack(0);
    return { cold, warm: times.sort((a, b) => a - b)[100], reads, readsAfterEdit: calls.read - readBefore };
  },

  async map() {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    const milliseconds = await timed(() => service.ask('map/get', { launchFolder }));
    return { milliseconds, longestPause: delay.max / 1e6 };
  },

  async rename() {
    await service.ask('map/get', { launchFolder });
    const moves = [{ from: `${launchFolder}/packages`, to: `${launchFolder}/modules` }];
    fs.renameSync('packages', 'modules');
    try {
      await service.refresh();
      return { milliseconds: await timed(() => service.ask('edits/followMoves', { launchFolder, moves })) };
    } finally {
      fs.renameSync('modules', 'packages');
    }
  },

  /** After the check that an editor starts with, and the questions that the command asks while it prompts. */
  async extract() {
    await service.ask('findings/check', { launchFolder });
    const part = (await service.ask('edits/parts', { launchFolder, path: 'CLAUDE.md' })).at(-1);
    const typed = { launchFolder, base: launchFolder, text: 'packages/p1/**' };
    const rule = { name: 'handlers', patterns: (await service.ask('edits/tryPatterns', typed)).patterns };
    // The person types the rule's name, while the server sets up its watchers.
    await pause(1000);
    return { milliseconds: await timed(() => service.ask('edits/extractToRule', { launchFolder, part, rule })) };
  },

  async heap() {
    const { live } = service;
    const samples = [];
    let mostWatchers = 0;
    for (let step = 1; step <= 30_000; step++) {
      await stack((step * 7919) % 100_000);
      live.watchWhatIsKnown();
      if (step % 10 === 0) {
        editRule(step / 10);
        await live.refreshNow();
      }
      mostWatchers = Math.max(mostWatchers, live.watcherCount);
      if (![1000, 15_000, 30_000].includes(step)) continue;
      await pause(500);
      globalThis.gc();
      samples.push({ heap: process.memoryUsage().heapUsed, mostWatchers });
    }
    return samples;
  },
};

PROBES[process.argv[2]]().then((result) => {
  console.log(JSON.stringify(result));
  service.dispose();
});
