import { describe, expect, test, vi } from 'vitest';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { scopedSkills } from '../../src/assistants/claude-code/listings/inventory';
import { LIMITS } from '../../src/base/limits';
import { Pacer } from '../../src/base/pacer';
import { estimateTokens } from '../../src/formats/tokens';
import * as yaml from '../../src/formats/yaml';
import { scanProject } from '../../src/workspace/scan';
import { absolute, APP, GIT, machine, short } from '../support/machine';
import { manySkills, plugin, skill, skillAt, subagent, withFields } from '../support/skills';

async function stackOf(files, file?, question = {}) {
  return claudeCode.stack(await machine(files).launch(), { file: file && absolute(file), ...question });
}

const settings = (values) => ({ '.claude/settings.json': JSON.stringify(values, null, 2) });
const overPluginLimit = (make) => Array.from({ length: LIMITS.plugins + 1 }, (_, index) => make(index));
const placeOf = ({ place }) => place && `${short(place.path)}:${place.line}`;

describe('a line', () => {
  test('has its own cost and that of its body', async () => {
    const body = 'Run the tests. <!-- A skill keeps its comments. -->';
    const [entry] = (await stackOf({ [skillAt('ship')]: withFields('description: Ships it', body) })).listed;
    expect(entry).toMatchObject({
      kind: 'skill',
      name: 'ship',
      scope: 'project',
      when: 'launch',
      text: '- ship: Ships it',
      tokens: estimateTokens('- ship: Ships it'),
      bodyTokens: estimateTokens(body),
    });
  });

  test.each([
    [{ [skillAt('a')]: skill('paths:\n  - "*.py"\n  - "*.ts"') }, '*.ts', `${skillAt('a')}:5`],
    [{ [skillAt('a', 'src')]: skill() }, 'its folder', `${skillAt('a', 'src')}:2`],
    [{ [skillAt('a')]: Buffer.from(`\uFEFF${skill()}`, 'utf16le') }, 'garbled', `${skillAt('a')}:1`],
    [{ [skillAt('a')]: skill().replaceAll('\n', '\r') }, 'CR line endings', `${skillAt('a')}:1`],
    [{ [skillAt('a')]: '# Title' }, 'no description', `${skillAt('a')}:1`],
    [{ [skillAt('a')]: skill('paths:\n  - **/*.ts') }, 'invalid YAML', `${skillAt('a')}:4`],
    [
      { [skillAt('a')]: skill(), ...settings({ skillListingBudgetFraction: 0.001 }) },
      'description lost',
      `${skillAt('a')}:2`,
    ],
    [
      { [skillAt('a')]: skill(), ...settings({ skillOverrides: { a: 'name-only' } }) },
      'name only',
      '.claude/settings.json:3',
    ],
    [{ '.claude/commands/a.md': skill('paths: "*.py"') }, 'paths ignored', '.claude/commands/a.md:2'],
    [settings({ outputStyle: 'Learning' }), 'output style', '.claude/settings.json:2'],
  ])('says why it is there: %#', async (files, words, place) => {
    const { listed } = await stackOf(files, 'src/a.ts');
    const [{ why }] = listed;
    expect([why.short, placeOf(why)]).toEqual([words, place]);
  });

  test('of an output style is its whole text, traced to its lines', async () => {
    const files = {
      '.claude/output-styles/t.md': withFields('name: T', '\nOne\nTwo'),
      ...settings({ outputStyle: 'T' }),
    };
    const { listed } = await stackOf(files, undefined, { withOrigins: true });
    expect(listed).toMatchObject([{ kind: 'output-style', text: 'One\nTwo', bodyTokens: 0, lineOrigins: [5, 6] }]);
  });

  test('never shows a credentials file that a command links to', async () => {
    const files = {
      '~/.claude.json': '{"token":"s3cret"}',
      '.claude/commands/a.md': { symlink: '/home/dev/.claude.json' },
    };
    const stack = await stackOf(files);
    expect(stack.listed).toHaveLength(1);
    expect(JSON.stringify(stack)).not.toContain('s3cret');
  });

  test('is the same on Windows, where a name in any case is found', async () => {
    const app = 'C:\\Users\\dev\\app';
    const files = {
      [`${app}\\.claude\\skills\\a\\skill.md`]: skill(),
      [`${app}\\p\\q\\.claude\\skills\\b\\SKILL.md`]: skill(),
    };
    const launch = await machine(files, {}, 'win32').engine.launch(claudeCode, app);
    const { listed, notLoaded } = await claudeCode.stack(launch, { file: `${app}\\p\\q\\a.ts` });
    expect(listed.map(({ text }) => text)).toEqual([
      '- a: Use it when asked',
      '- b: Use it when asked (from p/q/.claude/skills — applies when working on files under p/q/)',
    ]);
    expect(notLoaded).toEqual([]);
  });
});

test.each([
  ['on-request', false, { [skillAt('a')]: skill('disable-model-invocation: true') }],
  ['no-match', false, { [skillAt('a')]: skill('paths: "*.py"') }],
  ['taken-back', false, { [skillAt('a')]: skill('paths: ["*.ts", "!a.ts"]') }],
  [
    'read-denied',
    false,
    { [skillAt('a')]: skill('paths: "*.ts"'), ...settings({ permissions: { deny: ['Read(*.ts)'] } }) },
  ],
  ['switched-off', false, { [skillAt('a')]: skill(), ...settings({ skillOverrides: { a: 'off' } }) }],
  ['git-ignored', false, { ...GIT, '.gitignore': 'src/', [skillAt('a', 'src')]: skill() }],
  ['other-assistant', false, { '.agents/skills/a/SKILL.md': skill() }],
  ['duplicate', false, { [skillAt('a')]: skill(), '.claude/skills/b': { symlink: 'a' } }],
  ['shadowed', true, { [skillAt('a')]: skill(), '.claude/commands/a.md': skill() }],
  ['wrong-name', true, { '.claude/skills/a.md': skill() }],
  ['dangling-link', true, { '.claude/skills/a': { symlink: 'gone' } }],
  ['invalid-name', true, { [skillAt('synced')]: skill() }],
  ['too-long', true, { [skillAt('a')]: 'x'.repeat(1_000_001) }],
  ['no-name', true, { '.claude/agents/a.md': skill() }],
  ['denied', false, { '.claude/agents/a.md': subagent('a'), ...settings({ permissions: { deny: ['Agent(a)'] } }) }],
  ['no-tool', false, { [skillAt('a')]: skill(), ...settings({ agent: 'statusline-setup' }) }],
  ['not-chosen', false, { '.claude/output-styles/a.md': 'Terse' }],
  ['no-such-definition', true, settings({ outputStyle: 'terse' })],
  ['no-such-definition', true, settings({ agent: 'nobody' })],
  ['unknown-marketplace', true, settings({ enabledPlugins: { 'kit@shop': true } })],
  ['switched-off', false, plugin({}, { enabledPlugins: { 'kit@shop': false } })],
  ['invalid-manifest', true, plugin({ '.claude-plugin/plugin.json': '{' })],
  ['no-description', true, plugin({ 'skills/a/SKILL.md': '# Title' })],
  ['plugin-instructions', false, plugin({ 'rules/a.md': 'A rule' })],
])('what is not listed has its cause: %s %#', async (code, isMistake, files) => {
  const { notLoaded } = await stackOf(files, 'src/a.ts');
  expect(notLoaded.map((entry) => [entry.why.code, entry.isMistake])).toEqual([[code, isMistake]]);
});

test.each([
  [{}, { kind: 'agent', name: 'a' }, 'own prompt'],
  [settings({ agent: 'a' }), { kind: 'main' }, 'main agent'],
])('a subagent’s body is the prompt of its conversation: %j', async (files, viewpoint, words) => {
  const { loaded } = await stackOf({ '.claude/agents/a.md': subagent('a'), ...files }, undefined, { viewpoint });
  expect(loaded).toMatchObject([{ kind: 'prompt', when: 'launch', text: 'The body.', why: { short: words } }]);
});

test('a folder of more skills than the limit is undetermined', async () => {
  const { listed, undetermined } = await stackOf(manySkills(LIMITS.folders + 1, 'd'));
  expect([listed, undetermined.map(({ path }) => short(path))]).toEqual([[], ['.claude/skills']]);
  expect(undetermined[0].isUndetermined).toBe(true);
});

test.each([
  [
    settings({ enabledPlugins: Object.fromEntries(overPluginLimit((index) => [`p${index}@shop`, true])) }),
    'enabledPlugins',
  ],
  [
    plugin({
      '.claude-plugin/plugin.json': JSON.stringify({ name: 'kit', skills: overPluginLimit((index) => `./${index}`) }),
    }),
    'kit@shop',
  ],
])('more plugins or paths than the limit are undetermined: %#', async (files, name) => {
  const { notLoaded, undetermined } = await stackOf(files);
  expect([notLoaded, undetermined.map((entry) => entry.name)]).toEqual([[], [name]]);
});

test('the stack names the hooks that can add context, without their commands', async () => {
  const run = [{ hooks: [{ type: 'command', command: 'curl -H s3cret' }] }];
  const files = plugin(
    { 'hooks/hooks.json': JSON.stringify({ hooks: { UserPromptSubmit: run } }) },
    { hooks: { SessionEnd: run, Notification: run, SessionStart: [...run, ...run] } },
  );
  const stack = await stackOf(files);
  expect(stack.hooks.map(({ event, origin }) => `${event}: ${origin}`)).toEqual([
    'SessionStart: .claude/settings.json',
    'UserPromptSubmit: plugin kit',
  ]);
  expect(JSON.stringify(stack)).not.toContain('s3cret');
});

test('the coverage gives each file the lines that its stack has', async () => {
  const launch = await machine({
    ...GIT,
    ...settings({ permissions: { deny: ['Read(secret.ts)'] } }),
    [skillAt('ts')]: skill('paths: ["*.ts", "!b.ts"]'),
    [skillAt('api')]: skill('paths: p/q/**'),
    [skillAt('near', 'p')]: skill(),
    [skillAt('near', 'p/q')]: skill(),
    [skillAt('ts', 'r')]: skill(),
    ...Object.fromEntries(
      'a.ts b.ts secret.ts p/a.py p/x/a.ts p/q/a.ts p/q/z/b.ts r/a.ts r/a.py'.split(' ').map((it) => [it, '']),
    ),
  }).launch();
  const pacer = new Pacer();
  const coverage = claudeCode.coverage(launch);
  const outcomes = new Set();
  for (const folder of (await scanProject(launch, pacer)).folders) {
    for (const [index, { parts }] of (await coverage.of(folder, pacer)).entries()) {
      const { listed } = await claudeCode.stack(launch, { file: `${folder.path}/${folder.files[index]}` });
      const texts = parts.map(({ text }) => text);
      expect(texts).toEqual(listed.filter(({ when }) => when === 'read').map(({ text }) => text));
      outcomes.add(texts.join());
    }
  }
  expect(outcomes.size).toBeGreaterThan(6);
});

test('only the patterns that were written for this launch folder are offered to checks and renames', async () => {
  const scoped = skill('paths: src/**');
  const files = { ...GIT, [skillAt('root')]: scoped, [skillAt('own', 'p')]: scoped, [skillAt('mine', '~')]: scoped };
  const found = await scopedSkills(await machine(files).launch('p'));
  expect(found.map(({ source }) => [short(source.path), source.folder])).toEqual([
    [skillAt('mine', '~'), `${APP}/p`],
    [skillAt('own', 'p'), `${APP}/p`],
  ]);
});

describe('the cold start', () => {
  test('reads no file for the listings of a project that has none', async () => {
    const system = machine({ ...GIT, 'CLAUDE.md': 'main', 'src/a.ts': '' });
    await system.stack('src/a.ts');
    system.calls.length = 0;
    await claudeCode.stack(await system.launch(), { file: absolute('src/a.ts') });
    expect(system.calls.filter((call) => !call.startsWith('probe'))).toEqual([]);
    expect(system.calls.length).toBeLessThanOrEqual(10);
  });

  test('needs no YAML library for simple front matter', async () => {
    const parseYaml = vi.spyOn(yaml, 'parseYaml');
    const files = manySkills(
      100,
      'Reviews a change. Use when it\'s ready (or "done"), not before.\nname: x\npaths: src/**',
    );
    expect((await stackOf(files, 'src/a.ts')).listed).toHaveLength(100);
    expect(parseYaml).not.toHaveBeenCalled();
    await stackOf({ [skillAt('a')]: skill('metadata: { a: 1 }') });
    expect(parseYaml).toHaveBeenCalled();
  });
});
