// Finds notes that were left in another folder, such as after `autoMemoryDirectory` was set.
import { findAsync } from '../../../base/collections';
import { findMarkdownFiles } from '../../../formats/markdown-files';
import type { FoundFile } from '../../../workspace/folder-walk';
import type { LostNotes, Skipped } from '../entries';
import { locateRealKey } from '../folder-files';
import { type AutoMemory, projectFolder, projectName, projectsFolder } from '../memory/auto-memory';
import { indexSource } from '../memory/index-entry';
import type { ClaudeConfig } from '../settings/configuration';
import { foldersFromCheckout } from './other-folders';

interface Candidate {
  /** A folder in `<config>/projects`. */
  readonly path: string;
  readonly origin: LostNotes['origin'];
}

const withoutSpelling = (name: string): string => projectName(name).toLowerCase().replace(/^-/, '');

async function findCandidates(config: ClaudeConfig): Promise<Candidate[]> {
  const { disk, projectRoot, givenFolder } = config;
  const { paths } = disk;
  const projects = projectsFolder(config);
  const rootName = withoutSpelling(projectRoot);
  const ownPaths = [...foldersFromCheckout(config).reverse(), givenFolder];
  const respelt = (await disk.list(projects))?.filter(({ name }) => withoutSpelling(name) === rootName) ?? [];
  return [
    { path: projectFolder(config, projectRoot), origin: 'default' },
    ...ownPaths.map((path): Candidate => ({ path: projectFolder(config, path), origin: 'own-path' })),
    ...respelt.map(({ name }): Candidate => ({ path: paths.child(projects, name), origin: 'spelling' })),
  ];
}

/** Only to be asked when the launch has no index. */
export async function lostNotes(config: ClaudeConfig, autoMemory: AutoMemory): Promise<Skipped[]> {
  const { disk } = config;
  const seen = new Set([await locateRealKey(disk, autoMemory.folder)]);
  const skipped: Skipped[] = [];
  for (const { path, origin } of await findCandidates(config)) {
    const folder = disk.paths.child(path, 'memory');
    const key = await locateRealKey(disk, folder);
    if (seen.has(key)) continue;
    seen.add(key);
    const hasText = async (file: FoundFile): Promise<boolean> => (await disk.locate(file.path)).size > 0;
    if (!(await findAsync(await findMarkdownFiles(disk, folder), hasText))) continue;
    const source = indexSource(disk, folder, 'auto-memory');
    skipped.push({ source, cause: { kind: 'lost-notes', origin, hasIndex: await disk.exists(source.path) } });
  }
  return skipped;
}
