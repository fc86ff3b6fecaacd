import { describe, expect, test } from 'vitest';
import { Paths } from '../../src/base/paths';
import { ASSISTANTS } from '../../src/features/assistants';
import { Service } from '../../src/service/service';
import { describeFindings } from '../support/findings';
import { APP, machine } from '../support/machine';
import { findingsOf } from '../support/plans';
import { plugin, skill, skillAt, subagent } from '../support/skills';

const AGENT = '.claude/agents/helper.md';
const json = JSON.stringify;
const helper = (fields) => ({ [AGENT]: subagent('helper', fields) });

function project(files, variables) {
  const service = new Service({ machine: machine(files, variables) });
  const ask = (question, more) => service.ask(question, { launchFolder: APP, ...more });
  return {
    ask,
    causes: async (more) => (await ask('stack/get', more)).notLoaded.map(({ name, why }) => `${name}: ${why.code}`),
    codes: async () => (await ask('findings/check')).findings.map(({ code }) => code),
  };
}

describe('skills in a folder that Claude Code does not look in', () => {
  const moved = { CLAUDE_CONFIG_DIR: '/home/dev/work' };
  const old = { [skillAt('old', '~')]: skill(), '~/.claude/agents/helper.md': subagent('helper') };

  test('in additionalDirectories, unless it is added too', async () => {
    const { causes, codes } = project({
      '.claude/settings.local.json': json({ permissions: { additionalDirectories: ['../lib'] } }),
      [skillAt('far', '~/lib')]: skill(),
    });
    expect(await causes()).toEqual(['far: folder-not-added']);
    expect(await codes()).toEqual(['skill-out-of-reach']);
    expect(await causes({ addedFolders: ['/home/dev/lib'] })).toEqual([]);
  });

  test('left behind after CLAUDE_CONFIG_DIR moved', async () => {
    expect(await project(old, moved).causes()).toEqual(['old: left-behind', 'helper: left-behind']);
    expect(await project(old, moved).codes()).toEqual(['skill-out-of-reach', 'skill-out-of-reach']);
    expect(await project(old).causes()).toEqual([]);
  });

  test('a second set-up is no mistake, and a copy is not missed', async () => {
    const files = { ...old, '~/work/skills/new/SKILL.md': skill(), '~/work/agents/helper.md': subagent('helper') };
    expect(await project(files, moved).causes()).toEqual(['old: left-behind']);
    expect(await project(files, moved).codes()).toEqual([]);
  });
});

describeFindings(
  {
    'subagent-field-ignored': [
      [helper('allowedTools: Read'), 'allowedTools: Read', { keeps: '\ntools: Read\n' }],
      [helper('skills: [gone]'), 'skills: [gone]'],
    ],
  },
  {
    'subagent-field-ignored': [
      helper('tools: Read'),
      { ...helper('skills: [ship, simplify]'), [skillAt('ship')]: skill() },
      { ...helper('skills: [short]'), ...plugin({ 'skills/short/SKILL.md': skill() }) },
    ],
  },
);

test.each([
  ['allowed-tools: Read, Grep', ['Allow it only these tools']],
  ['allowed-tools: Read, Bash(go test:*)', []],
  ['allowedTools:\n  - Read\n  - Bash(git diff *)', []],
])('%j gets the fixes %j, since a list of permissions is no limit', async (fields, titles) => {
  const [finding] = await findingsOf(machine(helper(fields)));
  expect((await finding.fixes()).map(({ title }) => title)).toEqual(titles);
});

test('a preload with a slash is told to drop it', async () => {
  const findings = await findingsOf(machine({ ...helper('skills: [/ship]'), [skillAt('ship')]: skill() }));
  expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining('without its slash') }]);
});

test("a subagent's rows name the ignored key and the preload that is missing", async () => {
  const { ask, causes } = project(helper('allowed-tools: Read\nskills: gone'));
  expect((await ask('stack/get')).listed[0].why.sentence).toContain('allowed-tools has no effect');
  expect(await causes({ viewpoint: { kind: 'agent', name: 'helper' } })).toEqual(['gone: no-such-preload']);
});

describe.each([
  ['claude', 'CLAUDE.md', 'AGENTS.md', 'file-never-loads'],
  ['codex', 'AGENTS.md', 'CLAUDE.md', 'codex-link-as-text'],
])('a link that git checked out as text, for %s', (assistant, link, target, code) => {
  const files = { [target]: 'Use tabs.\n', '.memory-stack.json': json({ assistants: [assistant] }) };

  test('is the cause for its target, and a finding', async () => {
    const { causes, codes } = project({ ...files, [link]: target });
    expect(await causes({ assistant })).toEqual([`${target}: link-as-text`]);
    expect(await codes()).toContain(code);
  });

  test('is not a line that someone wrote', async () => {
    const { causes, codes } = project({ ...files, [link]: `${target}\n` });
    expect(await causes({ assistant })).not.toContain(`${target}: link-as-text`);
    expect(await codes()).not.toContain(code);
  });
});

test.each([
  ['linux', '/home/dev/work', true],
  ['linux', '~/.claude-work', false],
  ['linux', 'work', false],
  ['linux', 'C:\\work', false],
  ['win32', 'C:\\work', true],
])("on %s the extension's CLAUDE_CONFIG_DIR of %s counts: %s", (platform, value, counts) => {
  const settings = { 'claudeCode.environmentVariables': [{ name: 'CLAUDE_CONFIG_DIR', value }] };
  expect(ASSISTANTS.variablesFrom(new Paths(platform), settings)).toEqual(counts ? { CLAUDE_CONFIG_DIR: value } : {});
});
