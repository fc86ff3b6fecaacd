import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { asking } from '../support/asking';
import { absolute, APP } from '../support/machine';
import { asLines } from '../support/transcripts';

// Written by the real server: see make-fixtures.mjs beside it.
const GRAPH = fs.readFileSync(new URL('../support/add-ons/knowledge-graph.jsonl', import.meta.url), 'utf8');
const SERVER = { command: 'npx', args: ['-y', '@modelcontextprotocol/server-memory'] };
const NPX_DIST = '~/.npm/_npx/abc/node_modules/@modelcontextprotocol/server-memory/dist';
const SETTINGS = '~/.claude/settings.json';
const MANAGED = '/etc/claude-code/managed-settings.json';

const json = JSON.stringify;
const servers = (mcpServers) => ({ '.mcp.json': json({ mcpServers }) });
const plugin = (id) => ({ [SETTINGS]: json({ enabledPlugins: { [id]: true } }) });
const hook = (command) => ({
  [SETTINGS]: json({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } }),
});
const listed = (files, variables) => asking(files, variables).ask('addOns/list');

async function pageOf(files, variables) {
  const { ask } = asking(files, variables);
  const [{ id, collections }] = await ask('addOns/list');
  return collections[0] && ask('addOns/page', { addOn: id, collection: collections[0].id, offset: 0, limit: 50 });
}

test.each([
  ['knowledge-graph', servers({ a: SERVER })],
  ['knowledge-graph', servers({ a: { command: 'mcp-server-memory' } })],
  ['knowledge-graph', servers({ a: { command: 'docker', args: ['run', '-i', 'mcp/memory'] } })],
  ['claude-mem', plugin('claude-mem@thedotmack')],
  ['claude-mem', hook('node "$P/scripts/worker-service.cjs" hook claude-code context')],
  ['hindsight', plugin('hindsight-memory@hindsight')],
  ['hindsight', servers({ a: { url: 'http://localhost:8888/mcp/bank/' } })],
  ['hindsight', hook('node ~/.hindsight/coding-agents/hook.js')],
  ['mem0', plugin('mem0@mem0-plugins')],
  ['mem0', servers({ a: { url: 'https://mcp.mem0.ai/mcp' } })],
  ['zep', plugin('zep-memory@zep-memory')],
  ['zep', servers({ a: { url: 'https://api.getzep.com/mcp' } })],
  ['graphiti', servers({ 'graphiti-memory': { url: 'http://localhost:8000/mcp/' } })],
  ['supermemory', plugin('claude-supermemory@supermemory-plugins')],
  ['supermemory', servers({ a: { url: 'https://mcp.supermemory.ai/mcp' } })],
  ['cognee', plugin('cognee-memory@cognee')],
  ['cognee', servers({ a: { command: 'uvx', args: ['cognee-mcp'] } })],
  ['letta', plugin('claude-subconscious@claude-subconscious')],
  ['letta', hook('npx tsx scripts/sync_letta_memory.ts')],
  ['basic-memory', plugin('basic-memory@basicmachines-co')],
  ['basic-memory', servers({ a: { command: 'uvx', args: ['basic-memory', 'mcp'] } })],
  ['counterparts', plugin('counterparts@counterparts')],
  ['counterparts', servers({ a: { command: 'counterparts-mcp' } })],
  ['counterparts', hook('counterparts-hook')],
])('%s is recognised in %j', async (id, files) => {
  expect(await listed(files)).toMatchObject([{ id, isOn: true }]);
});

test.each([
  servers({ memory: { command: 'my-own-server' }, a: { url: 'http://localhost:8000/mcp/' } }),
  servers({ 'mcp-search-web': { command: 'search', args: ['claude-memory'] } }),
  hook('echo in hindsight'),
  { '~/.claude.json': json({ projects: { '/other': { mcpServers: { a: SERVER } } } }) },
  { [SETTINGS]: json({ enabledPlugins: { 'claude-mem@thedotmack': false } }) },
  {
    ...servers({ a: SERVER }),
    '~/.claude.json': json({ projects: { [APP]: { mcpServers: { a: { command: 'b' } } } } }),
  },
])('nothing is recognised in %j', async (files) => {
  expect(await listed(files)).toEqual([]);
});

describe("Claude Code's rules for servers", () => {
  const COMMAND = { serverCommand: [SERVER.command, ...SERVER.args] };
  const allow = (...allowedMcpServers) => json({ allowedMcpServers });

  test.each([
    ['disabledMcpServers', { '~/.claude.json': json({ projects: { [APP]: { disabledMcpServers: ['a'] } } }) }],
    ['disabledMcpjsonServers', { [SETTINGS]: json({ disabledMcpjsonServers: ['a'], enabledMcpjsonServers: ['a'] }) }],
    ['deniedMcpServers', { [SETTINGS]: json({ deniedMcpServers: [COMMAND] }), [MANAGED]: allow(COMMAND) }],
    ['allowedMcpServers', { [MANAGED]: allow() }],
    ['allowedMcpServers', { [MANAGED]: allow({ serverName: 'a' }, { serverCommand: ['other'] }) }],
    [
      'allowedMcpServers',
      { [MANAGED]: json({ allowManagedMcpServersOnly: true, allowedMcpServers: [] }), [SETTINGS]: allow(COMMAND) },
    ],
    ['managed-mcp.json', { '/etc/claude-code/managed-mcp.json': json({ mcpServers: {} }) }],
  ])('%s switches one off: %j', async (cause, files) => {
    const [addOn] = await listed({ ...servers({ a: SERVER }), [`${NPX_DIST}/memory.jsonl`]: GRAPH, ...files });
    expect(addOn).toMatchObject({ isOn: false, collections: [] });
    expect(addOn.wirings[0].sentence).toContain(`${cause} keeps it from running`);
  });

  test.each([
    { [MANAGED]: allow({ serverName: 'a' }, { serverUrl: 'https://*' }) },
    { [MANAGED]: allow(), [SETTINGS]: allow(COMMAND) },
    { '/etc/claude-code/managed-mcp.json': json({ mcpServers: { a: SERVER } }) },
  ])('it stays on with %j', async (files) => {
    expect(await listed({ ...servers({ a: SERVER }), ...files })).toMatchObject([{ isOn: true }]);
  });

  test('an address is expanded, then matched with wildcards', async () => {
    const files = {
      ...servers({ a: { url: '${BASE:-https://mcp.mem0.ai}/mcp' } }),
      [SETTINGS]: json({ deniedMcpServers: [{ serverUrl: 'https://*.mem0.ai/*' }] }),
    };
    expect(await listed(files)).toMatchObject([{ id: 'mem0', isOn: false }]);
    expect(await listed(files, { BASE: 'https://example.invalid' })).toEqual([]);
  });

  test("a plugin's server can be off while its hooks run", async () => {
    const folder = '~/.claude/skills/claude-mem';
    const [addOn] = await listed({
      [`${folder}/.claude-plugin/plugin.json`]: json({ name: 'claude-mem' }),
      [`${folder}/.mcp.json`]: json({ mcpServers: { search: { command: 'node' } } }),
      [`${folder}/hooks/hooks.json`]: hook('run')[SETTINGS],
      '~/.claude.json': json({ projects: { [APP]: { disabledMcpServers: ['plugin:claude-mem:search'] } } }),
    });
    expect(addOn.isOn).toBe(true);
    expect(addOn.wirings.map(({ via, off }) => [via, off])).toEqual([
      ['plugin', undefined],
      ['MCP server', 'disabled'],
      ['hook', undefined],
    ]);
  });
});

test('no credential is in an answer, and .claude.json cannot be opened', async () => {
  const mcpServers = {
    a: { url: 'https://mcp.mem0.ai/?key=SECRET', headers: { key: 'SECRET' } },
    b: { ...SERVER, env: { MEMORY_FILE_PATH: '/${KEY}/graph' } },
    graphiti: { command: 'uv', args: ['--password', 'SECRET'], env: { NEO4J_URI: 'bolt://a:SECRET@host' } },
    hindsight: { command: 'run_mcp.sh' },
  };
  const files = {
    '~/.claude.json': json({ mcpServers }),
    '~/.hindsight/claude-code.json': json({ hindsightApiUrl: 'https://SECRET@host' }),
  };
  const addOns = await listed(files, { KEY: 'SECRET' });
  expect(addOns.map(({ home }) => home.short)).toEqual(['not found', 'on a server', 'hosted', 'on a server']);
  expect(json(addOns)).not.toMatch(/SECRET|"place"/);
});

test("what it injected last time is each of its own hooks' last text", async () => {
  const own = 'counterparts-hook --key SECRET';
  const handlers = (...commands) => [{ hooks: commands.map((command) => ({ type: 'command', command })) }];
  const record = (attachment, index) => ({ type: 'attachment', version: '2.1.358', uuid: `u${index}`, attachment });
  const printed = (hookEvent, command, content) => ({ type: 'hook_success', hookEvent, command, content });
  const unnamed = (hookEvent, text) => ({ type: 'hook_additional_context', hookEvent, content: [text] });
  const { ask } = asking({
    [SETTINGS]: json({ hooks: { SessionStart: handlers(own, 'date'), UserPromptSubmit: handlers(own) } }),
    '~/.claude/projects/-home-dev-app/a.jsonl': asLines(
      [
        printed('SessionStart', own, 'the briefing'),
        printed('SessionStart', 'date', 'Monday'),
        unnamed('SessionStart', 'from either'),
        unnamed('UserPromptSubmit', 'first recall'),
        unnamed('UserPromptSubmit', 'last recall'),
      ].map(record),
    ),
  });
  const [addOn] = await ask('addOns/list');
  const texts = await Promise.all(addOn.injected.map((injected) => ask('conversations/text', injected)));
  expect(texts).toEqual(['the briefing', 'last recall']);
  expect(json(addOn)).not.toMatch(/SECRET|last recall/);
});

describe('the knowledge graph', () => {
  const withPath = (MEMORY_FILE_PATH) => ({ ...SERVER, env: { MEMORY_FILE_PATH } });
  const inDocker = (volume) => ({ command: 'docker', args: ['run', '-v', volume, 'mcp/memory'] });

  test("the real server's file is read, with a half-written line after it", async () => {
    const { items } = await pageOf({ ...servers({ a: withPath('/g.jsonl') }), '/g.jsonl': `${GRAPH}\n{"type":"ent` });
    expect(items).toMatchObject([
      { title: 'Billing', detail: 'package', facts: ['Rounds half to even', '金額は整数'], source: 1 },
      { title: 'API', facts: [] },
      { title: 'Billing is called by API', source: 3 },
    ]);
  });

  test.each([
    [SERVER, `${NPX_DIST}/memory.jsonl`],
    [SERVER, `${NPX_DIST}/memory.json`],
    [withPath('${HOME}/g.jsonl'), '~/g.jsonl'],
    [withPath('${DATA}/g.jsonl'), '/data/g.jsonl'],
    [withPath('~/g.jsonl'), `${NPX_DIST}/~/g.jsonl`],
    [
      { command: 'node', args: ['/opt/@modelcontextprotocol/server-memory/dist/index.js'] },
      '/opt/@modelcontextprotocol/server-memory/dist/memory.jsonl',
    ],
    [inDocker('/data:/app/dist'), '/data/memory.jsonl'],
  ])('%j keeps it in %s', async (server, path) => {
    const { items } = await pageOf({ ...servers({ a: server }), '~/g.jsonl': GRAPH, [path]: GRAPH }, { DATA: '/data' });
    expect(items[0].path).toBe(absolute(path));
  });

  test('a Docker volume is named, and a damaged file is not shown as empty', async () => {
    const [addOn] = await listed(servers({ a: inDocker('claude-memory:/app/dist') }));
    expect(addOn).toMatchObject({ home: { short: 'in Docker' }, collections: [] });
    expect((await pageOf({ ...servers({ a: withPath('/g') }), '/g': 'no graph' })).problem.sentence).toMatch(/damaged/);
  });
});

describe('Basic Memory', () => {
  const config = (value) => ({ '~/.basic-memory/config.json': json(value) });
  const PROJECTS = config({ default_project: 'b', projects: { a: '/a', b: { path: '/b' }, c: { path: '/c' } } });
  const NOTES = { '/a/n.md': 'a', '/b/n.md': 'b', '/c/n.md': 'c', '~/basic-memory/n.md': 'home' };
  const wired = (...args) => servers({ notes: { command: 'uvx', args: ['basic-memory', 'mcp', ...args] } });

  test.each([
    ['home', wired(), {}],
    ['c', wired(), { BASIC_MEMORY_HOME: '/c' }],
    ['b', { ...wired(), ...PROJECTS }, {}],
    ['a', { ...wired(), ...PROJECTS }, { BASIC_MEMORY_MCP_PROJECT: 'a' }],
    ['c', { ...wired('--project=c'), ...PROJECTS }, {}],
    ['c', { ...wired(), ...PROJECTS, [SETTINGS]: json({ basicMemory: { primaryProject: 'c' } }) }, {}],
    ['a', { ...wired(), '/x/basic-memory/config.json': json({ projects: { a: '/a' } }) }, { XDG_CONFIG_HOME: '/x' }],
  ])('the project is %s with %j %j', async (text, files, variables) => {
    expect((await pageOf({ ...NOTES, ...files }, variables)).items).toMatchObject([{ text }]);
  });

  test('ignored notes are left out, and a note has its title', async () => {
    const { items } = await pageOf({
      ...wired(),
      '~/.basic-memory/.bmignore': 'drafts/\r\n',
      '~/basic-memory/.gitignore': 'old.md',
      '~/basic-memory/drafts/a.md': 'a',
      '~/basic-memory/old.md': 'a',
      '~/basic-memory/team/b.md': '---\ntitle: Coffee\n---\nb',
    });
    expect(items).toMatchObject([{ title: 'Coffee', detail: 'team' }]);
  });
});

test("Letta's blocks come from the last session that has any", async () => {
  const { items } = await pageOf({
    ...plugin('claude-subconscious@claude-subconscious'),
    '.letta/claude/session-a.json': json({ lastBlockValues: { guidance: 'Prefers tabs.' } }),
    '.letta/claude/session-b.json': json({ conversationId: 'b' }),
  });
  expect(items).toMatchObject([{ title: 'guidance', text: 'Prefers tabs.' }]);
});

describe("Hindsight's package for coding agents", () => {
  const settings = (values) => ({ '~/.hindsight/coding-agent.json': json(values) });
  const installed = { ...hook('node ~/.hindsight/coding-agents/hook.js'), '~/.hindsight/coding-agents/hook.js': '' };

  test.each([
    [{}, 'hosted'],
    [settings({ apiUrl: 'https://api.hindsight.vectorize.io' }), 'hosted'],
    [settings({ apiUrl: 'https://SECRET@host' }), 'on a server'],
    [settings({ apiUrl: 'https://host', harnesses: { 'claude-code': { serverMode: 'daemon' } } }), 'on this disk'],
    [{ ...settings({}), ...plugin('hindsight-memory@hindsight') }, 'on this disk'],
  ])('with %j its memory is %s', async (files, short) => {
    const [{ home }] = await listed({ ...installed, '~/.pg0/instances/a/data': '', ...files });
    expect(home.short).toBe(short);
    expect(home.sentence).not.toContain('SECRET');
  });
});
