import { expect, test } from 'vitest';
import { codex } from '../../src/assistants/codex/assistant';
import { asking } from '../support/asking';
import { absolute, APP, GIT, machine, short } from '../support/machine';

const CONFIG = '~/.codex/config.toml';
const MEMORIES = '~/.codex/memories';
const ON = '[features]\nmemories = true\n';

const stackOf = (system, params) =>
  system.ask('stack/get', { assistant: 'codex', withText: true, withOrigins: true, ...params });
const causes = (skipped) => Object.fromEntries(skipped.map(({ path, why }) => [short(path), why.code]));

test('each file that does not load has its cause', async () => {
  const system = asking({
    ...GIT,
    '~/AGENTS.md': 'above',
    'AGENTS.md': 'hidden',
    'AGENTS.override.md': 'root',
    '.codex/config.toml': 'a = 1',
    'pkg/deep/AGENTS.md': 'below',
    'other/AGENTS.md': 'beside',
    [`${MEMORIES}/memory_summary.md`]: 'v1',
  });
  const always = {
    [`${MEMORIES}/memory_summary.md`]: 'memories-off',
    'AGENTS.md': 'hidden',
    '.codex/config.toml': 'config-untrusted',
    '~/AGENTS.md': 'above-root',
  };
  const causesFor = async (file) =>
    causes((await stackOf(system, { launchFolder: absolute('pkg'), file: absolute(file) })).notLoaded);
  expect(await causesFor('pkg/deep/a.ts')).toEqual({ ...always, 'pkg/deep/AGENTS.md': 'below-launch' });
  expect(await causesFor('other/a.ts')).toEqual({ ...always, 'other/AGENTS.md': 'off-the-way' });
});

test('a cut names its line and what is lost, also inside a character', async () => {
  const system = asking({ [CONFIG]: 'project_doc_max_bytes = 8', 'AGENTS.md': 'one\n日本語\nthree\n' });
  const [entry] = (await stackOf(system)).loaded;
  expect(entry).toMatchObject({ text: 'one\n日\uFFFD', cut: { offset: 5, lines: 2, characters: 8 } });
  expect(entry.why).toMatchObject({ short: 'cut at line 2', place: { line: 2 } });
});

test("a setting's text is traced to its line, and the rest of its file is not shown", async () => {
  const system = asking({ [CONFIG]: 'key = "SECRET"\ndeveloper_instructions = "Be brief."\n' });
  const stack = await stackOf(system);
  expect(stack.loaded).toMatchObject([{ kind: 'prompt', text: 'Be brief.', lineOrigins: [2] }]);
  expect(JSON.stringify(stack)).not.toContain('SECRET');
});

test('a file past our limit leaves itself and the later ones undetermined', async () => {
  const system = asking({ ...GIT, 'AGENTS.md': { repeat: [['x', 5 << 20]] }, 'a/AGENTS.md': 'a' });
  const { loaded, undetermined } = await stackOf(system, { launchFolder: absolute('a') });
  expect(loaded).toEqual([]);
  expect(causes(undetermined)).toEqual({ 'AGENTS.md': 'too-large', 'a/AGENTS.md': 'after-undetermined' });
});

test('auth.json is never read, whatever leads to it', async () => {
  const link = { symlink: absolute('~/.codex/auth.json') };
  const system = asking({
    ...GIT,
    '~/.codex/auth.json': '{"token": "SECRET"}',
    [CONFIG]: `model_instructions_file = "auth.json"\n${ON}`,
    'AGENTS.md': link,
    '.codex/config.toml': link,
    [`${MEMORIES}/memory_summary.md`]: link,
    [`${MEMORIES}/link.md`]: link,
    [`${MEMORIES}/auth.json`]: 'SECRET',
  });
  const stack = await stackOf(system);
  const [memories] = await system.ask('memories/list');
  expect(causes(stack.undetermined)).toEqual({ '~/.codex/auth.json': 'credentials', 'AGENTS.md': 'credentials' });
  expect(memories.files).toEqual([]);
  for (const name of ['auth.json', 'memory_summary.md']) {
    await expect(
      system.ask('memories/text', { assistant: 'codex', path: absolute(`${MEMORIES}/${name}`) }),
    ).rejects.toThrow(/This file/);
  }
  expect(system.calls.filter((call) => /^read .*auth\.json/.test(call))).toEqual([]);
  expect((await system.ask('search/find', { within: 'all', phrase: 'SECRET', most: 9 })).hits).toEqual([]);
});

test('an unsaved or changed file counts at once', async () => {
  const { engine, write } = machine({ 'AGENTS.md': 'saved' });
  const loaded = async () => (await codex.stack(await engine.launch(codex, APP), {})).loaded;
  await loaded();
  await engine.disk.setBuffer(absolute('AGENTS.md'), 'typed');
  expect(await loaded()).toMatchObject([{ text: 'typed', unsaved: true }]);
  write(CONFIG, 'project_doc_max_bytes = 2');
  await engine.disk.refresh();
  expect(await loaded()).toMatchObject([{ text: 'ty' }]);
});

test('on Windows, trust is found in any letter case', async () => {
  const { engine } = machine(
    {
      'C:\\Users\\dev\\.codex\\config.toml': `[projects.'c:\\work\\APP']\ntrust_level = "trusted"`,
      'C:\\work\\app\\.codex\\config.toml': 'project_doc_max_bytes = 2',
      'C:\\work\\app\\AGENTS.md': 'text',
    },
    {},
    'win32',
  );
  expect((await codex.stack(await engine.launch(codex, 'C:\\work\\app'), {})).loaded).toMatchObject([{ text: 'te' }]);
});

test('the file to write in is the one that counts', async () => {
  const { engine } = machine({ [CONFIG]: 'project_doc_fallback_filenames = ["TEAM.md"]', 'TEAM.md': 'a' });
  const files = await codex.mainFiles(await engine.launch(codex, APP));
  expect(files.map(({ path }) => short(path))).toEqual(['TEAM.md', '~/.codex/AGENTS.md']);
});

test.each([
  [{ 'AGENTS.md': 'a' }, ['claude']],
  [{ '~/.codex': { dir: true } }, ['claude', 'codex']],
  [{ '.codex': { dir: true } }, ['claude', 'codex']],
])('with %j the assistants are %j', async (files, ids) => {
  const { ask } = asking(files);
  expect((await ask('stack/assistants')).map(({ id }) => id)).toEqual(ids);
  expect((await ask('memories/list')).map(({ assistant }) => assistant)).toEqual(ids.filter((id) => id === 'codex'));
});

test.each([
  ['', false, undefined],
  [ON, true, 2],
  [`${ON}[memories]\nuse_memories = false`, false, 4],
])('the setting that decides on memories: %j', async (config, isOn, line) => {
  const [{ isOn: found, why }] = await asking({ [CONFIG]: config }).ask('memories/list');
  expect([found, why.place?.line]).toEqual([isOn, line]);
});

test('the summary is measured against its cut, and the other files are listed', async () => {
  const system = asking({
    [CONFIG]: ON,
    [`${MEMORIES}/memory_summary.md`]: '123456789\n'.repeat(1200),
    [`${MEMORIES}/MEMORY.md`]: 'a',
    [`${MEMORIES}/rollout_summaries/b.md`]: 'b',
    [`${MEMORIES}/.git/HEAD`]: 'c',
  });
  const [{ summary, files }] = await system.ask('memories/list');
  expect(summary).toMatchObject({ bytes: 11_999, budget: 10_000, cut: { offset: 5000, lines: 200 } });
  expect(files.map(({ name }) => name)).toEqual(['MEMORY.md', 'rollout_summaries/b.md']);
  expect((await stackOf(system)).loaded[0].lineOrigins.at(-1)).toBe(1200);
});
