import { resolvedStack } from '../support/machine';
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Engine } from '../../src/assistants/engine';
import { ASSISTANTS } from '../../src/features/assistants';
import { Debouncer } from '../../src/base/debouncer';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { LiveDisk } from '../../src/workspace/node/live-disk';
import { project } from '../support/cli';

/** Keeps the texts of one stack current, as the editor does. */
async function watching(files) {
  const it = project(files);
  const engine = new Engine(
    {
      fileSystem: blockingFileSystem(),
      environment: {
        platform: process.platform,
        home: it.home,
        managedDir: it.env.MEMORY_STACK_MANAGED_DIR,
        variables: {},
      },
    },
    ASSISTANTS,
  );
  let texts;
  const ask = async () => {
    texts = (await resolvedStack(engine, { launchFolder: it.project, file: it.at('src/a.ts') })).loaded.map(
      ({ text }) => text,
    );
    live.watchWhatIsKnown();
  };
  const live = new LiveDisk(engine.disk, ask);
  onTestFinished(() => live.dispose());
  await ask();
  return { ...it, shows: (...expected) => expect.poll(() => texts, { timeout: 15_000 }).toEqual(expected) };
}

test('files show up in folders that did not exist, in and outside the project', async () => {
  const { write, shows } = await watching({});
  write({ '~/.claude/rules/deep/er/a.md': 'user', 'memory/MEMORY.md': 'index', 'src/.claude/rules/b.md': 'nested' });
  await shows('user', 'index', 'nested');
  write({ '~/.claude/rules/deep/er/a.md': 'edit' });
  await shows('edit', 'index', 'nested');
});

test.skipIf(process.platform === 'win32')('an edit behind a link shows, and so does a new target', async () => {
  const { write, at, shows } = await watching({
    '~/dot/a.md': 'one',
    '~/other/a.md': 'other',
    '~/current': { symlink: 'dot' },
    'CLAUDE.md': { symlink: '../current/a.md' },
  });
  write({ '~/dot/a.md': 'two' });
  await shows('two');
  fs.unlinkSync(at('~/current'));
  write({ '~/current': { symlink: 'other' } });
  await shows('other');
});

test('a folder that is replaced is still watched', async () => {
  const { write, at, shows } = await watching({ '.claude/rules/a.md': 'one' });
  fs.rmSync(at('.claude'), { recursive: true });
  write({ '.claude/rules/a.md': 'two' });
  await shows('two');
  write({ '.claude/rules/a.md': 'six' });
  await shows('six');
});

test('thousands of events in a row cause one refresh, and an endless stream cannot hold it off', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const refresh = vi.fn();
  const debouncer = new Debouncer(refresh, 120, 3000);
  const burst = (events) => Array.from({ length: events }, () => (debouncer.schedule(), vi.advanceTimersByTime(1)));
  burst(2500);
  vi.runAllTimers();
  expect(refresh).toHaveBeenCalledTimes(1);
  burst(3500);
  expect(refresh).toHaveBeenCalledTimes(2);
});
