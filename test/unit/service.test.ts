import { expect, test } from 'vitest';
import { Service } from '../../src/service/service';
import { absolute, APP, machine, MEMORY, scoped } from '../support/machine';

const FILES = {
  'CLAUDE.md': '# Shop\n\n@docs/a.md @gone.md\n',
  'docs/a.md': 'A.\n',
  '.claude/rules/api.md': scoped('src/**/*.ts'),
  'src/a.ts': '',
  'src/b.ts': '',
  'lib/package.json': '{}',
  'lib/deep/c.ts': '',
  [`${MEMORY}/MEMORY.md`]: '- [A](a.md)\n',
  [`${MEMORY}/a.md`]: 'note',
};
const AT = { launchFolder: APP };

function serving(system = machine(FILES)) {
  const service = new Service({ machine: system });
  return { ...system, ask: (question, params, signal) => service.ask(question, { ...AT, ...params }, signal) };
}

const QUESTIONS = [
  ['stack/get', { file: absolute('src/a.ts'), withText: true }],
  ['stack/viewpoints', {}],
  ['context/lines', { file: absolute('src/a.ts') }],
  ['findings/check', {}],
  ['instructions/list', {}],
  ['language/lenses', { file: absolute('.claude/rules/api.md') }],
  ['map/get', {}],
  ['notes/stores', {}],
  ['project/launchFolders', {}],
];

test.each(QUESTIONS)('%s gives plain data, whatever was asked before', async (question, params) => {
  const system = machine(FILES);
  const answer = await serving(system).ask(question, params);
  expect(JSON.parse(JSON.stringify(answer))).toEqual(answer);
  const { ask } = serving(system);
  for (const earlier of QUESTIONS.toReversed()) await ask(...earlier);
  expect(await ask(question, params)).toEqual(answer);
});

test('a cancelled question stops, and does not spoil the next', async () => {
  const { ask } = serving();
  const controller = new AbortController();
  await ask('findings/check', { quick: true });
  const asking = ask('findings/check', {}, controller.signal);
  controller.abort();
  await expect(asking).rejects.toMatchObject({ name: 'AbortError' });
  expect((await ask('findings/check')).findings).toMatchObject([{ code: 'import-not-loaded' }]);
});

test('a stack needs no scan, and another file of a known folder no disk', async () => {
  const { ask, calls } = serving();
  await ask('stack/get', { file: absolute('src/a.ts'), fromEditor: true });
  expect(calls.filter((call) => call.includes('lib'))).toEqual([]);
  calls.length = 0;
  await ask('stack/get', { file: absolute('src/b.ts'), fromEditor: true });
  expect(calls).toEqual([]);
});

test('the packages are the folders with a manifest or with instructions', async () => {
  const { ask } = serving(machine({ ...FILES, 'web/CLAUDE.md': 'x' }));
  expect((await ask('project/launchFolders')).map(({ shownPath }) => shownPath)).toEqual(['lib', 'web']);
});

test('what only one assistant gets goes by text, so an import or a link is no difference', async () => {
  const { ask } = serving(
    machine({
      '.git/HEAD': '',
      'AGENTS.md': 'Both.\n\n<!-- a comment -->\n',
      'CLAUDE.md': '@AGENTS.md\n',
      '.claude/rules/api.md': scoped('src/**'),
      '~/.codex/AGENTS.md': 'Mine.\n',
    }),
  );
  const differences = await ask('stack/differences', { file: absolute('src/a.ts'), between: ['claude', 'codex'] });
  expect(differences.map(({ assistantName, entry, extent }) => [assistantName, entry.path, extent])).toEqual([
    ['Claude Code', absolute('.claude/rules/api.md'), 'whole'],
    ['Codex', absolute('~/.codex/AGENTS.md'), 'whole'],
    ['Codex', absolute('AGENTS.md'), 'part'],
  ]);
});

test('an editor also learns the size of a rule that does not load', async () => {
  const { ask } = serving();
  const tokensOfRule = async (file, list, more) =>
    (await ask('stack/get', { file: absolute(file), ...more }))[list].find(({ kind }) => kind === 'rule').tokens;
  const whenLoaded = await tokensOfRule('src/a.ts', 'loaded');
  expect(whenLoaded).toBeGreaterThan(0);
  expect(await tokensOfRule('lib/deep/c.ts', 'notLoaded', { fromEditor: true })).toBe(whenLoaded);
});

test('a mention that looks like a package is a broken import only where there is such a file', async () => {
  const files = { 'CLAUDE.md': 'Use @types/node, and read @legal/NOTICE, too.', 'legal/NOTICE': 'Ours.' };
  const { notLoaded } = await serving(machine(files)).ask('stack/get', {});
  expect(notLoaded.map(({ path, why }) => [path, why.code])).toEqual([[absolute('legal/NOTICE'), 'import-mistake']]);
});
