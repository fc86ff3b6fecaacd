import type { Engine } from '../../assistants/engine';
import type { Environment } from '../../base/environment';
import { type FileSystem, MISSING } from '../../workspace/file-system';
import { type Site, topFolderOf } from '../../workspace/site';
import { isPersonal } from './personal-files';

/** It exists only in this view, since an assistant may not start without its home. */
const emptyFolderOf = ({ disk, folder }: Site): string => disk.paths.resolve(folder, '/.memory-stack-empty');

/** As if no assistant had ever been set up on this machine. */
function bareEnvironment(site: Site): Environment {
  const { environment } = site;
  const empty = emptyFolderOf(site);
  const variables = { ...environment.variables };
  for (const { variablePrefix, home } of site.disk.assistantFiles.layouts) {
    for (const name of Object.keys(variables)) {
      if (variablePrefix && name.startsWith(variablePrefix)) delete variables[name];
    }
    if (home?.variable) variables[home.variable] = empty;
  }
  return { ...environment, managedDir: empty, variables, editor: undefined, isImpersonal: true };
}

function withoutPersonalFiles(site: Site, files: FileSystem): FileSystem {
  const { paths, assistantFiles } = site.disk;
  const root = topFolderOf(site);
  const empty = emptyFolderOf(site);
  const movedHomes = assistantFiles.layouts.flatMap(({ home }) =>
    home?.variable ? paths.child(site.home, home.folder) : [],
  );

  async function isHidden(path: string, isFolder: boolean): Promise<boolean> {
    if (paths.contains(path, site.folder)) return false;
    // Nothing loads from there by itself now, and a link or an import that leads there has to be seen for what it is.
    if (movedHomes.some((home) => paths.contains(home, path)) && !paths.contains(root, path)) return false;
    // Only the assistants' files change what loads, and asking git about every other file would slow the scan.
    return assistantFiles.isOwn(paths.relative(root, path)) && isPersonal(site, path, isFolder);
  }

  return {
    async probe(path) {
      if (path === empty) return { ...MISSING, kind: 'folder' };
      const probe = await files.probe(path);
      return probe.kind !== 'missing' && (await isHidden(path, probe.kind === 'folder')) ? MISSING : probe;
    },
    async list(folder) {
      if (folder === empty) return [];
      const entries = await files.list(folder);
      const prefix = `${paths.relative(root, folder)}/`;
      const hidden = new Set<string>();
      for (const { name, kind } of entries?.filter((entry) => assistantFiles.isOwn(prefix + entry.name)) ?? []) {
        if (await isHidden(paths.child(folder, name), kind === 'folder')) hidden.add(name);
      }
      return hidden.size ? entries?.filter(({ name }) => !hidden.has(name)) : entries;
    },
    read: (file) => files.read(file),
  };
}

/** The machine without this person's instructions, settings and approvals, so that everyone gets the same findings. */
export async function repositoryEngine(engine: Engine, launchFolder: string): Promise<Engine> {
  const site = await engine.site(launchFolder);
  const fileSystem = withoutPersonalFiles(site, engine.fileSystem);
  const repository = engine.over({ fileSystem, environment: bareEnvironment(site) });
  // `check --fix` checks, judges and checks again.
  repository.disk.keepParsesInParent();
  return repository;
}
