import { expect, test } from 'vitest';
import { Phrase } from '../../src/base/phrase';
import { asking } from '../support/asking';
import { absolute, GIT, MEMORY, scoped, short } from '../support/machine';

const find = (files, params) =>
  asking({ ...GIT, ...files }).ask('search/find', { within: 'all', phrase: 'port 8443', most: 100, ...params });
const seenIn = ({ hits }) =>
  Object.fromEntries(hits.map(({ source, path, line, seen }) => [`${source} ${short(path)}:${line}`, seen]));

const FACT = 'Staging is on port 8443.\n';

test.each([
  ['\uFEFFone\r\nThe  PORT\r\n  8443\r\n', 'port 8443', [2]],
  ['a\rb a a\rc\n\na', 'a', [1, 2, 5]],
  ['Zu\u0308rich\nСБОРКА', 'zürich сборка', [1]],
  ['a.b\naxb\n(a|b)*', 'a.b', [1]],
  ['a\n \nb', '', [1, 3]],
])('in %j, %j is on lines %j', (text, phrase, lines) => {
  expect(Array.from(new Phrase(phrase).matchesIn(text), ({ line }) => line)).toEqual(lines);
});

test('each hit says when it is seen', async () => {
  const result = await find({
    'CLAUDE.md': `${FACT}\n<!-- ${FACT}-->\n`,
    'pkg/CLAUDE.md': FACT,
    'old/CLAUDE.md': FACT,
    'README.md': FACT,
    '.claude/rules/r.md': scoped('src/**') + FACT,
    '.claude/settings.json': JSON.stringify({ claudeMdExcludes: ['**/old/**'] }),
    '.claude/agents/tester.md': '---\nname: tester\ndescription: tests\nmemory: project\n---\n',
    '.claude/agent-memory/tester/MEMORY.md': FACT,
    [`${MEMORY}/MEMORY.md`]: `- [a](a.md)\n${'line\n'.repeat(200)}${FACT}`,
    [`${MEMORY}/a.md`]: FACT,
    [`${MEMORY}/b.md`]: FACT,
    '.mcp.json': JSON.stringify({
      mcpServers: { a: { command: 'mcp-server-memory', env: { MEMORY_FILE_PATH: '/g' } } },
    }),
    '/g': `\n${JSON.stringify({ type: 'entity', name: 'Staging', observations: ['a', FACT] })}`,
  });
  expect(seenIn(result)).toEqual({
    'instructions CLAUDE.md:1': 'at launch',
    'instructions CLAUDE.md:3': 'never: it is in a comment',
    'instructions pkg/CLAUDE.md:1': 'when Claude reads a file under pkg/',
    'instructions old/CLAUDE.md:1': expect.stringMatching(/^never: .*old/),
    'instructions .claude/rules/r.md:6': 'when Claude reads src/**',
    'agent-memory .claude/agent-memory/tester/MEMORY.md:1': 'when the subagent tester starts',
    [`note ${short(MEMORY)}/MEMORY.md:202`]: 'never: it is below the cut',
    [`note ${short(MEMORY)}/a.md:1`]: 'when Claude opens it from the index',
    [`note ${short(MEMORY)}/b.md:1`]: 'only if Claude looks for it: it is not in the index',
    'knowledge-graph /g:2': 'when Claude asks the memory server',
  });
});

test('skills, commands and subagents are searched, listed or not', async () => {
  const result = await find({
    '.claude/skills/ship/SKILL.md': `---\ndescription: ${FACT}---\n${FACT}`,
    '.claude/skills/ship/steps/one.md': FACT,
    '.claude/skills/mine/SKILL.md': `---\ndisable-model-invocation: true\n---\n${FACT}`,
    'pkg/.claude/skills/deep/SKILL.md': FACT,
    '~/.claude/commands/go.md': FACT,
    '.claude/agents/nameless.md': `---\ndescription: a\n---\n${FACT}`,
  });
  expect(seenIn(result)).toEqual({
    'skill .claude/skills/ship/SKILL.md:2': 'in its listing, at launch',
    'skill .claude/skills/ship/SKILL.md:4': 'when ship is used',
    'skill .claude/skills/ship/steps/one.md:1': 'when Claude opens it for ship',
    'skill .claude/skills/mine/SKILL.md:4': 'when you call mine',
    'skill pkg/.claude/skills/deep/SKILL.md:1': 'when deep is used',
    'command ~/.claude/commands/go.md:1': 'when go is used',
    'agent .claude/agents/nameless.md:4': expect.stringMatching(/^never: /),
  });
});

test("a launch in a subfolder also searches the repository's other folders", async () => {
  const result = await find(
    { 'CLAUDE.md': FACT, 'a/code.ts': '', 'b/CLAUDE.md': FACT },
    { launchFolder: absolute('a') },
  );
  expect(seenIn(result)).toEqual({
    'instructions CLAUDE.md:1': 'at launch',
    'instructions b/CLAUDE.md:1': 'only in a launch from another folder',
  });
});

test("Codex's files and memories are searched, and a shared line is one hit", async () => {
  const result = await find({
    'CLAUDE.md': '@AGENTS.md',
    'AGENTS.md': FACT,
    'pkg/AGENTS.override.md': FACT,
    '~/.codex/config.toml': `# ${FACT}[features]\nmemories = true`,
    '~/.codex/memories/memory_summary.md': FACT,
    '~/.codex/memories/MEMORY.md': FACT,
  });
  expect(seenIn(result)).toEqual({
    'instructions AGENTS.md:1': 'at launch; Codex: at launch',
    'instructions pkg/AGENTS.override.md:1': 'Codex: when it starts in pkg/',
    'codex-memory ~/.codex/memories/memory_summary.md:1': 'Codex: at launch',
    'codex-memory ~/.codex/memories/MEMORY.md:1': 'Codex: when it searches its memories',
  });
});

test('an import that Claude Code refuses does not bring a key into the search', async () => {
  const files = {
    'CLAUDE.md': '@~/.ssh/id_ed25519 @~/.claude.json',
    '~/.ssh/id_ed25519': FACT,
    '~/.claude.json': FACT,
  };
  expect((await find(files)).hits).toEqual([]);
});

test('the narrower searches keep to their part', async () => {
  const files = { 'CLAUDE.md': `<!-- gone -->\n\n${FACT}`, 'pkg/CLAUDE.md': FACT, [`${MEMORY}/a.md`]: FACT };
  const places = async (params) => (await find(files, params)).hits.map(({ path, line }) => `${short(path)}:${line}`);
  expect(await places({ within: 'notes' })).toEqual([`${short(MEMORY)}/a.md:1`]);
  expect(await places({ within: 'context', phrase: 'staging is', file: absolute('a.ts') })).toContain('CLAUDE.md:3');
  expect(await places({ within: 'context', file: absolute('a.ts') })).not.toContain('pkg/CLAUDE.md:1');
});

test('a long line is shown around the phrase, and what is left out is said', async () => {
  const files = { 'CLAUDE.md': `${'x '.repeat(5000)}${FACT}${FACT}`, [`${MEMORY}/a.md`]: { unreadable: FACT } };
  const { hits, hasMore, problems } = await find(files, { most: 1 });
  expect(hits[0].text).toMatch(/^….{100}port 8443\.$/);
  expect(hits[0].text.slice(hits[0].column)).toBe('port 8443.');
  expect([hits.length, hasMore, problems]).toEqual([1, true, ['a.md: cannot be read']]);
});

test('a hit that Claude does not get from here says so', async () => {
  const result = await find({
    '.claude/agent-memory/gone/MEMORY.md': FACT,
    '.claude/skills/ship/SKILL.md': `---\ndescription: ships\nremark: ${FACT}---\nbody`,
    'pkg/.claude/commands/go.md': FACT,
    'pkg/.claude/agent-memory/tester/note.md': FACT,
  });
  expect(seenIn(result)).toEqual({
    'agent-memory .claude/agent-memory/gone/MEMORY.md:1': expect.stringMatching(/^never: no subagent/),
    'skill .claude/skills/ship/SKILL.md:3': expect.stringMatching(/^never: /),
    'command pkg/.claude/commands/go.md:1': 'only in a launch from pkg/',
    'agent-memory pkg/.claude/agent-memory/tester/note.md:1': 'only in a launch from pkg/',
  });
});

test.each(['.claude.json', '.codex/auth.json', '.mem0/config.json', '.hindsight/claude-code.json'])(
  'a link to ~/%s gives no hit',
  async (name) => {
    const files = { [`~/${name}`]: JSON.stringify({ key: FACT }), 'CLAUDE.md': { symlink: absolute(`~/${name}`) } };
    expect((await find(files)).hits).toEqual([]);
  },
);
