// Fits the token weights to Claude Code's `/context` on one set of repositories, and reports the error on another.
import fs from 'node:fs';
import { fromSource } from '../from-source.mjs';
import { APP, claudeOf, memoryTokensIn } from '../recorder/release.mjs';
import { generatedTexts, instructionTexts } from './corpus.mjs';
import { fitToOne } from './least-squares.mjs';

const USAGE = `Usage: npm run fit-tokens -- <Claude Code version> <folder>
The folder holds a clone of each repository in test/conformance/tokens/sources.json, named owner+name.`;
const WEIGHTS_FILE = new URL('../../../src/formats/token-weights.generated.json', import.meta.url);
const TOLERANCE = 0.1;
const WANTED_SHARE = 0.95;

const [release, clones] = process.argv.slice(2);
if (!clones) {
  console.error(USAGE);
  process.exit(2);
}
const claude = claudeOf(release);
const sources = JSON.parse(fs.readFileSync(new URL('sources.json', import.meta.url), 'utf8'));
const { parseDocument } = await fromSource('formats/document.ts');
const { KIND_NAMES, KIND_OF_BYTE } = await fromSource('formats/token-kinds.ts');
const textOf = async (source) => (await parseDocument({ source })).text;

/** Adds Claude Code's own count to each sample, by giving it each as a rule. */
async function counted(samples) {
  const rule = (index) => `${APP}/.claude/rules/${index}.md`;
  const files = Object.fromEntries(samples.map(({ text }, index) => [rule(index), text]));
  const { report, refusal } = await claude.context({ files });
  const tokens = memoryTokensIn(report);
  if (tokens.size < samples.length) throw new Error(`/context left files out:\n${refusal ?? report}`);
  return samples.map((sample, index) => ({ ...sample, tokens: tokens.get(rule(index)) }));
}

/** A text that was copied between repositories counts once, and never on both sides. */
const seen = new Set();

async function samplesOf(repositories) {
  const samples = [];
  for (const source of repositories) {
    const texts = await instructionTexts(clones, source, textOf);
    samples.push(...(await counted(texts.filter(({ text }) => !seen.has(text) && seen.add(text)))));
  }
  return samples;
}

/** For each kind, how many of the text's bytes start a run of it, then how many continue one. */
function countsIn(text) {
  const counts = KIND_NAMES.map(() => [0, 0]);
  const kinds = new TextEncoder().encode(text).map((byte) => KIND_OF_BYTE[byte]);
  kinds.forEach((kind, index) => counts[kind][kind === kinds[index - 1] ? 1 : 0]++);
  // A character is paid for at its first byte.
  counts[KIND_NAMES.indexOf('restOfCharacter')] = [0, 0];
  return counts.flat();
}

function writeWeights(samples) {
  // Dividing by the tokens makes the fit weigh relative errors.
  const fitted = fitToOne(samples.map(({ text, tokens }) => countsIn(text).map((count) => count / tokens)));
  const hundredths = fitted.map((weight) => Math.round(weight * 100));
  const weights = Object.fromEntries(
    KIND_NAMES.map((name, kind) => [name, { first: hundredths[2 * kind], next: hundredths[2 * kind + 1] }]),
  );
  fs.writeFileSync(WEIGHTS_FILE, `${JSON.stringify({ claudeCode: claude.version, weights }, null, 1)}\n`);
}

const percent = (share) => `${(share * 100).toFixed(1)}%`;
const shareWithin = (samples) => samples.filter(({ error }) => error <= TOLERANCE).length / samples.length;

function tableRow(label, samples) {
  const errors = samples.map(({ error }) => error).sort((a, b) => a - b);
  const shares = [shareWithin(samples), errors[errors.length >> 1], errors.at(-1)];
  return `| ${[label, samples.length, ...shares.map(percent)].join(' | ')} |`;
}

const fitting = await samplesOf(sources.fit);
writeWeights([...fitting, ...(await counted(generatedTexts()))]);

const { estimateTokens } = await fromSource('formats/tokens.ts');
const judged = (await samplesOf(sources.judge)).map((sample) => ({
  ...sample,
  error: Math.abs(estimateTokens(sample.text) / sample.tokens - 1),
}));
console.log(`Claude Code ${claude.version}, fitted on ${fitting.length} files. On the other repositories:\n`);
console.log('| Script | Files | Within 10% | Median error | Largest error |\n| --- | --- | --- | --- | --- |');
for (const script of new Set(judged.map((sample) => sample.script).sort())) {
  console.log(
    tableRow(
      script,
      judged.filter((sample) => sample.script === script),
    ),
  );
}
console.log(tableRow('All', judged));
process.exitCode = shareWithin(judged) < WANTED_SHARE ? 1 : 0;
