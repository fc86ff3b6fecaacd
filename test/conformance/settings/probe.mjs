// Finds out which settings values a release of Claude Code refuses, and writes that as the validator's data.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { fromSource } from '../from-source.mjs';
import { claudeOf } from '../recorder/release.mjs';
import { declaredIn } from './declared.mjs';
import { disagreement } from './disagreement.mjs';
import { flatten } from './flatten.mjs';
import { learnFile } from './learn.mjs';
import { randomSettings } from './random-settings.mjs';
import { Spot } from './spot.mjs';

const FOLDER = new URL('../../../src/assistants/claude-code/settings/', import.meta.url);
const FILES = { project: 'shapes.generated.json', managed: 'managed-shapes.generated.json' };

const USAGE = `Usage, on Linux with bubblewrap: npm run probe-settings -- <Claude Code version or "latest"> [options]
  --check-only     Write nothing, and only compare the validator with Claude Code on random files.
  --seed <number>  Picks the random files.`;
const SAMPLES = { project: 5000, user: 1000, local: 1000, managed: 3000 };
const EXAMPLES = 10;
const TOLERATED_SHARE = 0.01;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'check-only': { type: 'boolean' }, seed: { type: 'string', default: String(Date.now() % 1e9) } },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}
const claude = claudeOf(positionals[0]);
const declared = declaredIn(claude);
console.log(`Claude Code ${claude.version}, seed ${options.seed}`);
for (const [scope, name] of options['check-only'] ? [] : Object.entries(FILES)) {
  const root = Spot.root((samples) => claude.judgeSettings(scope, samples));
  fs.writeFileSync(new URL(name, FOLDER), flatten(await learnFile(declared, root)));
  console.log(`Wrote ${name}.`);
}

const { parseManagedSettings, parseSettings } = await fromSource('assistants/claude-code/settings/settings-file.ts');
const nextSample = randomSettings(declared, Number(options.seed));
for (const [scope, length] of Object.entries(SAMPLES)) {
  const parse = scope === 'managed' ? parseManagedSettings : parseSettings;
  const samples = Array.from({ length }, nextSample);
  const verdicts = await claude.judgeSettings(scope, samples);
  const files = await Promise.all(samples.map((sample) => parse({ source: JSON.stringify(sample) })));
  const found = samples.flatMap((sample, index) => disagreement(sample, verdicts[index], files[index]) ?? []);
  const voided = verdicts.filter(({ isVoid }) => isVoid).length;
  console.log(`${scope}: of ${length} random files Claude Code voids ${voided}, and we differ on ${found.length}.`);
  for (const example of found.slice(0, EXAMPLES)) console.log(`  ${example}`);
  if (found.length > length * TOLERATED_SHARE) process.exitCode = 1;
}
