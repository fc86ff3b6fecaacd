import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const ROOT = path.join(import.meta.dirname, '../..');
export const VSIX = path.join(ROOT, 'memory-stack.vsix');

// Claude Code's files count in every folder above a project, and on Windows the temp folder lies in the real home.
const TEMP =
  { win32: path.join(path.parse(os.tmpdir()).root, 'Temp'), darwin: '/tmp' }[process.platform] ?? os.tmpdir();

/** A throwaway home, managed folder and project. Names in `write` and `read` are relative to the project, or start with `~/` or `memory/`. */
export function createSandbox(projectName = 'shop') {
  fs.mkdirSync(TEMP, { recursive: true });
  const top = fs.realpathSync.native(fs.mkdtempSync(path.join(TEMP, 'ms-')));
  const home = path.join(top, 'home');
  const project = path.join(home, projectName);
  const transcripts = transcriptsOf(home, project);
  // Nothing here uses the network, and extra certificates double the time that Node.js takes to start.
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(CLAUDE|ANTHROPIC|CODEX|BASIC_MEMORY|COUNTERPARTS|LETTA|HINDSIGHT|COGNEE|MEMORY_FILE_PATH|XDG_(CONFIG|DATA|CACHE|STATE)|GIT_|VSCODE_|ELECTRON_|NODE_EXTRA_CA_CERTS)/.test(
        name,
      ),
  );
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    MEMORY_STACK_MANAGED_DIR: path.join(top, 'managed'),
  };
  const at = (name) =>
    path.resolve(
      project,
      name.replace(/^~(?=\/)/, () => home).replace(/^memory(?=\/)/, () => path.join(transcripts, 'memory')),
    );
  fs.mkdirSync(project, { recursive: true });
  return {
    top,
    home,
    project,
    transcripts,
    env,
    at,
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(at(name)), { recursive: true });
        if (content.symlink) fs.symlinkSync(content.symlink, at(name));
        else fs.writeFileSync(at(name), content);
      }
    },
    read: (name) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), 'utf8') : undefined),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=demo', '-c', 'user.email=demo@example.invalid', ...args], {
        cwd: project,
        env,
        stdio: 'pipe',
      }).toString(),
    remove: () => fs.rmSync(top, { recursive: true, force: true, maxRetries: 10 }),
  };
}

const DAY = 24 * 60 * 60 * 1000;

export const DEMO = path.join(ROOT, 'media/demo');

/** Claude Code's folder for a launch in `folder`. */
export const transcriptsOf = (home, folder) => path.join(home, '.claude/projects', folder.replace(/[^A-Za-z\d]/g, '-'));

/** Files have to be older than the conversations, or those could not have used them. */
export function backdate(folder) {
  const longAgo = new Date(Date.now() - 12 * DAY);
  for (const name of fs.readdirSync(folder, { recursive: true }))
    fs.utimesSync(path.join(folder, name), longAgo, longAgo);
}

/** Copies a recorded conversation's transcripts, as if it had been held in this sandbox `days` ago. */
export function addConversation({ home, project, transcripts, write }, folder, days, launchFolder = project) {
  const time = new Date(Date.now() - days * DAY);
  const relocate = (key, value) => {
    if (key === 'timestamp') return time.toISOString();
    if (!['path', 'file_path', 'cwd'].includes(key)) return value;
    return path.normalize(
      value.replace('/home/dev/.claude/projects/-home-dev-shop', () => transcripts).replace(/^\/home\/dev/, () => home),
    );
  };
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((it) => it.endsWith('.jsonl'))) {
    const lines = fs.readFileSync(path.join(folder, name), 'utf8').trim().split('\n');
    const file = path.join(transcriptsOf(home, launchFolder), name);
    write({ [file]: lines.map((line) => `${JSON.stringify(JSON.parse(line, relocate))}\n`).join('') });
    fs.utimesSync(file, time, time);
  }
}

/** The demo project as a git repository, with its user's memory and a recorded conversation for each of the last days. */
export function createDemo() {
  const sandbox = createSandbox();
  const { home, project, transcripts, git } = sandbox;
  const places = { project, user: path.join(home, '.claude'), memory: path.join(transcripts, 'memory') };
  for (const [from, to] of Object.entries(places)) fs.cpSync(path.join(DEMO, from), to, { recursive: true });
  backdate(home);
  for (const day of fs.readdirSync(path.join(DEMO, 'conversations')))
    addConversation(sandbox, path.join(DEMO, 'conversations', day), day);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=Start the shop');
  return sandbox;
}
