import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseKnowledgeGraph } from '../../src/analysis/add-ons/knowledge-graph';
import { findOtherSources } from '../../src/analysis/add-ons/other-sources';
import { absolute, APP, machine } from '../support/machine';

const SERVER = { command: 'npx', args: ['-y', '@modelcontextprotocol/server-memory'] };

test('each tool is listed with where it is configured, and without its keys', async () => {
  const sources = await findOtherSources(
    await machine({
      '.mcp.json': JSON.stringify({
        mcpServers: {
          graph: { ...SERVER, env: { MEMORY_FILE_PATH: '${HOME}/graph.jsonl', KEY: 'SECRET' } },
          other: { command: 'server-filesystem' },
        },
      }),
      '~/graph.jsonl': '',
      '~/.claude.json': JSON.stringify({
        projects: {
          [APP]: { mcpServers: { bank: { url: 'https://api.hindsight.example/?key=SECRET' } } },
          '/other': { mcpServers: { graph: SERVER } },
        },
      }),
      '~/.claude/settings.json': JSON.stringify({
        enabledPlugins: { 'claude-mem@market': true, 'hindsight-memory@market': true },
      }),
      '.claude/settings.json': JSON.stringify({ enabledPlugins: { 'hindsight-memory@market': false } }),
    }).launch(),
  );
  expect(sources).toEqual([
    { product: 'hindsight', via: 'MCP server', configuredIn: absolute('~/.claude.json') },
    {
      product: 'knowledge-graph',
      via: 'MCP server',
      configuredIn: absolute('.mcp.json'),
      graphFile: absolute('~/graph.jsonl'),
    },
    { product: 'claude-mem', via: 'plugin', configuredIn: absolute('~/.claude/settings.json') },
  ]);
});

test("without a path, the graph is found in npx's cache", async () => {
  const file = '~/.npm/_npx/abc/node_modules/@modelcontextprotocol/server-memory/dist/memory.jsonl';
  const [source] = await findOtherSources(
    await machine({ '.mcp.json': JSON.stringify({ mcpServers: { graph: SERVER } }), [file]: '' }).launch(),
  );
  expect(source.graphFile).toBe(absolute(file));
});

// Written by @modelcontextprotocol/server-memory 2026.8.31, through its create_entities and create_relations tools.
test("the real server's file is read, with a half-written line after it", () => {
  expect(
    parseKnowledgeGraph(
      `${fs.readFileSync(new URL('../support/knowledge-graph.jsonl', import.meta.url), 'utf8')}\n{"type":"ent`,
    ),
  ).toEqual([
    {
      name: 'Billing',
      type: 'package',
      observations: ['Rounds half to even', '金額は整数'],
      relations: [{ type: 'is called by', to: 'API' }],
    },
    { name: 'API', type: 'service', observations: [], relations: [] },
  ]);
});
