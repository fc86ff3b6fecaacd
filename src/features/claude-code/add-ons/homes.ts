// Finding where an add-on keeps its memory, and saying so without a credential.
import { valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { parseJson } from '../../../formats/json';
import type { Reader } from '../../../workspace/disk';
import type { FileText } from '../../../workspace/file-system';
import { PathNames } from '../../../workspace/path-names';
import type { Setup, Storage } from './add-on';

type Home = Storage['home'];

export function textAt(value: unknown, ...keys: string[]): string {
  const text = valueAt(value, ...keys);
  return typeof text === 'string' ? text : '';
}

/** A path as an add-on's settings write it. */
export function pathFrom({ launch: { disk, home, folder } }: Setup, written: string, ...inner: string[]): string {
  return disk.paths.resolve(
    folder,
    written.replace(/^~(?=$|[\\/])/, () => home),
    ...inner,
  );
}

const parse = ({ source }: FileText): unknown => parseJson(source);

const ADD_ON_SETTINGS: Reader<unknown> = { maxBytes: LIMITS.settingsBytes, parse, parseCredentials: parse };

/** An add-on's settings hold its keys too: take single values, and show none but a path. */
export async function settingsIn({ launch }: Setup, path: string): Promise<unknown> {
  return (await launch.disk.read(path, ADD_ON_SETTINGS)).value;
}

export function onDisk({ launch }: Setup, path: string, remark = ''): Home {
  const name = new PathNames(launch).absolute(path);
  return { short: 'on this disk', sentence: `Its memory is in ${name}.${remark && ` ${remark}`}` };
}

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

export async function isFile({ launch }: Setup, path: string): Promise<boolean> {
  return (await launch.disk.locate(path)).kind === 'file';
}

export async function isFolder({ launch }: Setup, path: string): Promise<boolean> {
  return (await launch.disk.locate(path)).kind === 'folder';
}

/** The one that was changed last comes first. Those that are no file are left out. */
export async function newestFirst({ launch }: Setup, paths: readonly string[]): Promise<string[]> {
  const located = await Promise.all(paths.map(async (path) => ({ path, ...(await launch.disk.locate(path)) })));
  return located
    .filter(({ kind }) => kind === 'file')
    .sort((a, b) => b.modified - a.modified)
    .map(({ path }) => path);
}
