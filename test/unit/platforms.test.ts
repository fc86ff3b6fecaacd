import { causes, machine, resolvedStack, scoped } from '../support/machine';
import { expect, test } from 'vitest';
import { MANAGED_FOLDERS } from '../../src/assistants/claude-code/names';
import { Engine } from '../../src/assistants/engine';

/** A case-insensitive disk in memory. On Windows, `C:\a` is kept at `/C:/a`. */
function on(platform, home, files) {
  const stored = (path) => (platform === 'win32' ? `/${path.replaceAll('\\', '/')}` : path);
  const { fileSystem, volume } = machine(
    Object.fromEntries(Object.entries(files).map(([path, content]) => [stored(path), content])),
  );
  const touched = [];
  const spelledAsStored = (path) =>
    stored(path)
      .split('/')
      .filter(Boolean)
      .reduce((folder, name) => {
        const names =
          volume.existsSync(`${folder}/`) && volume.statSync(`${folder}/`).isDirectory()
            ? volume.readdirSync(`${folder}/`)
            : [];
        return `${folder}/${names.find((it) => it.toLowerCase() === name.toLowerCase()) ?? name}`;
      }, '');
  const port = Object.fromEntries(
    ['probe', 'list', 'read'].map((call) => [
      call,
      (path) => (touched.push(path), fileSystem[call](spelledAsStored(path))),
    ]),
  );
  return {
    touched,
    engine: new Engine(port, { platform, home, managedDir: MANAGED_FOLDERS[platform], variables: {} }),
  };
}

const paths = ({ loaded }) => loaded.map(({ source }) => source.path);

test('Windows: drive letter case, separators, the managed folder and approval', async () => {
  const { engine } = on('win32', 'C:\\Users\\Dev', {
    'C:/Program Files/ClaudeCode/CLAUDE.md': 'managed',
    'C:/Users/Dev/.claude.json': JSON.stringify({
      projects: { 'c:/work/App': { hasClaudeMdExternalIncludesApproved: true } },
    }),
    'C:/Users/Dev/.claude/projects/C--work-App/memory/MEMORY.md': 'index',
    'C:/Users/Dev/mine.md': 'mine',
    'C:/work/App/Claude.md': '@docs/a.md @DOCS/A.md @~/mine.md',
    'C:/work/App/docs/a.md': 'a',
    'C:/work/App/.claude/rules/api.md': scoped('src/api/**'),
    'C:/work/App/.claude/rules/off.md': 'off',
    'C:/work/App/.claude/rules/denied.md': 'denied',
    'C:/work/App/.claude/settings.json': JSON.stringify({
      claudeMdExcludes: ['c:\\work\\App\\.claude\\rules\\off.md'],
      permissions: { deny: ['Read(//c/work/**/denied.md)'] },
    }),
    'C:/work/App/src/CLAUDE.md': 'nested',
  });
  const stack = await resolvedStack(engine, { launchFolder: 'c:\\work\\App', file: 'c:/WORK/app/src/api/a.ts' });
  expect(paths(stack).map((path) => path.toLowerCase())).toEqual([
    'c:\\program files\\claudecode\\claude.md',
    'c:\\work\\app\\claude.md',
    'c:\\work\\app\\docs\\a.md',
    'c:\\users\\dev\\mine.md',
    'c:\\users\\dev\\.claude\\projects\\c--work-app\\memory\\memory.md',
    'c:\\work\\app\\src\\claude.md',
    'c:\\work\\app\\.claude\\rules\\api.md',
  ]);
  expect(stack.autoMemoryDir).toBe('C:\\Users\\Dev\\.claude\\projects\\C--work-App\\memory');
  expect(Object.values(causes(stack.notLoaded))).toEqual(['denied', 'excluded']);
});

test("Windows: another drive is outside, and only the launch folder's local settings count", async () => {
  const { engine } = on('win32', 'C:\\Users\\Dev', {
    'D:/app/.git/HEAD': '',
    'D:/app/.claude/settings.local.json': '{"autoMemoryEnabled": false}',
    'D:/app/pkg/a.ts': '',
  });
  expect(await resolvedStack(engine, { launchFolder: 'D:\\app\\pkg', file: 'C:\\app\\pkg\\a.ts' })).toMatchObject({
    fileIsOutside: true,
    autoMemoryDir: expect.stringContaining('D--app\\memory'),
  });
});

test('Windows: network paths are never touched', async () => {
  const { engine, touched } = on('win32', 'C:\\Users\\Dev', {
    'C:/app/CLAUDE.md': '@//server/share/a.md',
    'C:/app/.git': 'gitdir: \\\\server\\share\\git',
    'C:/app/CLAUDE.local.md': { symlink: '\\\\?\\UNC\\server\\share\\b.md' },
    'C:/app/.claude/settings.json': JSON.stringify({
      autoMemoryDirectory: '\\\\server\\share\\memory',
      claudeMdExcludes: ['//server/share/x/*.md'],
    }),
  });
  const stack = await resolvedStack(engine, { launchFolder: 'C:\\app' });
  expect([paths(stack), Object.values(causes(stack.notLoaded))]).toEqual([
    ['C:\\app\\CLAUDE.md'],
    ['network', 'network'],
  ]);
  expect(touched.filter((path) => path.includes('server'))).toEqual([]);
});

test('macOS: the managed folder, and names in any letter case', async () => {
  const { engine } = on('darwin', '/Users/dev', {
    '/Library/Application Support/ClaudeCode/CLAUDE.md': 'managed',
    '/Users/dev/app/claude.md': 'root',
    '/Users/dev/app/AGENTS.md': 'agents',
    '/Users/dev/app/Src/Claude.md': 'nested',
  });
  const stack = await resolvedStack(engine, { launchFolder: '/Users/dev/app', file: '/Users/dev/app/Src/a.ts' });
  expect(paths(stack)).toEqual([
    '/Library/Application Support/ClaudeCode/CLAUDE.md',
    '/Users/dev/app/CLAUDE.md',
    '/Users/dev/app/Src/CLAUDE.md',
  ]);
  expect(Object.values(causes(stack.notLoaded))).toEqual(['displaced']);
});
