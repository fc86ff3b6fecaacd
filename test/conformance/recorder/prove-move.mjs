// Usage, on Linux with bubblewrap: node test/conformance/recorder/prove-move.mjs <Claude Code version or folder>
// Has the product move the memory of two machines into one folder, and shows that the real Claude Code then loads it.
import assert from 'node:assert/strict';
import { fromSource } from '../from-source.mjs';
import { APP, claudeOf } from './release.mjs';

const { Service } = await fromSource('service/service.ts');
const { machine, MEMORY } = await fromSource('../test/support/machine.ts');
const SYNCED = '/home/dev/Sync/app notes';
const claude = claudeOf(process.argv[2]);

let synced = {};
const entries = [];
for (const name of ['first', 'second']) {
  entries.push(`learnt on the ${name} machine`);
  const files = {
    ...synced,
    [`${APP}/a.ts`]: '',
    [`${MEMORY}/MEMORY.md`]: `- [Deploys](deploys.md) — ${entries.at(-1)}\n`,
    [`${MEMORY}/deploys.md`]: name,
  };
  const service = new Service({ machine: machine(files) });
  const { changes } = await service.ask('edits/moveMemory', { launchFolder: APP, folder: SYNCED });
  for (const { path, after } of changes) {
    if (after === undefined) delete files[path];
    else files[path] = after;
  }
  const { expected } = await claude.run('record-case.mjs', { name, cwd: APP, files, reads: [] });
  const { memoryDir, launch } = expected;
  assert.equal(memoryDir, SYNCED);
  assert.deepEqual(
    launch.map(({ path }) => path),
    [`${SYNCED}/MEMORY.md`],
  );
  for (const entry of entries) assert.ok(launch[0].text.includes(entry), launch[0].text);
  console.log(`ok: Claude Code ${claude.version} on the ${name} machine loads\n${launch[0].text}`);
  synced = Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith(SYNCED)));
}
