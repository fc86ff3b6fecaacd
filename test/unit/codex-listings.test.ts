import { expect, test } from 'vitest';
import { asking } from '../support/asking';
import { absolute, GIT, short } from '../support/machine';
import { apply } from '../support/plans';

const CONFIG = '~/.codex/config.toml';
const BOTH = { '.memory-stack.json': '{"assistants": ["claude", "codex"]}' };

const skill = (name, more = '') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${more}---\nRun the ${name} script.\n`;
const stackOf = (system) => system.ask('stack/get', { assistant: 'codex', withText: true });
const causes = ({ notLoaded }) => Object.fromEntries(notLoaded.map(({ path, why }) => [short(path), why.code]));
const findingsOf = async (system) =>
  (await system.ask('findings/check')).findings.filter(({ code }) => code.startsWith('codex-'));

test('a skill costs its line, and one that is not listed has its cause', async () => {
  const stack = await stackOf(
    asking({
      ...GIT,
      [CONFIG]: '[[skills.config]]\nname = "off"\nenabled = false\n',
      '.agents/skills/ship/SKILL.md': skill('ship'),
      '.agents/skills/off/SKILL.md': skill('off'),
      '.agents/skills/bare/SKILL.md': '# Bare\n',
      '.agents/skills/manual/SKILL.md': skill('manual'),
      '.agents/skills/manual/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
      '.agents/skills/ship/pages/skill.md': 'A page.',
      '.codex/agents/review.toml': 'name = "review"\ndescription = "d"\ndeveloper_instructions = "Look."\n',
    }),
  );
  expect(stack.listed).toMatchObject([{ kind: 'skill', name: 'ship', text: '- ship: (file: r1/ship/SKILL.md)' }]);
  expect(stack.listed[0].bodyTokens).toBeGreaterThan(stack.listed[0].tokens);
  expect(causes(stack)).toEqual({
    '.agents/skills/off/SKILL.md': 'turned-off',
    '.agents/skills/bare/SKILL.md': 'invalid-definition',
    '.agents/skills/manual/SKILL.md': 'on-request',
    '.codex/agents/review.toml': 'config-untrusted',
  });
});

test('a dropped skill or subagent is a finding on its line, also in a package, and a BOM has a fix', async () => {
  const system = asking({
    ...GIT,
    ...BOTH,
    '.agents/skills/bom/SKILL.md': `\uFEFF${skill('bom')}`,
    'pkg/.agents/skills/lower/skill.md': skill('lower'),
    '~/.codex/agents/a.toml': 'name = "a"\ndescription = "d"\ndeveloper_instructions = "do"\nallowed = []\n',
  });
  const found = await findingsOf(system);
  expect(found.map(({ path, start, message }) => `${short(path)}:${start.line + 1} ${message}`)).toEqual([
    '~/.codex/agents/a.toml:4 Codex drops this subagent: Codex knows no key `allowed`.',
    '.agents/skills/bom/SKILL.md:1 Codex drops this skill: a byte order mark stands before its front matter.',
    "pkg/.agents/skills/lower/skill.md:1 Codex drops this skill: the file's name has to be SKILL.md, in this letter case.",
  ]);
  await apply(system, await system.ask('findings/plan', { finding: found[1], fix: { id: 'remove-bom' } }));
  expect((await stackOf(system)).listed.map(({ name }) => name)).toEqual(['bom']);
});

test("the summary costs Codex's instructions around it too", async () => {
  const system = asking({ [CONFIG]: '[features]\nmemories = true\n', '~/.codex/memories/memory_summary.md': 'Short.' });
  const [summary] = (await stackOf(system)).loaded;
  expect(summary.text).toBe('Short.');
  expect(summary.tokens).toBeGreaterThan(2000);
});

test('a comparison shows only the skills that one assistant lacks', async () => {
  const system = asking({
    ...GIT,
    '.agents/skills/both/SKILL.md': skill('Both'),
    '.claude/skills/both/SKILL.md': skill('Both'),
    '.agents/skills/manual/SKILL.md': skill('manual', 'disable-model-invocation: true\n'),
    '.claude/skills/manual/SKILL.md': skill('manual', 'disable-model-invocation: true\n'),
    '.claude/skills/mine/SKILL.md': skill('mine'),
  });
  const differences = await system.ask('stack/differences', { between: ['claude', 'codex'] });
  expect(differences.map((it) => [it.assistantName, it.entry.name, !!it.otherCause])).toEqual([
    ['Claude Code', 'mine', false],
    ['Codex', 'manual', true],
  ]);
});

test('a comparison names the other assistant once in its cause', async () => {
  const system = asking({ ...GIT, 'CLAUDE.md': 'Use pnpm.\n', '.agents/skills/ship/SKILL.md': skill('Ships') });
  const differences = await system.ask('stack/differences', { between: ['claude', 'codex'] });
  expect(differences.map(({ otherCause }) => otherCause)).toEqual([
    expect.stringMatching(/^Codex gets no instructions/),
    expect.stringMatching(/^Claude Code reads/),
  ]);
});

test('a project with only a CLAUDE.md says why Codex gets nothing, and has both remedies', async () => {
  const system = asking({ ...GIT, 'CLAUDE.md': 'Use pnpm.\n\n@docs/style.md\n', 'docs/style.md': 'Be brief.\n' });
  const stack = await stackOf(system);
  expect(causes(stack)).toEqual({ 'CLAUDE.md': 'for-claude' });
  const params = { assistant: 'codex', path: absolute('CLAUDE.md'), code: stack.notLoaded[0].finding };
  const [move, check] = await system.ask('remedies/list', params);
  expect(move.title).toMatch(/Codex follows no imports, so it will not get the files/);

  await apply(system, await system.ask('remedies/plan', { ...params, id: check.id }));
  expect((await findingsOf(system)).map(({ code }) => code)).toEqual(['codex-gets-nothing']);
  expect(await system.ask('remedies/list', params)).toEqual([move]);

  await apply(system, await system.ask('remedies/plan', { ...params, id: move.id }));
  expect(await stackOf(system)).toMatchObject({ loaded: [{ name: 'AGENTS.md' }], notLoaded: [] });
});

test('a file outside the permission profile has its cause and a finding', async () => {
  const profile = 'default_permissions = "p"\n[permissions.p.filesystem]\n":minimal" = "read"\n';
  const system = asking({ ...GIT, ...BOTH, [CONFIG]: profile, 'AGENTS.md': 'Use pnpm.' });
  expect(causes(await stackOf(system))).toEqual({ 'AGENTS.md': 'outside-profile' });
  expect((await findingsOf(system)).map(({ code }) => code)).toEqual(['codex-file-ignored']);
});

test.each([
  ['\nsandbox_mode = "SECRET"', 2, '`sandbox_mode` must be "read-only" or "workspace-write" or "danger-full-access"'],
  ['\n\n[mcp_servers.docs]\nenabled = true', 3, '`mcp_servers.docs` needs `command` or `url`'],
  [
    '[agents]\nmax_threads = 4\ndeveloper_instructions = "SECRET"',
    3,
    '`agents.developer_instructions` must be a table',
  ],
])('a value that stops Codex is named on its line, and not quoted: %j', async (config, line, problem) => {
  const { failsToStart } = await stackOf(asking({ [CONFIG]: config }));
  expect(failsToStart.sentence).toBe(`Codex does not start: in ~/.codex/config.toml:${line}, ${problem}.`);
});
