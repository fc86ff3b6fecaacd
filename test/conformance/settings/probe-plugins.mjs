// Finds out which values in a plugin's manifest or a catalog a release of Claude Code refuses, as probe.mjs does for settings.
import fs from 'node:fs';
import { ABSENT } from '../recorder/plugin-samples.mjs';
import { claudeOf } from '../recorder/release.mjs';
import { declaredForPlugins } from './declared.mjs';
import { flatten } from './flatten.mjs';
import { learnFile } from './learn.mjs';
import { Spot } from './spot.mjs';

const FOLDER = new URL('../../../src/assistants/claude-code/listings/plugins/', import.meta.url);
const PLUGINS_IN_ONE_RUN = 400;

const [release] = process.argv.slice(2);
if (!release) {
  console.error('Usage, on Linux with bubblewrap: npm run probe-plugins -- <Claude Code version or "latest">');
  process.exit(2);
}
const claude = claudeOf(release);

const withAbsentKeys = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value === undefined ? ABSENT : value]));

/** A plugin that only lacks another one has a sound manifest. */
const isRefused = ({ isVoid, complaints }) => isVoid && !complaints.some((it) => it.startsWith('dependency-'));

async function judge(file, samples) {
  const verdicts = [];
  for (let start = 0; start < samples.length; start += PLUGINS_IN_ONE_RUN) {
    const batch = samples.slice(start, start + PLUGINS_IN_ONE_RUN);
    verdicts.push(...(await claude.judgePlugins(batch.map((values) => ({ [file]: withAbsentKeys(values) })))));
  }
  return verdicts.map((verdict, index) => ({ isVoid: isRefused(verdict), kept: samples[index] }));
}

for (const [file, type] of Object.entries({ manifest: 'Manifest', catalog: 'Catalog' })) {
  const root = Spot.root((samples) => judge(file, samples));
  const name = `${file}-shapes.generated.json`;
  fs.writeFileSync(new URL(name, FOLDER), flatten(await learnFile(declaredForPlugins(type), root)));
  console.log(`Wrote ${name} for Claude Code ${claude.version}.`);
}
