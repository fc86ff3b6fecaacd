// What an assistant gets with nothing but its own folder and its line in the list.
import { expect, test } from 'vitest';
import { assistantSettings } from '../../package.json';
import { Paths } from '../../src/base/paths';
import { costTotals } from '../../src/model/cost';
import { Service } from '../../src/service/service';
import { installedGit } from '../../src/workspace/git/program';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { project } from '../support/cli';
import { absolute, GIT, scoped, short } from '../support/machine';
import { askingQuill, WITH_QUILL } from '../support/made-up';

const RULE = '.quill/rules/api.md';
const FILES = {
  'QUILL.md': '# Ports\n\nStaging is on port 8443.\n',
  [RULE]: `${scoped('api/*.ts')}Never open port 8443.\n`,
  'api/a.ts': '',
  // Claude Code's matcher, which ignores letter case, would take this one too.
  'api/B.TS': '',
  'web/c.ts': '',
};

const asking = (files = {}) => askingQuill({ ...GIT, ...FILES, ...files }).ask;
const paths = (entries) => entries.map(({ path }) => short(path));

test('explain, why and the effective context', async () => {
  const ask = asking();
  expect(paths((await ask('stack/get', { file: 'api/a.ts' })).loaded)).toEqual(['QUILL.md', RULE]);
  expect(await ask('why/explain', { file: 'web/c.ts', instruction: 'api' })).toMatchObject({
    headline: `${RULE} does not load for web/c.ts`,
    why: { sentence: 'no pattern matches' },
  });
  const lines = (await ask('context/lines', { file: 'api/a.ts' })).map(({ text }) => text);
  expect(lines).toEqual(expect.arrayContaining(['════ When this file is attached ════', 'Never open port 8443.']));
});

test('the search covers every assistant in use', async () => {
  const ask = asking({ 'CLAUDE.md': 'port 8443', 'AGENTS.override.md': 'port 8443', '~/.codex/config.toml': '' });
  const { hits, problems } = await ask('search/find', {
    assistant: undefined,
    within: 'all',
    phrase: 'port 8443',
    most: 9,
  });
  expect(hits.map(({ name, line, seen }) => `${name}:${line} ${seen}`)).toEqual([
    'CLAUDE.md:1 at launch',
    'AGENTS.override.md:1 Codex: at launch',
    'QUILL.md:3 Quill: at launch',
    `${RULE}:6 Quill: when api/*.ts is attached`,
  ]);
  expect(problems).toEqual([]);
});

test('an assistant that is not in use is not searched', async () => {
  const { ask } = askingQuill({ [RULE]: FILES[RULE] });
  expect((await ask('search/find', { within: 'all', phrase: 'port 8443', most: 9 })).hits).toEqual([]);
});

test("cost ranks its files and sections, and offers none of Claude Code's steps", async () => {
  const costs = await asking({ 'CLAUDE.md': 'Not for Quill.' })('cost/rank', { most: 9 });
  expect(paths(costs.launch.files)).toEqual(['QUILL.md']);
  expect(costs.launch.sections).toMatchObject([{ section: { title: 'Ports' }, steps: [], canExtract: false }]);
  expect(costs.read.files).toMatchObject([{ name: RULE, loadsFor: 1 }]);
  expect(costs.projectFiles).toBe(3);
  expect(costTotals(costs)).toContain('the average attachment adds');
});

test('the map leaves its own files out, and follows its matcher', async () => {
  const { assistant, folders, additions, onRead } = await asking()('map/get');
  const added = ({ addition, example }) => [example, additions[addition].sources.map((index) => onRead[index].label)];
  expect(assistant).toBe('Quill');
  expect(Object.fromEntries(folders.flatMap(({ groups }) => groups.map(added)))).toEqual({
    'a.ts': [RULE],
    'B.TS': [],
    'c.ts': [],
  });
});

test('All Instructions lists its files, and what a rule applies to', async () => {
  const ask = asking();
  const { entries } = await ask('instructions/list');
  expect(entries.map(({ shownPath, why }) => [shownPath, why.sentence])).toEqual([
    ['QUILL.md', 'loads at every launch'],
    [RULE, 'loads for `api/*.ts`'],
  ]);
  expect((await ask('instructions/appliesTo', { path: absolute(RULE) })).files).toEqual(['api/a.ts']);
});

test('the patterns of its rule get lenses and a hover, without the editor naming the assistant', async () => {
  const ask = asking({ [RULE]: scoped('api/*.ts', '/web/*.ts') });
  const at = { assistant: undefined, file: absolute(RULE) };
  expect((await ask('language/lenses', at)).map(({ title }) => title)).toEqual(['matches 1 file', 'matches 0 files']);
  const hoverOn = async (line) => (await ask('language/hover', { ...at, position: { line, column: 7 } })).text;
  expect(await hoverOn(2)).toBe('Quill matches it from ~/app/.');
  expect(await hoverOn(3)).toBe('Matches nothing: a pattern cannot start with /.');
});

test('three assistants are compared', async () => {
  const ask = asking({ 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'Be brief.' });
  const differences = await ask('stack/differences', { between: ['claude', 'codex', 'quill'] });
  expect(
    differences.map(({ assistantName, otherName, entry }) => [short(entry.path), assistantName, otherName]),
  ).toEqual([
    ['AGENTS.md', 'Claude Code', 'Quill'],
    ['AGENTS.md', 'Codex', 'Quill'],
    ['QUILL.md', 'Quill', 'Claude Code'],
    ['QUILL.md', 'Quill', 'Codex'],
  ]);
});

test('diff says which folders gain and lose its rule', async () => {
  const it = project();
  it.write(FILES);
  it.git('init', '--initial-branch=main');
  it.git('add', '--all');
  it.git('commit', '--message=first');
  it.write({ [RULE]: scoped('web/*.ts') });
  const environment = { platform: process.platform, home: it.home, managedDir: it.at('../managed'), variables: {} };
  const machine = { fileSystem: blockingFileSystem(), environment, git: installedGit() };
  const params = { launchFolder: it.project, assistant: 'quill', revision: 'HEAD' };
  const { folders, shownPaths } = await new Service({ machine, assistants: WITH_QUILL }).ask('diff/since', params);
  expect(
    folders.map(({ folder, changes }) => [folder, changes.map(({ change, path }) => `${change} ${shownPaths[path]}`)]),
  ).toEqual([
    ['api/', [`lost ${RULE}`]],
    ['web/', [`gained ${RULE}`]],
  ]);
});

test('the editor is told what a section can be extracted to', async () => {
  const ask = asking({ 'CLAUDE.md': 'a', '.claude/rules/r.md': 'b', 'README.md': 'c' });
  const extractions = (file) => ask('language/extractions', { assistant: undefined, file: absolute(file) });
  expect(await extractions('CLAUDE.md')).toEqual({ rule: true, skill: true });
  expect(await extractions('.claude/rules/r.md')).toEqual({ rule: false, skill: true });
  for (const file of ['README.md', RULE]) expect(await extractions(file)).toEqual({ rule: false, skill: false });
});

test("the manifest names every setting of the editor that gives an assistant's variables", () => {
  const list = [{ name: 'A', value: 'b' }, { name: 'C', value: 1 }, null];
  const settings = Object.fromEntries(assistantSettings.map((key) => [key, list]));
  expect(WITH_QUILL.variablesFrom(new Paths('linux'), settings)).toEqual({ A: 'b' });
  expect(assistantSettings).toEqual(
    expect.arrayContaining(WITH_QUILL.known.flatMap(({ layout }) => layout.variablesSetting ?? [])),
  );
});
