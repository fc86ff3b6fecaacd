// The texts that the token weights are fitted on and judged by.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import path from 'node:path';

const INSTRUCTION_FILE = /(^|\/)((CLAUDE|AGENTS|SKILL\w*)\.md|(rules|agents|commands|skills)\/.*\.md)$/;
const SHORTEST_TEXT = 200;
const FILES_READ = 400;
const FILES_KEPT_A_SCRIPT = 20;

/** A text belongs to the first script that makes up a tenth of its letters. */
const SCRIPTS = {
  Japanese: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  Korean: /\p{sc=Hangul}/gu,
  Chinese: /\p{sc=Han}/gu,
  Cyrillic: /\p{sc=Cyrillic}/gu,
  Arabic: /\p{sc=Arabic}/gu,
  Hebrew: /\p{sc=Hebrew}/gu,
  Thai: /\p{sc=Thai}/gu,
};
const ACCENTED = /(?![a-z])\p{sc=Latin}/giu;

function scriptOf(text) {
  const countOf = (pattern) => text.match(pattern)?.length ?? 0;
  const letters = countOf(/\p{L}/gu);
  const script = Object.keys(SCRIPTS).find((name) => countOf(SCRIPTS[name]) > letters / 10);
  return script ?? (countOf(ACCENTED) > letters / 100 ? 'Latin with accents' : 'English');
}

const digest = (text) => createHash('sha256').update(text).digest('hex');

/** A repository's instruction files at one commit, as `textOf` says that Claude gets them: a few of each script. */
export async function instructionTexts(clones, source, textOf) {
  const [repository, commit] = source.split('@');
  const folder = path.join(clones, repository.replace('/', '+'));
  const git = (...args) => execFileSync('git', ['-C', folder, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const files = git('ls-tree', '-rz', '--name-only', commit)
    .split('\0')
    .filter((file) => INSTRUCTION_FILE.test(file))
    .sort((a, b) => digest(a).localeCompare(digest(b)));
  const samples = [];
  for (const file of files.slice(0, FILES_READ)) {
    const text = await textOf(git('show', `${commit}:${file}`));
    // Claude Code would take a leading ruler for front matter.
    if (text.length < SHORTEST_TEXT || text.startsWith('---')) continue;
    const script = scriptOf(text);
    if (samples.filter((sample) => sample.script === script).length < FILES_KEPT_A_SCRIPT)
      samples.push({ name: `${repository}/${file}`, script, text });
  }
  return samples;
}

const ALPHABETS = ['→─═✓', '😀🎉🚀📦', 'éüñế', 'αβγδ', 'абвг', 'אבجد', 'कखगघ', 'あいアイ', '文档测试', '가나다라'];

/** Words in each kind of character outside ASCII: they settle the weights that the real files hardly use. */
export const generatedTexts = () => ALPHABETS.map((letters) => ({ text: `${letters} `.repeat(100).trim() }));
