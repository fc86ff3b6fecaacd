// What the replay of every kind of case shares.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { machine, resolvedStack } from '../support/machine';
import { kindOf } from './recorder/case-kinds.mjs';
import { differences } from './recorder/differences.mjs';
import { entry } from './recorder/fixture.mjs';

const FOLDER = new URL('./cases/', import.meta.url);

export const machineFor = ({ files, cwd, env, platform }) =>
  machine({ ...files, [cwd]: files[cwd] ?? { dir: true } }, env, platform);

export function viewpointOf({ agent, compacted }) {
  if (agent) return { kind: 'agent', name: agent };
  return { kind: compacted ? 'compacted' : 'main' };
}

/** Claude Code for Windows names a folder without a drive as it was written. We name it in full, on the launch's drive. */
function withDrives({ expected, platform, cwd }) {
  if (platform !== 'win32') return expected;
  const inFull = (path) => (path?.startsWith('\\') ? cwd.slice(0, 2) + path : path);
  const launch = expected.launch.map((it) => ({ ...it, path: inFull(it.path) }));
  return { ...expected, memoryDir: inFull(expected.memoryDir), launch };
}

/** How the memory files that we predict differ from the recorded ones. */
export async function replayMemory(spec) {
  const { engine } = machineFor(spec);
  const question = { launchFolder: spec.cwd, addedFolders: spec.addDirs, viewpoint: viewpointOf(spec) };
  const problems = [];
  for (const file of spec.reads.length ? spec.reads : [undefined]) {
    const stack = await resolvedStack(engine, { ...question, file });
    const entries = (when) =>
      stack.loaded.filter((it) => it.when === when).map(({ source, text }) => entry(source.path, text));
    const predicted = {
      memoryDir: stack.autoMemoryDir ?? null,
      launch: entries('launch'),
      onRead: file ? { [file]: entries('read') } : {},
    };
    problems.push(...differences(withDrives(spec), predicted, spec));
  }
  return problems;
}

/** A test for each case of `kind`. `replay` gives the ways in which we differ from the recording. */
export function describeCases(kind, replay) {
  for (const suite of fs.readdirSync(FOLDER)) {
    const cases = JSON.parse(fs.readFileSync(new URL(suite, FOLDER), 'utf8')).filter((spec) => kindOf(spec) === kind);
    if (!cases.length) continue;
    describe(suite, () => {
      for (const spec of cases) test(spec.name, async () => expect(await replay(spec)).toEqual([]));
    });
  }
}
