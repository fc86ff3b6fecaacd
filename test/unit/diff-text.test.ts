import fs from 'node:fs';
import { expect, test } from 'vitest';
import { indented, PLAIN, Review } from '../../src/model/diff-words';
import { Service } from '../../src/service/service';
import { installedGit } from '../../src/workspace/git/program';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { project } from '../support/cli';
import { TOKEN } from '../support/findings';

const rule = (pattern, text) => `---\npaths:\n  - "${pattern}"\n---\n${text}\n`;
const skill = (text, fields = '') => `---\ndescription: Ships it\n${fields}---\n${text}\n`;
const ORDER = 'Validate every request body.';

/** Commits `before`, writes `after` (null deletes), and asks what has changed. */
async function diff(before, after, assistant = 'claude') {
  const it = project({ 'api/a.ts': '', '.gitignore': 'CLAUDE.local.md\n', ...before });
  it.git('init');
  it.git('add', '--all');
  it.git('commit', '--message=first');
  for (const [name, text] of Object.entries(after)) {
    if (text === null) fs.rmSync(it.at(name));
    else it.write({ [name]: text });
  }
  const environment = { platform: process.platform, home: it.home, managedDir: it.at('../managed'), variables: {} };
  const service = new Service({ machine: { fileSystem: blockingFileSystem(), environment, git: installedGit() } });
  const params = { launchFolder: it.project, assistant };
  const answer = await service.ask('diff/since', { ...params, revision: 'HEAD' });
  const review = new Review(answer, PLAIN);
  const lines = [...review.losses(), ...review.changes()].flatMap(({ title, lines }) => [
    title,
    ...lines.map(indented),
  ]);
  const editorSide = async (revision) =>
    (await service.ask('context/lines', { ...params, revision, reviewSince: 'HEAD' })).map(({ text }) => text);
  return { ...answer, lines, editorSide, at: it.at };
}

const leaving = (files, rest = '') =>
  diff({ 'CLAUDE.md': `Be brief.\n\n${ORDER}\n` }, { 'CLAUDE.md': `Be brief.\n\n${rest}`, ...files });

test.each([
  ['.claude/rules/api.md', rule('api/**', ORDER), '5, loaded on read of 1 file in api/'],
  ['api/CLAUDE.md', `<!-- a\nnote -->\n\n- ${ORDER}`, '4, loaded on read of 1 file in api/'],
  ['.claude/skills/ship/SKILL.md', skill(ORDER), '4, loaded when ship is used'],
  ['.claude/skills/go/SKILL.md', skill(ORDER, 'disable-model-invocation: true\n'), '5, loaded when go is used'],
  ['api/.claude/skills/ship/SKILL.md', skill(ORDER), '4, loaded when ship is used'],
  ['CLAUDE.local.md', ORDER, '1, loaded at launch, only for you'],
])('text that goes to %s is moved', async (name, text, arrival) => {
  const { lines } = await leaving({ [name]: text });
  expect(lines.slice(0, 3)).toEqual([
    'No text is lost',
    'Moved: 1 passage',
    `  1 from CLAUDE.md:3 to ${name}:${arrival}`,
  ]);
});

test.each(['See [this](docs/api.md).', 'Read `docs/api.md` first.', 'See docs/api.md.'])(
  'a page is read on demand: %s',
  async (pointer) => {
    const { text, at } = await leaving({ 'docs/api.md': ORDER }, pointer);
    const loads = { when: 'demand', namedIn: at('CLAUDE.md') };
    const from = { path: at('CLAUDE.md'), line: 3 };
    expect(text.moved).toEqual([{ path: at('docs/api.md'), line: 1, text: ORDER, loads, from }]);
    expect(text).toMatchObject({ lost: [], edited: [], added: [{ text: pointer, line: 3 }] });
  },
);

test.each([
  ['a page that nothing names', { 'docs/api.md': ORDER }, ''],
  ['a page that only a comment names', { 'docs/api.md': ORDER }, '<!-- See docs/api.md -->\n'],
  ['a rule that matches nothing', { '.claude/rules/api.md': rule('nowhere/**', ORDER) }, ''],
  ['a comment', {}, `<!-- ${ORDER} -->\n`],
])('text that goes to %s is lost', async (_, files, rest) => {
  const { lines } = await leaving(files, rest);
  expect(lines.slice(0, 2)).toEqual(['Lost for Claude Code: 1 passage', `  CLAUDE.md:3 "${ORDER}"`]);
});

test('Codex follows AGENTS.md to CLAUDE.md, and on to a page', async () => {
  const { text } = await diff(
    { 'AGENTS.md': 'See CLAUDE.md.', 'CLAUDE.md': ORDER },
    { 'CLAUDE.md': 'Read docs/api.md.', 'docs/api.md': ORDER },
    'codex',
  );
  expect(text).toMatchObject({ lost: [], moved: [{ text: ORDER }] });
});

test('a passage that Codex got only the start of, and now gets whole, is not lost', async () => {
  const last = 'Allowed types are feat, fix, chore, docs, style, refactor, perf and test.';
  const { text } = await diff(
    { 'AGENTS.md': `${ORDER}\n\n${'x'.repeat(32_768 - ORDER.length - 20)}\n\n${last}` },
    { 'AGENTS.md': `${ORDER}\n\nRead docs/x.md.\n\n${last}`, 'docs/x.md': 'x'.repeat(32_768 - ORDER.length - 20) },
    'codex',
  );
  expect(text).toMatchObject({ lost: [], edited: [{ text: last }] });
});

test.each(['', 'api/'])('text that goes to a skill of Codex in "%s" is moved, not lost', async (folder) => {
  const { text } = await diff(
    { 'AGENTS.md': `Be brief.\n\n${ORDER}` },
    { 'AGENTS.md': 'Be brief.', [`${folder}.agents/skills/api/SKILL.md`]: `---\ndescription: API\n---\n${ORDER}` },
    'codex',
  );
  expect(text).toMatchObject({ lost: [], moved: [{ text: ORDER, loads: { when: 'use', name: 'api' } }] });
});

test('a section takes its links and imports along', async () => {
  const { text } = await diff(
    { 'CLAUDE.md': 'See [this](a.md) and @b.json now.', 'a.md': ORDER, 'b.json': '{ "port": 80 }' },
    { 'CLAUDE.md': 'Read docs/c.md.', 'docs/c.md': 'See [this](../a.md) and @../b.json now.' },
  );
  expect(text).toMatchObject({ lost: [], moved: [{ text: '{ "port": 80 }', loads: { when: 'demand' } }] });
});

test('a displaced AGENTS.md is lost, even if a page mentions it', async () => {
  const { lines } = await diff(
    { 'AGENTS.md': ORDER, 'README.md': 'See AGENTS.md.' },
    { 'CLAUDE.md': 'See README.md.' },
  );
  expect(lines.slice(0, 2)).toEqual(['Lost for Claude Code: 1 passage', `  AGENTS.md:1 "${ORDER}"`]);
});

test('an AGENTS.md that was only named goes along with the text that names it, but not with an old mention', async () => {
  const [more, pointer] = ['More is in db/AGENTS.md.', 'Read `docs/db.md` when you change a table.'];
  const before = { 'CLAUDE.md': more, 'db/AGENTS.md': ORDER };
  const moved = await diff(before, { 'CLAUDE.md': pointer, 'docs/db.md': more });
  expect(moved.text.lost).toEqual([]);
  const cut = await diff(
    { ...before, 'CLAUDE.md': `${more}\n\n${pointer}`, 'docs/db.md': more },
    { 'CLAUDE.md': pointer },
  );
  expect(cut.text.lost).toMatchObject([{ text: ORDER }]);
});

test('rewrapping is no change, an edit is shown as one, and a removed copy is no loss', async () => {
  const { lines, text } = await diff(
    { 'CLAUDE.md': `Keep every\nfunction short.\n\nRun the tests with npm.\n\n${ORDER}`, 'api/CLAUDE.md': ORDER },
    { 'CLAUDE.md': '\uFEFF* Keep every function\r\n  short.\r\n\r\nRun the tests with pnpm.\r\n' },
  );
  expect(text).toMatchObject({ lost: [], added: [], moved: [{ text: ORDER }] });
  expect(lines.slice(3, 6)).toEqual([
    'Edited: 1 passage',
    '  CLAUDE.md:4 "Run the tests with pnpm."',
    '    was "Run the tests with npm."',
  ]);
});

test('what Codex loses is named too, and the editor shows it on the old side', async () => {
  const { lines, text, editorSide } = await diff(
    { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': `Be brief.\n\n${ORDER}` },
    { 'AGENTS.md': 'Be brief.', '.claude/rules/api.md': rule('api/**', ORDER) },
  );
  expect(text.lost).toEqual([]);
  expect(lines.slice(0, 2)).toEqual(['Lost for Codex: 1 passage', `  AGENTS.md:3 "${ORDER}"`]);
  expect(await editorSide('HEAD')).toEqual(expect.arrayContaining(lines.slice(0, 2)));
  expect(await editorSide()).toEqual(expect.arrayContaining(lines.slice(2)));
});

test('Codex gets comments and nested files, but nothing below its cut', async () => {
  const { text } = await diff(
    { 'AGENTS.md': `Be brief.\n\n${ORDER}\n\nNever push.` },
    { 'AGENTS.md': `<!-- Be brief. -->\n\n${'word '.repeat(7000)}\n\nNever push.` },
    'codex',
  );
  expect(text.lost.map((it) => it.text)).toEqual([ORDER, 'Never push.']);
  const nested = await diff({ 'AGENTS.md': ORDER }, { 'AGENTS.md': null, 'api/AGENTS.md': ORDER }, 'codex');
  expect(nested.text).toMatchObject({ lost: [], moved: [{ loads: { when: 'launch-in', folder: 'api/' } }] });
});

test('a rule is one entry, however many folders lie below', async () => {
  const views = Object.fromEntries([...'abcdef'].map((name) => [`app/views/${name}/index.erb`, '']));
  const { lines } = await diff(views, { '.claude/rules/views.md': rule('app/views/**', 'No logic.') });
  expect(lines.slice(-2)).toEqual([
    'Reading a file',
    expect.stringMatching(/gains \.claude\/rules\/views\.md .*for 6 files in app\/views\/\)$/),
  ]);
});

test('keys stay masked', async () => {
  const { text } = await diff(
    { 'CLAUDE.md': `Deploy to staging with the token ${TOKEN}\n\n@.env\n`, '.env': 'A=first-value\nB=second-value\n' },
    { 'CLAUDE.md': `Deploy to production with the token ${TOKEN}\n` },
  );
  expect(text.edited[0].from.text).toContain('[redacted]');
  for (const secret of [TOKEN.trim().slice(-12), '-value']) expect(JSON.stringify(text)).not.toContain(secret);
  expect(text.lost.at(-1).text).toContain('[redacted]');
});
