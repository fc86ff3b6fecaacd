// Usage: npm run record -- <Claude Code version> [--write] [cases.json]...
// Runs that Claude Code in every case and reports what differs from the recordings.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { differences } from './differences.mjs';
import { inSandbox, mapOnCores } from './sandbox.mjs';

const {
  values,
  positionals: [version, ...named],
} = parseArgs({ allowPositionals: true, options: { write: { type: 'boolean' } } });
if (!/^\w[\w.-]*$/.test(version ?? '') || process.platform !== 'linux') {
  console.error('Usage, on Linux with bubblewrap: npm run record -- <version or "latest"> [--write] [cases.json]...');
  process.exit(2);
}

const casesFolder = fileURLToPath(new URL('../cases', import.meta.url));
const suites = named.length ? named : fs.readdirSync(casesFolder).map((name) => path.join(casesFolder, name));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-stack-record-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
execFileSync('npm', ['install', '--prefix', scratch, '--ignore-scripts', `@anthropic-ai/claude-code@${version}`], {
  stdio: 'inherit',
});
const packages = path.join(scratch, 'node_modules/@anthropic-ai');
const binary = path.join(packages, `claude-code-linux-${process.arch}`, 'claude');
console.log(
  `Claude Code ${JSON.parse(fs.readFileSync(path.join(packages, 'claude-code/package.json'), 'utf8')).version}`,
);

let total = 0;
let failed = 0;
for (const suite of suites) {
  const cases = await mapOnCores(JSON.parse(fs.readFileSync(suite, 'utf8')), async (spec) => {
    const result = await inSandbox('record-case.mjs', spec, { '/opt/claude': binary }).catch((error) => ({ error }));
    const problems = result.error ? [result.error.message] : differences(spec.expected, result.expected);
    total += 1;
    if (problems.length) console.log([`${path.basename(suite)}: ${spec.name}`, ...problems].join('\n    '));
    if (result.error || (problems.length && !values.write)) failed += 1;
    return result.error || !problems.length ? spec : { ...spec, ...result };
  });
  if (values.write) fs.writeFileSync(suite, `${JSON.stringify(cases, null, 1)}\n`);
}
console.log(`${total - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
