// The reference memory server, `@modelcontextprotocol/server-memory`.
import { inheritedVariable, type McpServer } from '../../../assistants/claude-code/settings/mcp-servers';
import { hasMoreMatches } from '../../../base/allowance';
import { groupBy, uniqueBy, valueAt } from '../../../base/collections';
import { figure } from '../../../base/display';
import { LIMITS } from '../../../base/limits';
import { withoutBom } from '../../../base/text';
import { UnreadableStore } from '../../../base/unreadable-store';
import { parseJson } from '../../../formats/json';
import type { Item } from '../../../model/add-on';
import type { Reader } from '../../../workspace/disk';
import { PathNames } from '../../../workspace/path-names';
import { type AddOnKind, type Collection, type ItemList, listCollection } from './add-on';
import { notOnDisk, type Setup, textAt } from './homes';

const PACKAGE_DIST = 'node_modules/@modelcontextprotocol/server-memory/dist';
const FILE_KEY = 'MEMORY_FILE_PATH';
const DEFAULT_NAME = 'memory.jsonl';
const MAX_MARKS = 2_000_000;
const DAMAGED = 'Its file is damaged, or has an unknown format: no line is an entity or a relation.';

type Entity = Omit<Item, 'path'>;

interface Graph {
  readonly entities: readonly Entity[];
  /** Those that are neither an entity nor a relation, such as a half-written one. */
  readonly brokenLines: readonly number[];
}

/** JSON lines. */
function parseGraph(source: string): Graph {
  const lines = withoutBom(source)
    .split('\n')
    .flatMap((text, index) => {
      const record = text.includes('"type"') ? parseJson(text) : undefined;
      return text.trim() ? [{ record, line: index + 1 }] : [];
    });
  const ofType = groupBy(lines, ({ record }) => textAt(record, 'type'));
  const entities = (ofType.get('entity') ?? []).map(({ record, line }): Entity => {
    const title = textAt(record, 'name');
    const detail = textAt(record, 'entityType');
    const facts = [valueAt(record, 'observations')].flat().filter((it) => typeof it === 'string');
    return { id: String(line), title, detail, facts, text: [title, detail, ...facts].join('\n'), source: line };
  });
  const relations = (ofType.get('relation') ?? []).map(({ record, line }): Entity => {
    const title = ['from', 'relationType', 'to'].map((key) => textAt(record, key)).join(' ');
    return { id: String(line), title, detail: 'relation', text: title, source: line };
  });
  const broken = lines.filter(({ record }) => !['entity', 'relation'].includes(textAt(record, 'type')));
  return { entities: [...entities, ...relations], brokenLines: broken.map(({ line }) => line) };
}

const GRAPH: Reader<Graph | undefined> = {
  maxBytes: LIMITS.stateBytes,
  savedOnly: true,
  parse: ({ source }) => (hasMoreMatches(source, /[\n,[{]/g, MAX_MARKS) ? undefined : parseGraph(source)),
};

function describeBrokenLines(name: string, [first, ...others]: readonly number[]): string[] {
  if (first === undefined) return [];
  return [`line ${first} of ${name} is damaged${others.length ? `, as are ${figure(others.length)} more` : ''}.`];
}

async function itemsIn({ launch }: Setup, path: string): Promise<ItemList> {
  const { value, fault } = await launch.disk.read(path, GRAPH);
  if (fault && fault !== 'too-large') throw new UnreadableStore('Cannot be read', 'Its file cannot be read.');
  if (!value)
    throw new UnreadableStore('Too large', `Its file is over 64 MiB, or holds over ${figure(MAX_MARKS)} values.`);
  const isDamaged = !value.entities.length && (await launch.disk.locate(path)).size > 2;
  if (isDamaged) throw new UnreadableStore('Damaged file', DAMAGED);
  return {
    items: value.entities.map((entity) => ({ ...entity, path })),
    unread: describeBrokenLines(new PathNames(launch).absolute(path), value.brokenLines),
  };
}

/** On Windows, what npm installs is started through `cmd /c`. */
function withoutShell(command: readonly string[]): readonly string[] {
  const isCmd = /(^|[\\/])cmd(\.exe)?$/i.test(command[0] ?? '');
  return isCmd ? command.slice(command.findIndex((word) => /^\/c$/i.test(word)) + 1) : command;
}

/** The folders in which the server's own code may be. */
async function distFolders(setup: Setup, server: McpServer): Promise<string[]> {
  const { disk } = setup.launch;
  const { paths } = disk;
  const isWindows = paths.platform === 'win32';
  const command = withoutShell(server.command).map((word) => word.replace(/\.cmd$/i, ''));
  const folderOf = async (program: string): Promise<string> => paths.parent((await disk.locate(program)).realPath);
  const script = command.find((word) => /server-memory[\\/]dist[\\/]index\.js$/.test(word));
  if (script) return [await folderOf(setup.path(script))];
  const program = command.find((word) => /[\\/]mcp-server-memory$/.test(word));
  // On Windows it is a script beside `node_modules`, or in its `.bin`. Elsewhere it is a link to the code.
  if (program && isWindows) return ['..', '../../..'].map((up) => setup.path(program, up, PACKAGE_DIST));
  if (program) return [await folderOf(setup.path(program))];
  if (command[0] === 'mcp-server-memory') {
    const onPath = (setup.variable('PATH') ?? '').split(isWindows ? ';' : ':').filter(Boolean);
    if (isWindows) return onPath.map((folder) => setup.path(folder, PACKAGE_DIST));
    const programs = onPath.map((folder) => setup.path(folder, 'mcp-server-memory'));
    return Promise.all((await setup.newestFirst(programs)).map(folderOf));
  }
  const usualCache = isWindows ? '~/AppData/Local/npm-cache' : '~/.npm';
  const cache = setup.path(setup.variable('npm_config_cache') || usualCache, '_npx');
  const cached = ((await disk.list(cache)) ?? []).map(({ name }) => paths.resolve(cache, name, PACKAGE_DIST));
  return [setup.path(PACKAGE_DIST), ...cached];
}

const runsInContainer = ({ command }: McpServer): boolean => command.some((word) => /(^|\/)mcp\/memory\b/.test(word));

/** A container's file is on this disk only if a folder is mounted around it. */
function mountedFiles({ launch: { disk } }: Setup, { command, env }: McpServer): string[] {
  const passed = command.includes(FILE_KEY) ? env[FILE_KEY] : undefined;
  const written = command.find((word) => word.startsWith(`${FILE_KEY}=`))?.slice(FILE_KEY.length + 1) ?? passed;
  const inside = written?.startsWith('/') ? written : `/app/dist/${written ?? DEFAULT_NAME}`;
  return command.flatMap((word) => {
    const [, host = '', target = ''] = /^(.{1,4096}):(\/[^:]*?)\/?(?::\w+)?$/.exec(word) ?? [];
    const isAround = disk.paths.isAbsolute(host) && `${inside}/`.startsWith(`${target}/`);
    return isAround ? [disk.paths.resolve(host, `.${inside.slice(target.length)}`)] : [];
  });
}

/** A relative path starts from the server's own code, and `~` is a name like any other. */
async function possibleFiles(setup: Setup, server: McpServer): Promise<string[]> {
  const { paths } = setup.launch.disk;
  if (runsInContainer(server)) return mountedFiles(setup, server);
  const written = server.env[FILE_KEY] ?? inheritedVariable(setup.launch, FILE_KEY);
  if (written && paths.isAbsolute(written)) return [paths.resolve(written)];
  const names = written ? [written] : [DEFAULT_NAME, 'memory.json'];
  return (await distFolders(setup, server)).flatMap((folder) => names.map((name) => paths.resolve(folder, name)));
}

export const knowledgeGraph: AddOnKind = {
  id: 'knowledge-graph',
  name: 'Knowledge graph',
  serverSign: /@modelcontextprotocol[\\/]server-memory|\bmcp-server-memory\b| (docker\.io\/)?mcp\/memory\b/,
  async storage(setup) {
    const found: { server: McpServer; path: string }[] = [];
    const elsewhere: string[] = [];
    for (const server of setup.servers) {
      const [path] = await setup.newestFirst(await possibleFiles(setup, server));
      if (path) found.push({ server, path });
      else elsewhere.push(`The graph of ${server.name} was not found on this disk.`);
    }
    const graphs = uniqueBy(found, ({ path }) => path);
    const collections = graphs.map(({ server, path }): Collection => {
      const title = graphs.length > 1 ? `Graph of ${server.name}` : 'Entities and relations';
      const about = { id: server.name, title, seen: 'when Claude asks the memory server' };
      return listCollection(about, () => itemsIn(setup, path));
    });
    if (graphs[0]) return { home: setup.onDisk(graphs[0].path), collections, elsewhere };
    if (setup.servers.some(runsInContainer)) {
      return { home: { short: 'in Docker', sentence: 'Its memory is in a Docker volume, and cannot be shown here.' } };
    }
    return { home: notOnDisk(`the file that ${FILE_KEY} names, or else beside the server's own code`) };
  },
};
