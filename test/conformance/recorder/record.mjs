// Runs a release of an assistant in each of its cases, and reports what differs from the recordings.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { kindOf } from './case-kinds.mjs';
import { installedIn, installInScratch, PROGRAMS } from './programs.mjs';
import { inSandbox, mapOnCores } from './sandbox.mjs';
import { prepareWindows } from './windows.mjs';

const USAGE = `Usage, on Linux with bubblewrap: npm run record -- <version or "latest"> [options] [cases.json]...
  --program <name>        claude, the default; codex; or copilot, whose version is that of code-server.
  --windows <folder>      Record the Windows cases, in a Wine that is set up in this folder on first use.
  --installed <folder>    Use the program in this folder's node_modules, or this code-server, and install nothing.
  --only <text>           Only the cases whose name holds this text.
  --write                 Store what differs.`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    program: { type: 'string', default: 'claude' },
    windows: { type: 'string' },
    installed: { type: 'string' },
    only: { type: 'string', default: '' },
    write: { type: 'boolean' },
  },
});
const [wantedVersion = '', ...namedSuites] = positionals;
const program = PROGRAMS[options.program];
if (!program || !/^\w[\w.-]*$/.test(wantedVersion) || process.platform !== 'linux') {
  console.error(USAGE);
  process.exit(2);
}

const { version, binary, mounts } = installedIn(program, options.installed ?? installInScratch(program, wantedVersion));
console.log(`${program.name} ${version}`);
const wine = options.windows && prepareWindows(options.windows, version);
const run = (script, input) => inSandbox(script, input, mounts ?? { [`/opt/${options.program}`]: binary }, wine);

const isWanted = (spec) =>
  kindOf(spec).program === options.program &&
  (spec.platform === 'win32') === Boolean(wine) &&
  spec.name.includes(options.only);

const tally = { passed: 0, failed: 0 };

/** Returns the case as it should be stored. */
async function recordAgain(spec, suite) {
  const kind = kindOf(spec);
  const report = (problems) => console.log([`${path.basename(suite)}: ${spec.name}`, ...problems].join('\n    '));
  try {
    const recording = await kind.record(spec, run);
    const problems = spec.expected ? kind.differences(spec.expected, recording.expected, spec) : ['not recorded yet'];
    tally[problems.length && !options.write ? 'failed' : 'passed'] += 1;
    if (!problems.length) return spec;
    report(problems);
    return { ...spec, ...recording };
  } catch (error) {
    tally.failed += 1;
    report([error.message]);
    return spec;
  }
}

const casesFolder = fileURLToPath(new URL('../cases', import.meta.url));
const allSuites = fs.readdirSync(casesFolder).map((name) => path.join(casesFolder, name));
for (const suite of namedSuites.length ? namedSuites : allSuites) {
  const before = JSON.parse(fs.readFileSync(suite, 'utf8'));
  const after = await mapOnCores(before, (spec) => (isWanted(spec) ? recordAgain(spec, suite) : spec));
  const changed = after.some((spec, index) => spec !== before[index]);
  if (options.write && changed) fs.writeFileSync(suite, `${JSON.stringify(after, null, 1)}\n`);
}
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed || !tally.passed ? 1 : 0;
