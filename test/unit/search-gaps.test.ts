import { expect, test } from 'vitest';
import { Phrase } from '../../src/base/phrase';
import { command } from '../../src/hosts/cli/search';
import { Service } from '../../src/service/service';
import { APP, GIT, machine, MEMORY, short } from '../support/machine';

const json = JSON.stringify;
const FACT = 'Staging is on port 8443.\n';
const ENTITY = json({ type: 'entity', name: 'Staging', observations: [FACT] });
const HUGE = { repeat: [['x'.repeat(1024), 4097]] };
const LOCKED = { unreadable: { dir: true } };
const SKILL = { '.claude/skills/ship/SKILL.md': '---\ndescription: ships\n---\n' };
const QUERY = { within: 'all', phrase: 'port 8443', most: 100 };

const server = (a) => ({ '.mcp.json': json({ mcpServers: { a } }) });
const serviceOn = (files) => new Service({ machine: machine({ ...GIT, ...files }) });
const hitsIn = async (files) =>
  (await serviceOn(files).ask('search/find', { launchFolder: APP, ...QUERY })).hits.map(({ path }) => short(path));
const BASIC_MEMORY = server({ command: 'bm', args: ['mcp'] });

test.each([
  ['port `8443`', 'port 8443', true],
  ['**port** _8443_', 'port 8443', true],
  ['> port\n> 8443', 'port 8443', true],
  ['port:`8443`.', 'port:8443.', true],
  ['port 8443', 'port `8443`', true],
  ['a.ts', '*.ts', false],
  ['port_8443', 'port 8443', false],
  ['plain', '```', false],
])('%j holds %j: %s', (text, phrase, isIn) => {
  expect(new Phrase(phrase).isIn(text)).toBe(isIn);
});

test("a skill's script is searched, and its .env is not", async () => {
  const files = { ...SKILL, '.claude/skills/ship/scripts/go.sh': FACT, '.claude/skills/ship/.env': FACT };
  expect(await hitsIn(files)).toEqual(['.claude/skills/ship/scripts/go.sh']);
});

test('every project of Basic Memory is searched', async () => {
  const config = { '~/.basic-memory/config.json': json({ default_project: 'b', projects: { a: '/a', b: '/b' } }) };
  expect(await hitsIn({ ...BASIC_MEMORY, ...config, '/a/n.md': FACT, '/b/n.md': FACT })).toEqual([
    '/b/n.md',
    '/a/n.md',
  ]);
});

const manyFolders = (top) => Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`${top}/${n}`, { dir: true }]));

test.each([
  ['memory/: it has over 2,000 folders', manyFolders(MEMORY)],
  ['commands/: it has over 2,000 folders', manyFolders('~/.claude/commands')],
  ['MEMORY.md: it is over 4 MiB', { [`${MEMORY}/MEMORY.md`]: HUGE }],
  ['old/: cannot be read', { [`${MEMORY}/old`]: LOCKED }],
  ['pkg/: cannot be read', { pkg: LOCKED }],
  ['CLAUDE.md: ', { 'CLAUDE.md': '@a.md '.repeat(2001) }],
  ['AGENTS.override.md: ', { 'AGENTS.override.md': HUGE, '~/.codex/config.toml': '' }],
  ['big.md: it is over 4 MiB', { ...SKILL, '.claude/skills/ship/big.md': HUGE }],
  ['go.md: it is over 4 MiB', { 'pkg/.claude/commands/go.md': HUGE }],
  ['n.md: it is over 4 MiB', { ...BASIC_MEMORY, '~/basic-memory/n.md': HUGE }],
  ['Mem0: Its memory is hosted', server({ url: 'https://mcp.mem0.ai/mcp' })],
  [
    'line 2 of /g is damaged',
    {
      ...server({ command: 'mcp-server-memory', env: { MEMORY_FILE_PATH: '/g' } }),
      '/g': `${json({ type: 'entity', name: 'a' })}\n${ENTITY.slice(0, -1)}\n`,
    },
  ],
])('a search without hits names its gap, %s', async (gap, files) => {
  const input = { service: serviceOn(files), at: { launchFolder: APP }, options: {}, operands: ['port 8443'] };
  const { output } = await command.run(input);
  expect(output).toMatch(/^No hit for "port 8443" in what could be searched\.\nNot searched: /);
  expect(output).toContain(gap);
});

const NPM = 'C:\\Users\\dev\\AppData\\Roaming\\npm';
const GLOBAL_GRAPH = `${NPM}\\node_modules\\@modelcontextprotocol\\server-memory\\dist\\memory.jsonl`;

test.each([
  [{ command: 'mcp-server-memory' }, GLOBAL_GRAPH],
  [{ command: 'cmd', args: ['/c', 'mcp-server-memory'] }, GLOBAL_GRAPH],
  [{ command: `${NPM}\\mcp-server-memory.cmd` }, GLOBAL_GRAPH],
  [{ command: 'mcp-server-memory', env: { MEMORY_FILE_PATH: '${UserProfile}\\g.jsonl' } }, 'C:\\Users\\dev\\g.jsonl'],
])('on Windows, the graph of %j is found', async (a, path) => {
  const files = { 'C:\\app\\.mcp.json': json({ mcpServers: { a } }), [path]: ENTITY };
  const system = machine(files, { Path: `C:\\Windows;${NPM}`, USERPROFILE: 'C:\\Users\\dev' }, 'win32');
  const { hits } = await new Service({ machine: system }).ask('search/find', { launchFolder: 'C:\\app', ...QUERY });
  expect(hits).toMatchObject([{ path }]);
});
