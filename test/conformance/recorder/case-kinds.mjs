// Every case is of one kind, which says how to record it. Each file in `kinds/` exports one:
// { program, takes(spec), record(spec, run), differences(recorded, now, spec) }.
import fs from 'node:fs';
import { differences } from './differences.mjs';

/** The memory files that Claude Code loads: every case that no other kind takes. */
export const memoryKind = {
  program: 'claude',
  record: (spec, run) => run('record-case.mjs', spec),
  differences,
};

const names = fs.readdirSync(new URL('./kinds', import.meta.url)).filter((name) => name.endsWith('.mjs'));
const otherKinds = await Promise.all(
  names.map(async (name) => (await import(`./kinds/${name.slice(0, -'.mjs'.length)}.mjs`)).default),
);

export const kindOf = (spec) => otherKinds.find((kind) => kind.takes(spec)) ?? memoryKind;
