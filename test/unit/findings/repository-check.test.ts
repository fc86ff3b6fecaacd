import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../../src/formats/tokens';
import { Service } from '../../../src/service/service';
import { INDEX, RULE, TOKEN } from '../../support/findings';
import { tracked } from '../../support/git';
import { absolute, APP, APPROVED, GIT, machine, scoped, short } from '../../support/machine';

const BASELINE = '.memory-stack-baseline.json';

/** Each question is a run of its own, as on the command line. */
function checkout(files, variables = {}) {
  const system = machine({ ...GIT, ...files }, variables);
  const ask = (question, params = {}) =>
    new Service({ machine: system }).ask(question, { launchFolder: APP, ...params });
  const placesIn = ({ findings }) => findings.map(({ path, code }) => `${short(path)} ${code}`);
  return {
    ...system,
    ask,
    found: async (params) => placesIn(await ask('check/report', params)),
    inEditor: async () => placesIn(await ask('findings/check')),
    async writeBaseline(params) {
      const answer = await ask('check/baseline', params);
      const [change] = answer.plan.changes;
      system.write(change.path, change.after);
      return answer;
    },
  };
}

describe('check judges the repository', () => {
  const PERSONAL = {
    '.gitignore': 'CLAUDE.local.md\nbuild\n.claude/rules/mine.md',
    'src/CLAUDE.local.md': '@gone.md',
    'build/CLAUDE.md': '@gone.md',
    'build/deep/CLAUDE.md': '@gone.md',
    '.claude/rules/mine.md': scoped('./a/**'),
    '~/.claude/CLAUDE.md': '@gone.md',
    '~/CLAUDE.md': '@gone.md',
    '/etc/claude-code/CLAUDE.md': '@gone.md',
    [INDEX]: '- [A](a.md)',
  };

  test('personal files count only with --personal, and in the editor', async () => {
    const it = checkout(PERSONAL);
    expect(await it.found()).toEqual([]);
    expect(await it.found({ personal: true })).toHaveLength(7);
    expect(await it.inEditor()).toHaveLength(7);
  });

  test('without git too', async () => {
    const system = machine({
      'CLAUDE.local.md': '@a.md',
      '~/CLAUDE.md': '@a.md',
      'CLAUDE.md': '@a.md',
      'pkg/a.ts': '',
    });
    const { findings } = await new Service({ machine: system }).ask('check/report', { launchFolder: absolute('pkg') });
    expect(findings.map(({ path }) => short(path))).toEqual(['CLAUDE.md']);
  });

  test('in a folder that the repository around it ignores', async () => {
    const system = machine({
      '~/.git/HEAD': '',
      '~/.gitignore': '*',
      'CLAUDE.md': '@a.md',
      'CLAUDE.local.md': '@a.md',
    });
    const { findings } = await new Service({ machine: system }).ask('check/report', { launchFolder: APP });
    expect(findings.map(({ path }) => short(path))).toEqual(['CLAUDE.md']);
  });

  test('a tracked file counts, whatever git ignores', async () => {
    const it = checkout({ ...tracked(RULE), '.gitignore': '.claude', [RULE]: scoped('./a/**') });
    expect(await it.found()).toEqual([`${RULE} pattern-never-matches`]);
  });

  test.each([
    ['an exclude', { '~/.claude/settings.json': '{"claudeMdExcludes": ["**/CLAUDE.md"]}' }, {}],
    [
      'a local exclude',
      { '.gitignore': '*.local.json', '.claude/settings.local.json': '{"claudeMdExcludes": ["**"]}' },
      {},
    ],
    ['an approval', APPROVED, {}],
    ['a variable', {}, { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' }],
  ])('%s of one person hides nothing', async (_, files, variables) => {
    const it = checkout({ ...files, 'CLAUDE.md': '@../team.md', '~/team.md': 'x' }, variables);
    expect(await it.found()).toEqual(['CLAUDE.md import-not-loaded']);
  });

  test("one person's CLAUDE.local.md displaces nothing", async () => {
    const it = checkout({ '.gitignore': 'CLAUDE.local.md', 'CLAUDE.local.md': 'mine', 'AGENTS.md': 'ours' });
    expect([await it.found(), await it.found({ personal: true })]).toEqual([[], ['AGENTS.md agents-md-displaced']]);
  });

  test("a link to one person's keys is the repository's mistake", async () => {
    const it = checkout({ 'CLAUDE.md': { symlink: '../.claude.json' }, '~/.claude.json': '{}' });
    expect(await it.ask('check/report')).toMatchObject({
      findings: [{ code: 'private-content', pathInCheckout: 'CLAUDE.md' }],
    });
  });

  test('in the budget too', async () => {
    const it = checkout({ 'CLAUDE.md': 'ours', '~/.claude/CLAUDE.md': 'mine and more', [INDEX]: 'notes' });
    const maxLaunchTokens = estimateTokens('ours');
    expect(await it.found({ maxLaunchTokens })).toEqual([]);
    expect(await it.found({ maxLaunchTokens, personal: true })).toEqual(['~/.claude/CLAUDE.md launch-over-budget']);
  });

  test('a personal file that is named is not passed in silence', async () => {
    await expect(checkout(PERSONAL).found({ files: ['src/CLAUDE.local.md'] })).rejects.toThrow('--personal');
  });
});

test('files and folders narrow the findings, under any of their names', async () => {
  const it = checkout({
    'docs/a.md': '@gone.md',
    'CLAUDE.md': { symlink: 'docs/a.md' },
    'b/c/CLAUDE.md': '@gone.md',
    'x.ts': '',
  });
  expect(await it.found({ files: ['docs/a.md', 'x.ts'] })).toEqual(['CLAUDE.md import-not-loaded']);
  expect(await it.found({ files: ['b'] })).toEqual(['b/c/CLAUDE.md import-not-loaded']);
});

test('Codex is checked only when the flag or the configuration says so', async () => {
  const it = checkout({ 'CLAUDE.md': 'Use tabs. @gone.md' });
  const [claude, codex] = ['CLAUDE.md import-not-loaded', 'CLAUDE.md codex-gets-nothing'];
  expect([await it.found(), await it.found({ assistant: 'codex' })]).toEqual([[claude], [codex]]);
  it.write('.memory-stack.json', '{"assistants": ["claude", "codex"]}');
  expect([await it.found(), await it.inEditor()]).toEqual([
    [codex, claude],
    [codex, claude],
  ]);
  expect(await it.found({ assistant: 'claude' })).toEqual([claude]);
});

test('a secret is found for Codex alone too', async () => {
  expect(await checkout({ 'AGENTS.md': TOKEN }).found({ assistant: 'codex' })).toEqual(['AGENTS.md private-content']);
});

describe('the baseline', () => {
  test('survives moved lines and other line endings, holds no new finding, and serves the editor', async () => {
    const it = checkout({ 'CLAUDE.md': `@a.md\n${'x\n'.repeat(200)}`, 'AGENTS.md': 'first' });
    expect(await it.writeBaseline()).toMatchObject({ stored: 3 });
    it.write('CLAUDE.md', `\uFEFF# Title\r\n\r\nsee @a.md\r\n${'y\r\n'.repeat(200)}`);
    it.write('AGENTS.md', 'new first line\nfirst');
    expect([await it.found(), await it.inEditor()]).toEqual([[], []]);
    it.write('CLAUDE.md', '@b.md\n@a.md');
    expect(await it.ask('check/report')).toMatchObject({ findings: [{ start: { line: 0 } }], accepted: 2 });
  });

  test('holds as many equal findings as there were', async () => {
    const it = checkout({ 'CLAUDE.md': 'a\u200Bb\n' });
    await it.writeBaseline();
    it.write('CLAUDE.md', 'a\u200Bb\nc\u200Bd\n');
    expect(await it.found()).toEqual(['CLAUDE.md hidden-characters']);
  });

  test('holds no secret, no text and no personal file', async () => {
    const it = checkout({
      'CLAUDE.md': `${TOKEN}\n@gone.md`,
      '.gitignore': '*.local.md',
      'CLAUDE.local.md': '@gone.md',
    });
    expect(await it.writeBaseline({ personal: true })).toMatchObject({ stored: 1, secrets: 1 });
    expect(JSON.parse(it.read(BASELINE)).findings).toEqual([
      {
        path: 'CLAUDE.md',
        code: 'import-not-loaded',
        assistant: 'claude',
        fingerprint: expect.stringMatching(/^[\da-f]{12}$/),
      },
    ]);
    expect(await it.found()).toEqual(['CLAUDE.md private-content']);
  });

  test('holds a total over budget until it grows', async () => {
    const it = checkout({ 'CLAUDE.md': 'one two three', '.memory-stack.json': '{"maxLaunchTokens": 1}' });
    await it.writeBaseline();
    it.write('CLAUDE.md', 'one two');
    expect(await it.found()).toEqual([]);
    it.write('CLAUDE.md', 'one two three four five');
    expect(await it.found()).toEqual(['CLAUDE.md launch-over-budget']);
  });

  test('drops what was mended, and keeps what the run did not look at', async () => {
    const it = checkout({ 'a/CLAUDE.md': '@gone.md', 'b/CLAUDE.md': '@gone.md' });
    const stored = () => JSON.parse(it.read(BASELINE)).findings.map(({ path }) => path);
    await it.writeBaseline();
    it.write('a/CLAUDE.md', '');
    it.write('b/CLAUDE.md', '');
    await it.writeBaseline({ assistant: 'codex' });
    await it.writeBaseline({ launchFolder: absolute('a') });
    expect(stored()).toEqual(['b/CLAUDE.md']);
    await it.writeBaseline();
    expect(stored()).toEqual([]);
  });

  test('that a merge has spoilt is an error, until it is written again', async () => {
    const it = checkout({ [BASELINE]: '<<<<<<< ours\n' });
    expect(await it.found()).toEqual([`${BASELINE} invalid-configuration`]);
    await it.writeBaseline();
    expect(await it.found()).toEqual([]);
  });

  test('of this release opens in every later one', async () => {
    const entry = { path: 'CLAUDE.md', code: 'import-not-loaded', assistant: 'claude', fingerprint: 'a4dfe39b6d7c' };
    const it = checkout({ 'CLAUDE.md': '@gone.md', [BASELINE]: JSON.stringify({ version: 1, findings: [entry] }) });
    expect(await it.found()).toEqual([]);
  });
});

test("a fix that might take a rule's text for front matter is not applied unasked", async () => {
  async function fixesFor(text) {
    const { ask } = checkout({ 'src/a.ts': '', [RULE]: text });
    const { groups } = await ask('check/safeFixes', { tried: [] });
    return ask('check/judgeFixes', { group: groups.flat() });
  }
  expect(await fixesFor('paths: src/**\n---\nNote: be brief.\n\nMore.\n')).toMatchObject([{ plan: {} }]);
  expect(await fixesFor('paths: src/**\nNote: be brief.\n\nMore.\n')).toEqual([]);
});

test('the lightbulb offers the fix, then the ways to dismiss, and plans each', async () => {
  const it = checkout({ 'src/a.ts': '', [RULE]: scoped('./src/**') });
  const [finding] = (await it.ask('findings/check')).findings;
  const fixes = await it.ask('findings/fixes', { finding });
  expect(fixes.map(({ id }) => id)).toEqual(['rewrite-pattern', 'silence-here', 'turn-off']);
  const plans = await Promise.all(fixes.map((fix) => it.ask('findings/plan', { finding, fix })));
  expect(plans.map(({ changes }) => short(changes[0].path))).toEqual([RULE, RULE, '.memory-stack.json']);
});
