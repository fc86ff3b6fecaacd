// Finds notes that were left in another folder, such as after `autoMemoryDirectory` was set.
import { findMarkdownFiles } from '../../../formats/markdown-files';
import type { LostNotes, Skipped } from '../entries';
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

async function findCandidates(configuration: ClaudeConfig): Promise<Candidate[]> {
  const { disk, projectRoot, givenFolder } = configuration;
  const { paths } = disk;
  const projects = projectsFolder(configuration);
  const rootName = withoutSpelling(projectRoot);
  const ownPaths = [...foldersFromCheckout(configuration).reverse(), givenFolder];
  const respelt = (await disk.list(projects))?.filter(({ name }) => withoutSpelling(name) === rootName) ?? [];
  return [
    { path: projectFolder(configuration, projectRoot), origin: 'default' },
    ...ownPaths.map((path): Candidate => ({ path: projectFolder(configuration, path), origin: 'own-path' })),
    ...respelt.map(({ name }): Candidate => ({ path: paths.child(projects, name), origin: 'spelling' })),
  ];
}

/** Only to be asked when the launch has no index. */
export async function lostNotes(configuration: ClaudeConfig, autoMemory: AutoMemory): Promise<Skipped[]> {
  const { disk } = configuration;
  const seen = new Set([disk.paths.key((await disk.locate(autoMemory.folder)).realPath)]);
  const skipped: Skipped[] = [];
  for (const { path, origin } of await findCandidates(configuration)) {
    const folder = disk.paths.child(path, 'memory');
    const key = disk.paths.key((await disk.locate(folder)).realPath);
    if (seen.has(key)) continue;
    seen.add(key);
    const files = await Promise.all((await findMarkdownFiles(disk, folder)).map((file) => disk.locate(file.path)));
    if (!files.some(({ size }) => size > 0)) continue;
    const source = indexSource(disk, folder, 'auto-memory');
    skipped.push({ source, cause: { kind: 'lost-notes', origin, hasIndex: await disk.exists(source.path) } });
  }
  return skipped;
}
