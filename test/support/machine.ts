import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { resolveStack } from '../../src/assistants/claude-code/stack';
import { Volume } from 'memfs';
import { MANAGED_FOLDERS } from '../../src/assistants/claude-code/names';
import { Engine } from '../../src/assistants/engine';
import { fileSystemOver } from '../../src/workspace/node/file-system';

export const HOME = '/home/dev';
export const APP = '/home/dev/app';
export const MEMORY = '/home/dev/.claude/projects/-home-dev-app/memory';
export const GIT = { '.git/HEAD': 'ref: refs/heads/main\n' };
export const APPROVED = {
  '~/.claude.json': JSON.stringify({ projects: { [APP]: { hasClaudeMdExternalIncludesApproved: true } } }),
};

export const absolute = (path) =>
  path.startsWith('~') ? HOME + path.slice(1) : path.startsWith('/') ? path : `${APP}/${path}`;
export const short = (path) => path.replace(`${APP}/`, '').replace(HOME, '~');
export const scoped = (...patterns) =>
  `---\npaths:\n${patterns.map((it) => `  - ${JSON.stringify(it)}\n`).join('')}---\nscoped\n`;

function contentOf(spec) {
  if (typeof spec === 'string' || spec instanceof Uint8Array) return spec;
  return spec.base64
    ? Buffer.from(spec.base64, 'base64')
    : spec.repeat.map(([part, times]) => part.repeat(times)).join('');
}

/** Claude Code's own entries, before they are put into words. */
export async function resolvedStack(engine, { launchFolder, addedFolders, file, viewpoint = { kind: 'main' } }) {
  const launch = await engine.launch(claudeCode, launchFolder, addedFolders);
  return resolveStack(launch, file && engine.disk.paths.resolve(file), viewpoint);
}

/** An in-memory Linux machine. Paths are absolute, under `~`, or relative to the project; `calls` logs every use of the disk. */
export function machine(files = {}, variables = {}) {
  const volume = new Volume();
  const write = (name, spec) => {
    const path = absolute(name);
    volume.mkdirSync(spec.dir ? path : path.slice(0, path.lastIndexOf('/')) || '/', { recursive: true });
    if (spec.symlink) volume.symlinkSync(spec.symlink, path);
    else if (!spec.dir) volume.writeFileSync(path, contentOf(spec));
  };
  write(APP, { dir: true });
  for (const [name, spec] of Object.entries(files)) write(name, spec);
  const calls = [];
  const logged = (kind, call) => (path) => (calls.push(`${kind} ${short(path)}`), call(path));
  const fileSystem = fileSystemOver({
    lstat: logged('probe', (path) => volume.lstatSync(path)),
    readlink: (path) => volume.readlinkSync(path),
    readdir: logged('list', (path) => volume.readdirSync(path, { withFileTypes: true })),
    readFile: logged('read', (path) => volume.readFileSync(path)),
  });
  const environment = { platform: 'linux', home: HOME, managedDir: MANAGED_FOLDERS.linux, variables };
  const engine = new Engine(fileSystem, environment);
  return {
    engine,
    environment,
    fileSystem,
    volume,
    calls,
    write,
    read: (name) => (volume.existsSync(absolute(name)) ? volume.readFileSync(absolute(name), 'utf8') : undefined),
    launch: (folder = APP) => engine.launch(claudeCode, absolute(folder)),
    stack: (file, folder = APP) =>
      resolvedStack(engine, { launchFolder: absolute(folder), file: file && absolute(file) }),
  };
}

export const loadedPaths = (stack, when) =>
  stack.loaded.filter((it) => !when || it.when === when).map(({ source }) => short(source.path));
export const causes = (skipped) =>
  Object.fromEntries(skipped.map(({ source, cause }) => [short(source.path), cause.kind]));
