import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../src/formats/tokens';
import { Service } from '../../src/service/service';
import { project } from '../support/cli';
import { absolute, APP, machine, scoped, short } from '../support/machine';

const words = (count) => 'Keep it small and plain. '.repeat(count).trim();
const API = `## API\n\nHandlers live in src/api/. ${words(40)}`;
const RELEASE = `## Release\n\n1. ${words(10)}\n2. ${words(10)}\n3. ${words(10)}`;
const STYLE = `## Style\n\n${words(2)}`;
const ROWS = `Rows in db/ have ids. ${words(12)}\n\n`.repeat(3);
const sources = (folder, count) => Array.from({ length: count }, (_, index) => [`${folder}/${index}.ts`, '']);
const FILES = {
  'CLAUDE.md': `# Shop\n\n${STYLE}\n\n<!-- ${words(99)} -->\n\n${API}\n\n${RELEASE}\n`,
  '.claude/rules/db.md': 'Migrations in db/ are never edited.\n',
  '.claude/rules/rare.md': `${scoped('db/**')}${words(30)}`,
  '.claude/rules/common.md': `${scoped('src/**')}${words(10)}`,
  ...Object.fromEntries([...sources('src/api', 3), ...sources('src/web', 6), ...sources('db', 1)]),
};

function serving(files = FILES) {
  const system = machine(files);
  const ask = (question, params) => new Service({ machine: system }).ask(question, { launchFolder: APP, ...params });
  const carryOut = ({ changes }) => changes.forEach(({ path, after }) => system.write(path, after));
  return { ...system, ask, carryOut, rank: (most = 10) => ask('cost/rank', { most }) };
}

describe('the ranking', () => {
  test('has the sections under a title by their cost, without comments, each with its fitting step', async () => {
    const { launch } = await serving().rank();
    expect(launch.sections.map(({ section, tokens, steps }) => [section.title, tokens, steps[0]?.kind])).toEqual([
      ['API', estimateTokens(API), 'rule'],
      ['Release', estimateTokens(RELEASE), 'skill'],
      ['Style', estimateTokens(STYLE), undefined],
    ]);
    expect(launch.sections[0].steps[0]).toMatchObject({ patterns: ['src/api/**'], loadsFor: 3 });
  });

  test('puts a small rule that loads often before a large one that seldom does', async () => {
    const { read, readTokens } = await serving().rank();
    expect(read.files.map(({ path, loadsFor }) => [short(path), loadsFor])).toEqual([
      ['.claude/rules/common.md', 9],
      ['.claude/rules/rare.md', 1],
    ]);
    expect(readTokens).toBe(Math.round((9 * read.files[0].tokens + read.files[1].tokens) / 10));
  });

  test('finds the heaviest section in a file that is not the heaviest', async () => {
    const flat = Array.from({ length: 9 }, (_, index) => `# ${index}\n\n${words(3)}\n`).join('\n');
    const { launch } = await serving({ 'CLAUDE.md': flat, 'CLAUDE.local.md': `# Mine\n\n${words(9)}` }).rank(1);
    expect([launch.files[0].name, launch.sections[0].section.title]).toEqual(['CLAUDE.md', 'Mine']);
  });

  test('proposes no rule for a text about most of the project, a passing mention, or a managed file', async () => {
    const memory = `# All\n\nCode is in src/.\n\n# Long\n\nSee db/. ${words(60)}`;
    const { launch } = await serving({ ...FILES, 'CLAUDE.md': memory, '/etc/claude-code/CLAUDE.md': API }).rank();
    const kinds = launch.sections.map(({ section, steps }) => [section.title, ...steps.map(({ kind }) => kind)]);
    expect(kinds).toEqual([['Long'], ['API'], ['All']]);
  });
});

describe('the predicted saving is what happens', () => {
  test('when a section becomes a rule', async () => {
    const it = serving();
    const before = await it.rank();
    const [{ path, section, steps }] = before.launch.sections;
    const part = (await it.ask('edits/parts', { path })).find(({ line }) => line === section.line);
    it.carryOut(await it.ask('edits/extractToRule', { part, rule: { name: 'api', patterns: steps[0].patterns } }));
    const saved = before.launchTokens - (await it.rank()).launchTokens;
    // The blank line after the section goes too.
    expect(Math.abs(saved - steps[0].saving)).toBeLessThan(5);
  });

  test('when a procedure becomes a skill', async () => {
    const it = serving();
    const before = await it.rank();
    const [, { path, section, steps }] = before.launch.sections;
    const part = (await it.ask('edits/parts', { path })).find(({ line }) => line === section.line);
    const skill = {
      name: 'release',
      description: 'Use when asked to release, tag or publish a new version of the shop.',
    };
    it.carryOut(await it.ask('edits/extractToSkill', { part, skill }));
    const saved = before.launchTokens - (await it.rank()).launchTokens;
    // Its description was not known.
    expect(Math.abs(saved - steps[0].saving)).toBeLessThan(15);
  });

  test.each([
    ['plain', ROWS, `---\npaths:\n  - /db/**\n---\n\n${ROWS}`],
    [
      'saved on Windows, with front matter',
      `\uFEFF---\ndescription: x\n---\n${ROWS}`.replaceAll('\n', '\r\n'),
      `\uFEFF---\npaths:\n  - /db/**\ndescription: x\n---\n${ROWS}`.replaceAll('\n', '\r\n'),
    ],
  ])('when a rule is scoped: %s', async (_title, text, expected) => {
    const it = serving({ ...FILES, '.claude/rules/db.md': text });
    const before = await it.rank();
    const { path, steps } = before.launch.files.find(({ name }) => name === 'db.md');
    it.carryOut(await it.ask('edits/scopeRule', { file: path, patterns: steps[0].patterns }));
    expect([it.read(path), before.launchTokens - (await it.rank()).launchTokens]).toEqual([expected, steps[0].saving]);
  });
});

test('a rule whose front matter is invalid is not scoped', async () => {
  const it = serving({ ...FILES, '.claude/rules/db.md': '---\nx:\n  - *a\n---\nSee db/.' });
  const scoping = it.ask('edits/scopeRule', { file: absolute('.claude/rules/db.md'), patterns: ['db/**'] });
  await expect(scoping).rejects.toThrow('has to be mended first');
});

test('each heading has a lens with the cost of its section, subsections included', async () => {
  const it = serving({ 'CLAUDE.md': `\uFEFF# Shop\n\n${STYLE}\n\n\`\`\`\n# no heading\n\`\`\`\n` });
  const lenses = await it.ask('cost/lenses', { file: absolute('CLAUDE.md') });
  expect(lenses.map(({ range, title }) => [range.start.line, title])).toEqual([
    [0, `~${(await it.rank()).launchTokens} tokens at launch`],
    [2, `~${estimateTokens(`${STYLE}\n\n\`\`\`\n# no heading\n\`\`\``)} tokens at launch`],
  ]);
});

test('a heading leads to Reorganise File only where that takes the file', async () => {
  const it = serving({
    'CLAUDE.md': `${STYLE}\n`,
    'AGENTS.md': `${API}\n`,
    '/etc/claude-code/CLAUDE.md': `${RELEASE}\n`,
  });
  const commands = async (file, assistant?) =>
    (await it.ask('cost/lenses', { file: absolute(file), assistant })).map(({ action }) => action?.command);
  expect(await commands('CLAUDE.md')).toEqual(['reorganiseFile']);
  expect(await commands('/etc/claude-code/CLAUDE.md')).toEqual([undefined]);
  expect(await commands('AGENTS.md')).toEqual([]);
  expect(await commands('AGENTS.md', 'codex')).toEqual([undefined]);
});

test('a section past the cut costs nothing', async () => {
  const it = serving({ 'src/CLAUDE.md': `# First\n\n${'word\n'.repeat(40_000)}\n# Last\n\nLost.\n` });
  expect((await it.ask('cost/lenses', { file: absolute('src/CLAUDE.md') })).at(-1).title).toBe('not sent');
});

test('the command line gives the ranking as text and as JSON', () => {
  const it = project(FILES);
  const tokens = estimateTokens(API);
  expect(it.run('cost').stdout).toContain(`for src/api/**: saves ~${tokens} tokens at launch; still loads for 3 files`);
  expect(it.json('cost').sections[0]).toEqual({
    path: it.at('CLAUDE.md'),
    title: 'API',
    line: 9,
    when: 'launch',
    estimatedTokens: tokens,
    steps: [
      {
        kind: 'rule',
        savedTokens: tokens,
        evidence: 'Its heading names src/api/.',
        loses: 'Claude Code, until it reads a file in src/api/.',
        name: 'api',
        patterns: ['src/api/**'],
        loadsForFiles: 3,
      },
    ],
  });
});
