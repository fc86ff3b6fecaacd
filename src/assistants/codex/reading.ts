// Every file of Codex is read through here.
import { holdsCredentials } from '../../workspace/credential-files';
import type { Read, Reader } from '../../workspace/disk';
import type { FileFault } from '../../workspace/file-system';
import type { Site } from '../../workspace/site';
import { CREDENTIALS_NAME } from './names';

export type ReadFault = FileFault | 'credentials';

type Attempt<Value> = Read<Value> | { readonly value?: never; readonly fault: 'credentials' };

/** A link or a setting in a repository can point at the user's sign-in. */
async function leadsToCredentials({ disk, environment }: Site, path: string): Promise<boolean> {
  const { kind, realPath } = await disk.locate(path);
  if (kind !== 'file') return false;
  const isNamedSo = [path, realPath].some((it) => disk.paths.same(disk.paths.name(it), CREDENTIALS_NAME));
  return isNamedSo || holdsCredentials(disk, environment, realPath);
}

export async function readFile<Value>(site: Site, path: string, reader: Reader<Value>): Promise<Attempt<Value>> {
  return (await leadsToCredentials(site, path)) ? { fault: 'credentials' } : site.disk.read(path, reader);
}

/** Whether the fault is only ours, such as our size limit: Codex itself does read the file. */
export const isOurLimit = (fault: string | undefined): fault is 'too-large' | 'network' | 'credentials' =>
  fault === 'too-large' || fault === 'network' || fault === 'credentials';

export const isAbsent = (fault: string | undefined): boolean => fault === 'missing' || fault === 'dangling-link';

/** To Codex a BOM is text, and the next-line character is white space. */
export const isBlank = (text: string): boolean => !/[^\s\x85]|\uFEFF/.test(text);
