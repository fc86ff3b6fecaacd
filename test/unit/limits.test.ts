// Each counted limit, from both sides: what is below it is answered, and what is past it is refused.
import { expect, test } from 'vitest';
import { Engine } from '../../src/assistants/engine';
import { ASSISTANTS } from '../../src/features/assistants';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { LIMITS } from '../../src/base/limits';
import { Pacer } from '../../src/base/pacer';
import { parseDocument } from '../../src/formats/document';
import { readFields } from '../../src/formats/fields';
import { JsonPlaces } from '../../src/formats/json';
import { shellGlob } from '../../src/formats/shell-glob';
import { GitignoreList, isMatch } from '../../src/workspace/patterns/gitignore-list';
import { scanProject } from '../../src/workspace/scan';
import { APP, machine, scoped } from '../support/machine';

const nested = (opening, inner, closing) => (depth) => opening.repeat(depth) + inner + closing.repeat(depth);
const listOf = (lines) => new GitignoreList(lines.map((text) => ({ text, owner: text })));

async function importsOf(source) {
  const { mentions, markdownUndetermined } = await parseDocument({ source });
  return markdownUndetermined ? 'undetermined' : mentions.some(({ path, flaw }) => path === 'a.md' && !flaw);
}

test.each([
  ['nested quotes', nested('> ', '@a.md', ''), 90, 110],
  ['nested lists', nested('- ', '@a.md', ''), 90, 110],
  ['nested emphasis', nested('*a ', '@a.md', ' b*'), 90, 110],
  ['addresses', (count) => `${'a@b.c '.repeat(count)}@a.md`, 9000, LIMITS.signsPerFile],
  ['text in deep quotes', (count) => `${'> '.repeat(50)}${'word '.repeat(count)}@a.md`, 5000, 100_000],
  ...['*a ', '_a ', '[', '![a](', '`', '<a ', '<!-- '].map((mark) => [
    `marks like "${mark}"`,
    (count) => `x @a.md ${mark.repeat(count)}`,
    10_000,
    LIMITS.markdownMarks + 1,
  ]),
])('Markdown: %s', async (_title, make, below, past) => {
  expect([await importsOf(make(below)), await importsOf(make(past))]).toEqual([true, 'undetermined']);
});

test('a comment that is followed by many that never close is removed', async () => {
  const { text } = await parseDocument({ source: `<!-- gone --> ${'<!-- '.repeat(50_000)}` });
  expect(text.slice(0, 9)).toBe('<!-- <!--');
});

test.each([
  ['nested brackets', (depth) => `x: ${nested('[', '', ']')(depth)}`, 90, 110],
  ['brackets that quotes hide', (depth) => `x: ${nested('["]", ', '1', ']')(depth)}`, 90, 110],
  ['nested lists', (depth) => `x:\n${'- '.repeat(depth)}a`, 90, 110],
  ['characters', (count) => `x: "${'\\t'.repeat(count)}"`, 10_000, LIMITS.yamlCharacters / 2],
  ['values', (count) => `x: [${'1,'.repeat(count)}]`, 5000, 50_000],
])('front matter: %s', async (_title, make, below, past) => {
  const answers = async (size) => {
    const source = `---\n${make(size)}\nname: n\n---\ntext`;
    return [(await parseDocument({ source })).frontMatter.status, readFields(source).name];
  };
  expect(await answers(below)).toEqual(['valid', 'n']);
  expect(await answers(past)).toEqual(['undetermined', undefined]);
});

test.each([
  ['nested braces', nested('{', 'a', '}'), 100, 4000],
  ['long expansions', (length) => `${'{a,b}'.repeat(9)}${'x'.repeat(length)}`, 200, 2000],
])('patterns: %s', async (_title, make, below, past) => {
  const statusOf = async (size) => (await parseDocument({ source: scoped(make(size)) })).frontMatter.status;
  expect([await statusOf(below), await statusOf(past)]).toEqual(['valid', 'undetermined']);
});

test('a list: wildcards', () => {
  const lines = Array.from({ length: LIMITS.wildcardsPerList }, (_, index) => `*.e${index}`);
  expect(isMatch(listOf(lines).decide('a.e77'))).toBe(true);
  expect(listOf([...lines, '*']).decide('a.e77')).toBe('undetermined');
});

test('an exclude: wildcards and nesting', () => {
  const wildcards = (count) => shellGlob(`/${'*a'.repeat(count)}`)(`/${'a'.repeat(250)}`);
  const groups = (depth) => shellGlob(`/${nested('{x,', 'a', '}')(depth)}`)('/a');
  expect([wildcards(200), wildcards(201), groups(90), groups(110)]).toEqual([
    true,
    'undetermined',
    true,
    'undetermined',
  ]);
});

test.each([
  ['nesting', nested('[', '', ']'), 90, 110],
  ['nesting that stray braces hide', nested('[},', '', ''), 90, 110],
  ['values', (count) => `[${'1,'.repeat(count)}1]`, 10_000, LIMITS.jsonValues],
])('JSON: past the limit of %s, a value has no place but the first line', (_title, make, below, past) => {
  const lineOf = (size) => new JsonPlaces(`{\n"a": 1,\n"b": ${make(size)}}`).of(['a']).line;
  expect([lineOf(below), lineOf(past)]).toEqual([2, 1]);
});

test('the scan names a folder that it cannot list, unless git ignores it', async () => {
  const { fileSystem, environment } = machine({ 'src/locked/a.ts': '', 'out/a.js': '', '.gitignore': 'out' });
  const list = async (folder) => (/locked|out/.test(folder) ? undefined : fileSystem.list(folder));
  const launch = await new Engine({ fileSystem: { ...fileSystem, list }, environment }, ASSISTANTS).launch(
    claudeCode,
    APP,
  );
  expect((await scanProject(launch, new Pacer())).unreadableFolders).toEqual([`${APP}/src/locked`]);
});
