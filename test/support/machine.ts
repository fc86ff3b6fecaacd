import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { resolveStack } from '../../src/assistants/claude-code/stack';
import { Volume } from 'memfs';
import { MANAGED_FOLDERS } from '../../src/base/environment';
import { Engine } from '../../src/assistants/engine';
import { ASSISTANTS } from '../../src/features/assistants';
import { fileSystemOver } from '../../src/workspace/node/file-system';
import { namedFile } from '../../src/workspace/site';
import { gitOver } from './git';

export const HOME = '/home/dev';
export const APP = '/home/dev/app';
export const MEMORY = '/home/dev/.claude/projects/-home-dev-app/memory';
export const GIT = { '.git/HEAD': 'ref: refs/heads/main\n' };
export const APPROVED = {
  '~/.claude.json': JSON.stringify({ projects: { [APP]: { hasClaudeMdExternalIncludesApproved: true } } }),
};

export function absolute(path) {
  if (path.startsWith('~')) return HOME + path.slice(1);
  return path.startsWith('/') ? path : `${APP}/${path}`;
}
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
  return resolveStack(launch, file && namedFile(launch, file), viewpoint);
}

/** A disk that finds a name in any letter case. On Windows, `C:\a` is kept at `/C:/a`. */
function caseBlindPath(volume, platform, path) {
  const names = (platform === 'win32' ? path.replaceAll('\\', '/') : path).split('/').filter(Boolean);
  return names.reduce((folder, name) => {
    const isFolder = volume.existsSync(`${folder}/`) && volume.statSync(`${folder}/`).isDirectory();
    const stored = isFolder && volume.readdirSync(`${folder}/`).find((it) => it.toLowerCase() === name.toLowerCase());
    return `${folder}/${stored || name}`;
  }, '');
}

/** memfs throws for each missing path, and collecting those stacks took 6% of a test. */
function withoutStackTraces(call) {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 0;
  try {
    return call();
  } finally {
    Error.stackTraceLimit = limit;
  }
}

const HOMES = { linux: HOME, darwin: '/Users/dev', win32: 'C:\\Users\\dev' };

/**
 * An in-memory machine; `calls` logs every use of its disk.
 * Paths are absolute, or on Linux also under `~` or relative to the project.
 * `{ unreadable: content }` is a file or folder that exists and cannot be opened.
 */
export function machine(files = {}, variables = {}, platform = 'linux') {
  const volume = new Volume();
  const unreadable = new Set();
  const stored = (path) => (platform === 'linux' ? absolute(path) : caseBlindPath(volume, platform, path));
  const write = (name, spec) => {
    const path = stored(name);
    if (spec.unreadable) {
      unreadable.add(path);
      return write(name, spec.unreadable);
    }
    volume.mkdirSync(spec.dir ? path : path.slice(0, path.lastIndexOf('/')) || '/', { recursive: true });
    if (spec.symlink) volume.symlinkSync(spec.symlink, path);
    else if (!spec.dir) volume.writeFileSync(path, contentOf(spec));
  };
  if (platform === 'linux') write(APP, { dir: true });
  for (const [name, spec] of Object.entries(files)) write(name, spec);
  const calls = [];
  const logged = (kind, call) => (path) => {
    calls.push(`${kind} ${short(path)}`);
    const at = stored(path) || '/';
    const needsAccessTo = kind === 'probe' ? at.slice(0, at.lastIndexOf('/')) : at;
    if (unreadable.has(needsAccessTo)) throw Object.assign(new Error('no access'), { code: 'EACCES' });
    return withoutStackTraces(() => call(at));
  };
  const fileSystem = fileSystemOver({
    lstat: logged('probe', (path) => volume.lstatSync(path)),
    readlink: (path) => volume.readlinkSync(stored(path)),
    readdir: logged('list', (path) => volume.readdirSync(path, { withFileTypes: true })),
    readAt(path, position, into) {
      const bytes = volume.readFileSync(stored(path)).subarray(position, position + into.length);
      into.set(bytes);
      return bytes.length;
    },
    readFile: logged('read', (path) => volume.readFileSync(path)),
  });
  const environment = { platform, home: HOMES[platform], managedDir: MANAGED_FOLDERS[platform], variables };
  const git = gitOver(volume, HOME);
  const engine = new Engine({ fileSystem, environment, git }, ASSISTANTS);
  return {
    git,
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
