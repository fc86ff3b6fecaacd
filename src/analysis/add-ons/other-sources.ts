import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import {
  findMemoryServers,
  type MemoryProduct,
  memoryProductIn,
  type MemoryServer,
} from '../../assistants/claude-code/settings/memory-servers';
import { isRecord, uniqueBy, valueAt } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { parseJson } from '../../formats/json';
import type { Reader } from '../../workspace/disk';

/** A tool that adds context of its own. It is only ever named: never started or contacted. */
export interface OtherSource {
  readonly product: MemoryProduct;
  readonly via: 'MCP server' | 'plugin' | 'hook';
  readonly configuredIn: string;
  /** The knowledge graph's file, if it can be found. */
  readonly graphFile?: string;
}

const SERVERS: Reader<MemoryServer[]> = {
  maxBytes: LIMITS.settingsBytes,
  savedOnly: true,
  parse: ({ source }) => findMemoryServers(parseJson(source)),
};

/** Without an absolute MEMORY_FILE_PATH the server writes beside its own code, which npx keeps in its cache. */
async function graphFileOf(
  { disk, home, environment }: ClaudeLaunch,
  written = 'memory.jsonl',
): Promise<string | undefined> {
  const { paths } = disk;
  const variables: Readonly<Record<string, string | undefined>> = {
    HOME: home,
    USERPROFILE: environment.variables.USERPROFILE,
  };
  const path = written
    .replace(
      /\$\{(\w+)(?::-([^}]*))?\}/g,
      (whole, name: string, fallback?: string) => variables[name] ?? fallback ?? whole,
    )
    .replace(/^~(?=[\\/])/, () => home);
  const cache = paths.resolve(home, paths.platform === 'win32' ? 'AppData/Local/npm-cache/_npx' : '.npm/_npx');
  const candidates = paths.isAbsolute(path)
    ? [paths.resolve(path)]
    : ((await disk.list(cache)) ?? []).map(({ name }) =>
        paths.resolve(cache, name, 'node_modules/@modelcontextprotocol/server-memory/dist', path),
      );
  for (const candidate of candidates) if ((await disk.locate(candidate)).kind === 'file') return candidate;
  return undefined;
}

export async function findOtherSources(launch: ClaudeLaunch): Promise<OtherSource[]> {
  const { disk, folder, projectRoot, managedDir, state, statePath, layers } = launch;
  const { paths } = disk;
  const isThisProject = (project?: string): boolean =>
    !project || [folder, projectRoot].some((it) => paths.same(paths.withSlashes(it), paths.withSlashes(project)));
  const servers = (state?.servers ?? [])
    .filter(({ project }) => isThisProject(project))
    .map((server): [MemoryServer, string] => [server, statePath]);
  for (const file of [
    ...paths.lineage(folder).map((it) => paths.child(it, '.mcp.json')),
    paths.child(managedDir, 'managed-mcp.json'),
  ]) {
    for (const server of (await disk.read(file, SERVERS)).value ?? []) servers.push([server, file]);
  }
  const sources: OtherSource[] = [];
  for (const [{ product, graphFile }, configuredIn] of servers) {
    sources.push({
      product,
      via: 'MCP server',
      configuredIn,
      graphFile: product === 'knowledge-graph' ? await graphFileOf(launch, graphFile) : undefined,
    });
  }
  const plugins = new Map(
    layers.flatMap(({ path, values }) =>
      Object.entries(isRecord(values.enabledPlugins) ? values.enabledPlugins : {}).map(
        ([id, enabled]) => [id, enabled ? path : undefined] as const,
      ),
    ),
  );
  for (const [id, configuredIn] of plugins) {
    const product = memoryProductIn(id);
    if (product && configuredIn) sources.push({ product, via: 'plugin', configuredIn });
  }
  for (const { path, values } of layers) {
    const product = memoryProductIn(JSON.stringify(valueAt(values, 'hooks') ?? ''));
    if (product) sources.push({ product, via: 'hook', configuredIn: path });
  }
  return uniqueBy(sources, (source) => JSON.stringify(source));
}
