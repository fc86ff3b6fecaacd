import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { REFERENCE_FILES } from '../../../src/analysis/findings/reference';
import { estimateTokens } from '../../../src/formats/tokens';
import { FEATURES } from '../../support/catalog';
import { RULE } from '../../support/findings';
import { absolute, GIT, machine, scoped, short } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';

const FILE = '.memory-stack.json';
const configured = (configuration, files = {}) => machine({ ...GIT, ...files, [FILE]: JSON.stringify(configuration) });
const placesOf = async (system, folder) =>
  (await findingsOf(system, folder)).map(({ path, code }) => `${short(path)} ${code}`);

const PACKAGES = { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'x', 'packages/a/a.ts': '', 'packages/b/b.ts': '' };

test("a launch from a package reports the root file's import, and takes the root's grades", async () => {
  const system = configured({ findings: { 'import-not-loaded': 'error' } }, PACKAGES);
  expect(await findingsOf(system, 'packages/a')).toMatchObject([
    { code: 'import-not-loaded', severity: 'error', path: absolute('CLAUDE.md') },
  ]);
});

test('a file written for 0.1.0 keeps its meaning', async () => {
  const findings = { 'file-too-long': 'warning', 'import-not-loaded': 'off' };
  const system = configured(
    { $schema: 'x', '//': 'ours', findings },
    { 'CLAUDE.md': `@gone.md\n${'x\n'.repeat(200)}` },
  );
  expect(await findingsOf(system)).toMatchObject([{ code: 'file-too-long', severity: 'warning' }]);
});

describe('mistakes', () => {
  const matchesSchema = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(REFERENCE_FILES['media/configuration.schema.json'](FEATURES)),
  );

  test.each([
    [{ ignores: [] }, 'Memory Stack has no setting "ignores". Did you mean "ignore"?'],
    [{ max_launch_tokens: 1 }, 'Memory Stack has no setting "max_launch_tokens". Did you mean "maxLaunchTokens"?'],
    [{ constructor: 1 }, expect.stringContaining('There are: findings, ignore')],
    [
      { findings: { 'file-to-long': 'off' } },
      'Memory Stack has no finding "file-to-long". Did you mean "file-too-long"?',
    ],
    [
      { findings: { 'file-too-long': 'warn' } },
      '"file-too-long" must be one of off, error, warning, information, hint.',
    ],
    [{ findings: { 'invalid-configuration': 'off' } }, expect.stringContaining('has no finding')],
    [{ findings: [] }, '"findings" must be of the form {"<code>": "off"}.'],
    [{ ignore: 'docs' }, '"ignore" must be a list of patterns.'],
    [{ maxReadTokens: 1.5 }, '"maxReadTokens" must be a whole number.'],
    [{ assistants: ['cursor'] }, expect.stringContaining('"assistants" must be a list of one or more of claude')],
    [[], 'Memory Stack ignores this file: it must be a JSON object, without comments.'],
  ])('%j is an error, for the schema too', async (configuration, message) => {
    expect(await findingsOf(configured(configuration))).toMatchObject([
      { code: 'invalid-configuration', severity: 'error', message },
    ]);
    expect(matchesSchema(configuration)).toBe(false);
  });

  test('a file with every key has none', async () => {
    const configuration = {
      $schema: 'x',
      findings: { undetermined: 'error' },
      ignore: ['vendor'],
      launchFolders: ['.'],
      maxLaunchTokens: 0,
      maxReadTokens: 10,
      assistants: ['claude'],
    };
    expect([await findingsOf(configured(configuration)), matchesSchema(configuration)]).toEqual([[], true]);
  });

  test('leave the rest in force, and a fix corrects the key', async () => {
    const system = configured({ findings: { 'import-not-loaded': 'off' }, ignores: [] }, { 'CLAUDE.md': '@gone.md' });
    const [finding, ...others] = await findingsOf(system);
    await carryOut(system, (await finding.fixes())[0]);
    expect([others, await findingsOf(system), JSON.parse(system.read(FILE)).ignore]).toEqual([[], [], []]);
  });
});

test('ignore leaves out the findings of files and folders, from any launch folder', async () => {
  const files = Object.fromEntries(['a', 'a/fixtures', 'b', 'c'].map((name) => [`${name}/CLAUDE.md`, '@gone.md']));
  const system = configured({ ignore: ['fixtures', './b/', 'c/*.md'] }, files);
  for (const folder of [undefined, 'a'])
    expect(await placesOf(system, folder)).toEqual(['a/CLAUDE.md import-not-loaded']);
});

describe('launchFolders', () => {
  test.each([
    [['packages/*'], 'Started in packages/a or 1 other folder: '],
    [['./{apps,packages}/*/', '!packages/a'], 'Started in packages/b: '],
  ])('%j finds what is lost there, once', async (launchFolders, start) => {
    expect(await findingsOf(configured({ launchFolders }, PACKAGES))).toMatchObject([
      { path: absolute('CLAUDE.md'), message: expect.stringContaining(`${start}Claude Code does not load AGENTS.md`) },
    ]);
  });

  test('does not repeat what the root has', async () => {
    const system = configured(
      { launchFolders: ['packages/*'] },
      { ...PACKAGES, 'CLAUDE.md': '@gone.md', 'AGENTS.md': '' },
    );
    expect(await findingsOf(system)).toMatchObject([{ message: expect.stringMatching(/^Claude Code/) }]);
  });

  test('warns of a pattern that matches no folder', async () => {
    expect(await findingsOf(configured({ launchFolders: ['package/*'] }, PACKAGES))).toMatchObject([
      { code: 'invalid-configuration', severity: 'warning' },
    ]);
  });
});

describe('budgets', () => {
  const TEXT = 'Keep each function short. '.repeat(40).trim();
  const COST = estimateTokens(TEXT);

  test('the launch may cost the budget, and no more', async () => {
    const files = {
      'CLAUDE.md': TEXT,
      '~/.claude/CLAUDE.md': TEXT,
      'CLAUDE.local.md': `Mine: ${TEXT}`,
      '.gitignore': '*.local.md',
    };
    expect(await findingsOf(configured({ maxLaunchTokens: COST }, files))).toEqual([]);
    expect(await findingsOf(configured({ maxLaunchTokens: COST - 1, ignore: ['*.md'] }, files))).toMatchObject([
      { code: 'launch-over-budget', severity: 'error', path: absolute('CLAUDE.md'), amount: COST },
    ]);
  });

  test('hold in each launch folder', async () => {
    const files = { 'CLAUDE.md': 'short', 'a/CLAUDE.md': TEXT };
    expect(await placesOf(configured({ maxLaunchTokens: COST, launchFolders: ['a'] }, files))).toEqual([
      'a/CLAUDE.md launch-over-budget',
    ]);
  });

  test('a read counts all that it adds, and is reported at the largest file', async () => {
    const files = { 'src/CLAUDE.md': TEXT, [RULE]: scoped('*.ts'), 'src/a.js': '', 'src/b.ts': '', 'src/c.ts': '' };
    expect(await findingsOf(configured({ maxReadTokens: COST + estimateTokens('scoped') }, files))).toEqual([]);
    expect(await findingsOf(configured({ maxReadTokens: COST }, files))).toMatchObject([
      { code: 'read-over-budget', path: absolute('src/CLAUDE.md'), message: expect.stringContaining('src/b.ts') },
    ]);
  });
});
