// Learns which values of config.toml stop a release of Codex, from its own complaints, and writes them as data.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { installedIn, installInScratch, PROGRAMS } from '../recorder/programs.mjs';
import { inSandbox } from '../recorder/sandbox.mjs';

const OUTPUT = new URL('../../../src/assistants/codex/config-shape.generated.json', import.meta.url);

const { values, positionals } = parseArgs({ allowPositionals: true, options: { installed: { type: 'string' } } });
if (positionals.length !== 1) throw new Error('Usage: npm run probe-codex -- <version> [--installed <folder>]');

const folder = values.installed ?? installInScratch(PROGRAMS.codex, positionals[0]);
const { version, binary } = installedIn(PROGRAMS.codex, folder);
const mounts = { '/opt/codex': binary, '/opt/probe': import.meta.dirname };
const learnt = await inSandbox('../probe/learn.mjs', { name: 'the probe' }, mounts);
fs.writeFileSync(OUTPUT, `${JSON.stringify({ version, ...learnt })}\n`);
console.log(`Codex ${version}: ${Object.keys(learnt.shape.table.keys).length} top-level keys`);
