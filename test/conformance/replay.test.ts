import { machine, resolvedStack } from '../support/machine';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { differences } from './recorder/differences.mjs';
import { entry } from './recorder/fixture.mjs';

const folder = new URL('./cases/', import.meta.url);

async function replay({ files, cwd, env, addDirs, reads, agent, compacted }) {
  const { engine } = machine(files, env);
  const viewpoint = agent ? { kind: 'agent', name: agent } : { kind: compacted ? 'compacted' : 'main' };
  const outcomes = [];
  for (const file of reads.length ? reads : [undefined]) {
    const stack = await resolvedStack(engine, { launchFolder: cwd, addedFolders: addDirs, file, viewpoint });
    const entries = (when) =>
      stack.loaded.filter((it) => it.when === when).map(({ source, text }) => entry(source.path, text));
    outcomes.push({
      memoryDir: stack.autoMemoryDir ?? null,
      launch: entries('launch'),
      onRead: file ? { [file]: entries('read') } : {},
    });
  }
  return outcomes;
}

describe.each(fs.readdirSync(folder))('%s', (suite) => {
  for (const spec of JSON.parse(fs.readFileSync(new URL(suite, folder), 'utf8'))) {
    test(spec.name, async () => {
      expect((await replay(spec)).flatMap((outcome) => differences(spec.expected, outcome))).toEqual([]);
    });
  }
});
