import { expect, test } from 'vitest';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { causes, machine, resolvedStack, scoped } from '../support/machine';

const on = (platform, files) => machine(files, {}, platform);

const paths = ({ loaded }) => loaded.map(({ source }) => source.path);

test('Windows: the cause names an approval that holds only for the other drive-letter case', async () => {
  const { engine } = on('win32', {
    'C:/Users/dev/.claude.json': JSON.stringify({
      projects: { 'C:/app': { hasClaudeMdExternalIncludesApproved: true } },
    }),
    'C:/Users/dev/mine.md': 'mine',
    'C:/app/CLAUDE.md': '@~/mine.md',
  });
  const notLoadedIn = async (folder) => (await claudeCode.stack(await engine.launch(claudeCode, folder), {})).notLoaded;
  expect(await notLoadedIn('C:\\app')).toEqual([]);
  const [{ why }] = await notLoadedIn('c:\\app');
  expect(why.sentence).toContain('approved for C:/app, which does not count for a launch in c:/app');
});

test('Windows: a read under the other drive-letter case says what it loses', async () => {
  const { engine } = on('win32', { 'C:/app/src/CLAUDE.md': 'nested', 'C:/app/.claude/rules/ts.md': scoped('*.ts') });
  const stack = await resolvedStack(engine, { launchFolder: 'c:\\app', file: 'C:\\app\\src\\a.ts' });
  expect(paths(stack)).toEqual(['c:\\app\\.claude\\rules\\ts.md']);
  expect(causes(stack.notLoaded)).toEqual({ 'c:\\app\\src\\CLAUDE.md': 'drive-spelling' });
});

test('Windows: notes under the other drive-letter case are found, not left behind', async () => {
  const { engine } = on('win32', { 'C:/app/a.ts': '', 'C:/Users/dev/.claude/projects/C--app/memory/a.md': 'note' });
  const stack = await resolvedStack(engine, { launchFolder: 'c:\\app' });
  expect([stack.loaded.length, stack.notLoaded]).toEqual([1, []]);
});

test("Windows: another drive is outside, and only the launch folder's local settings count", async () => {
  const { engine } = on('win32', {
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
  const { engine, calls } = on('win32', {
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
  expect(calls.filter((path) => path.includes('server'))).toEqual([]);
});

test('macOS: the managed folder, and names in any letter case', async () => {
  const { engine } = on('darwin', {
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
