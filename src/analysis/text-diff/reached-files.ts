// Every file whose text can reach an assistant on one side of a comparison. No Markdown is parsed for this.
import type { AddedText, Addition, Launch } from '../../assistants/assistant';
import { getOrMake, groupBy } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { findFrontMatter } from '../../formats/front-matter';
import { findFileNames, findPageNames } from '../../formats/page-names';
import type { Arrival } from '../../model/diff';
import type { Stack } from '../../model/stack';
import type { Disk } from '../../workspace/disk';
import { topFolderOf } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';
import { identityOf } from '../edits/judge/reach';
import { type FolderCount, spreadOver } from '../spread';

export interface ReachedFile {
  readonly path: string;
  /** What the assistant gets of it. */
  readonly text: string;
  readonly loads: Arrival;
}

/** By `identityOf`, the files that load most widely first. */
export type ReachedFiles = ReadonlyMap<string, ReachedFile>;

/** What the assistant is given on one side. */
export interface Given {
  readonly launch: Launch;
  readonly stack: Stack;
  /** Those of its launches further down, for an assistant that loads nothing on a read. */
  readonly stacksBelow: readonly Stack[];
  /** For each folder, what reading each of its files adds. */
  readonly reads: readonly { readonly relative: string; readonly additions: readonly Addition[] }[];
}

type Named = Pick<AddedText, 'path' | 'name'>;

/** As opposed to a file that the assistant has to call or open. */
export const isSent = ({ loads }: ReachedFile): boolean => loads.when !== 'use' && loads.when !== 'demand';

export const readSource = async (disk: Disk, path: string): Promise<string | undefined> =>
  disk.paths.isAbsolute(path) ? (await disk.read(path, TEXT)).value?.source : undefined;

async function readBody(disk: Disk, path: string): Promise<string | undefined> {
  const source = await readSource(disk, path);
  return source?.slice(findFrontMatter(source)?.bodyStart);
}

function partsOnRead({ reads }: Given): { part: AddedText; counts: FolderCount[] }[] {
  const byPath = new Map<string, { part: AddedText; counts: FolderCount[] }>();
  for (const { relative, additions } of reads) {
    for (const [{ parts }, { length: files }] of groupBy(additions, (addition) => addition)) {
      const count = { folder: relative || './', files };
      for (const part of parts) getOrMake(byPath, part.path, () => ({ part, counts: [] })).counts.push(count);
    }
  }
  return [...byPath.values()];
}

const filesOf = ({ loaded }: Stack, loads: Arrival): ReachedFile[] =>
  loaded.map(({ path, text }) => ({ path, text, loads }));

/** A skill that only a person can call is not listed, and reaches the assistant all the same. */
const usableAtLaunch = ({ listed, notLoaded }: Stack): Named[] => [
  ...listed.filter(({ isFile }) => isFile),
  ...notLoaded.filter(({ why }) => why.code === 'on-request'),
];

/** A name is tried from the file's own folder, the launch folder and the top of the repository. */
async function findPage(launch: Launch, namedIn: string, name: string): Promise<string | undefined> {
  const { disk } = launch;
  const top = topFolderOf(launch);
  for (const base of new Set([disk.paths.parent(namedIn), launch.folder, top])) {
    const path = disk.paths.resolve(base, name.replace(/^\//, ''));
    if (!disk.paths.contains(top, path) || launch.isDenied?.(path)) continue;
    const { kind, realPath } = await disk.locate(path);
    if (kind === 'file' && disk.paths.contains(top, realPath)) return path;
  }
  return undefined;
}

/**
 * Adds what `earlier` had, and what now only a skill or a page names: a section took its links and imports along.
 * An instruction file is lost if it stops loading, or if all that is left is an old mention, as in a README.
 */
export async function withFilesStillNamed(
  launch: Launch,
  files: ReachedFiles,
  earlier: ReachedFiles,
): Promise<ReachedFiles> {
  const { paths, assistantFiles } = launch.disk;
  const isInstruction = (path: string): boolean => assistantFiles.isInstruction(paths.withSlashes(path));
  const stopsLoading = ({ path, loads }: ReachedFile): boolean => isInstruction(path) && loads.when !== 'demand';
  const missing = new Map([...earlier].filter(([identity, file]) => !files.has(identity) && !stopsLoading(file)));
  if (!missing.size) return files;
  const missingNames = new Set([...missing.values()].map(({ path }) => paths.name(path)));
  const reached = new Map(files);
  // The loop also visits the files that it adds.
  for (const [fileIdentity, file] of reached) {
    if (isSent(file)) continue;
    for (const name of findFileNames(file.text)) {
      const path = missingNames.has(paths.name(name)) && (await findPage(launch, file.path, name));
      if (!path || (isInstruction(path) && earlier.get(fileIdentity)?.text.includes(name))) continue;
      const identity = await identityOf(launch.disk, path);
      const text = missing.delete(identity) ? await readBody(launch.disk, path) : undefined;
      if (text !== undefined) reached.set(identity, { path, text, loads: { when: 'demand', namedIn: file.path } });
    }
  }
  return reached;
}

export async function findReachedFiles(given: Given, pacer: Pacer): Promise<ReachedFiles> {
  const { launch, stack, stacksBelow } = given;
  const { disk } = launch;
  const reached = new Map<string, ReachedFile>();
  /** Without `text`, the assistant gets the file's whole body. */
  async function add({ path, text, loads }: Omit<ReachedFile, 'text'> & { text?: string }): Promise<void> {
    await pacer.pause();
    const identity = await identityOf(disk, path);
    if (reached.has(identity)) return;
    const sent = text ?? (await readBody(disk, path));
    if (sent !== undefined) reached.set(identity, { path, text: sent, loads });
  }

  for (const file of filesOf(stack, { when: 'launch' })) await add(file);
  for (const below of stacksBelow) {
    const folder = `${disk.paths.relative(launch.folder, below.launchFolder)}/`;
    for (const file of filesOf(below, { when: 'launch-in', folder })) await add(file);
  }
  const usable = [stack, ...stacksBelow].flatMap(usableAtLaunch);
  for (const { part, counts } of partsOnRead(given)) {
    if (part.isListed) usable.push(part);
    else await add({ ...part, loads: { when: 'read', ...spreadOver(counts) } });
  }
  for (const { path, name } of usable) await add({ path, loads: { when: 'use', name } });
  // A page that only another page names does not count, or a README would bring in the whole manual.
  // An instruction file is no such page: an AGENTS.md may lead to CLAUDE.md. The loop also visits the files that it adds.
  for (const { path: namedIn, text, loads } of reached.values()) {
    if (loads.when === 'demand' && !disk.assistantFiles.isInstruction(disk.paths.withSlashes(namedIn))) continue;
    for (const name of findPageNames(text)) {
      const path = await findPage(launch, namedIn, name);
      if (path) await add({ path, loads: { when: 'demand', namedIn } });
    }
  }
  return reached;
}
