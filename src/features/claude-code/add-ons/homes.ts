// Finding where an add-on keeps its memory, and saying so without a credential.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { inheritedVariable, type McpServer } from '../../../assistants/claude-code/settings/mcp-servers';
import { valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { parseJson } from '../../../formats/json';
import type { AddOn } from '../../../model/add-on';
import type { Reader } from '../../../workspace/disk';
import type { FileText } from '../../../workspace/file-system';
import { PathNames } from '../../../workspace/path-names';

export type Home = AddOn['home'];

export function textAt(value: unknown, ...keys: string[]): string {
  const text = valueAt(value, ...keys);
  return typeof text === 'string' ? text : '';
}

const parse = ({ source }: FileText): unknown => parseJson(source);

const ADD_ON_SETTINGS: Reader<unknown> = { maxBytes: LIMITS.settingsBytes, parse, parseCredentials: parse };

export const notOnDisk = (usualPlace: string): Home => ({
  short: 'not found',
  sentence: `Its memory was not found on this disk. It is kept in ${usualPlace}.`,
});

export const hostedBy = (maker: string): Home => ({
  short: 'hosted',
  sentence: `Its memory is hosted by ${maker}, and cannot be shown here.`,
});

/** The address itself may hold a password. */
export const onServerIn = (setting: string): Home => ({
  short: 'on a server',
  sentence: `Its memory is on the server that ${setting} names, and cannot be shown here.`,
});

/** One add-on as this launch has it. Its methods take a path as an add-on's settings write it. */
export class Setup {
  /** Its servers, without those that are off while another runs. */
  readonly servers: readonly McpServer[];

  constructor(
    readonly launch: ClaudeLaunch,
    servers: readonly McpServer[],
    readonly isPlugin: boolean,
  ) {
    const running = servers.filter(({ stoppedBy }) => !stoppedBy);
    this.servers = running.length ? running : servers;
  }

  /** As its server or hooks get it. The value may be a secret: show only a path that exists. */
  variable(name: string): string | undefined {
    return this.servers.map(({ env }) => env[name]).find(Boolean) ?? inheritedVariable(this.launch, name);
  }

  path(written: string, ...inner: string[]): string {
    const { disk, home, folder } = this.launch;
    const expanded = written.replace(/^~(?=$|[\\/])/, () => home);
    return disk.paths.resolve(folder, expanded, ...inner);
  }

  /** An add-on's settings hold its keys too: take single values, and show none but a path. */
  async settingsIn(written: string, ...inner: string[]): Promise<unknown> {
    return (await this.launch.disk.read(this.path(written, ...inner), ADD_ON_SETTINGS)).value;
  }

  async has(kind: 'file' | 'folder', written: string): Promise<boolean> {
    return (await this.launch.disk.locate(this.path(written))).kind === kind;
  }

  onDisk(written: string, remark = ''): Home {
    const name = new PathNames(this.launch).absolute(this.path(written));
    return { short: 'on this disk', sentence: `Its memory is in ${name}.${remark && ` ${remark}`}` };
  }

  /** The one that was changed last comes first. Those that are no file are left out. */
  async newestFirst(paths: readonly string[]): Promise<string[]> {
    const located = await Promise.all(paths.map(async (path) => ({ path, ...(await this.launch.disk.locate(path)) })));
    const files = located.filter(({ kind }) => kind === 'file');
    return files.sort((a, b) => b.modified - a.modified).map(({ path }) => path);
  }
}
