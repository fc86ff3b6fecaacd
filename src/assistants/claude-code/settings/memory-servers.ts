import { isRecord, valueAt } from '../../../base/collections';

export type MemoryProduct = 'knowledge-graph' | 'claude-mem' | 'hindsight';

/** An MCP server that keeps memory. Its command line, headers and variables may hold keys, so they are dropped. */
export interface MemoryServer {
  readonly product: MemoryProduct;
  readonly name: string;
  readonly graphFile?: string;
}

export function memoryProductIn(text: string): MemoryProduct | undefined {
  if (/@modelcontextprotocol[\\/]+server-memory|\bmcp-server-memory\b|"mcp\/memory\b/.test(text))
    return 'knowledge-graph';
  if (/\bclaude-mem\b/.test(text)) return 'claude-mem';
  return /\bhindsight/i.test(text) ? 'hindsight' : undefined;
}

export function findMemoryServers(configuration: unknown): MemoryServer[] {
  const servers = valueAt(configuration, 'mcpServers');
  return Object.entries(isRecord(servers) ? servers : {}).flatMap(([name, server]) => {
    const launchWords = ['command', 'args', 'url']
      .flatMap((key) => valueAt(server, key))
      .filter((word) => typeof word === 'string');
    const product = memoryProductIn(JSON.stringify([name, ...launchWords]));
    const graphFile = valueAt(server, 'env', 'MEMORY_FILE_PATH');
    return product
      ? [{ product, name, ...(product === 'knowledge-graph' && typeof graphFile === 'string' && { graphFile }) }]
      : [];
  });
}
