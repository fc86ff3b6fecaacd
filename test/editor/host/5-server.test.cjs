const assert = require('node:assert/strict');
const fs = require('node:fs');
const { at, eventually, execute, extension, findingsIn, open, replace, shows, tidyUp } = require('./helpers.cjs');

const serverPid = async () => (await extension()).services.server.client._serverProcess.pid;

describe('the server', () => {
  afterEach(tidyUp);

  it('restarts when it is killed, with the unsaved text, and the views say so meanwhile', async () => {
    const { views, services } = await extension();
    const { document } = await open('.claude/rules/api.md');
    await replace(document, 'src/api/**', './src/web/**');
    await shows('stack', /api\.md: ● unsaved/);
    const messages = new Set();
    const listening = services.server.onDidChange(() =>
      Object.values(views).forEach(({ view }) => messages.add(view.message)),
    );
    const killed = await serverPid();
    assert.notEqual(killed, process.pid);
    process.kill(killed, 'SIGKILL');
    await eventually(async () => assert.notEqual(await serverPid(), killed));
    await shows('stack', /api\.md: ● unsaved/);
    listening.dispose();
    assert.ok(messages.has('The server of Memory Stack stopped, and is starting again…'));
    assert.equal(views.stack.view.message, undefined);
    await eventually(() => assert.equal(findingsIn('.claude/rules/api.md')[0].code, 'pattern-never-matches'));
  });

  it('is copied with the plugin, whose skills are then listed', async () => {
    await open('CLAUDE.md');
    await execute('memoryStack.installPlugin');
    const plugin = at('../.claude/skills/memory-stack');
    try {
      assert.ok(fs.existsSync(`${plugin}/dist/cli-main.js`));
      const { server, session } = (await extension()).services;
      const { listed } = await server.ask('stack/get', session.at());
      assert.ok(listed.some(({ name }) => name.includes('memory-stack:review-stack')));
    } finally {
      fs.rmSync(plugin, { recursive: true });
    }
  });

  it('follows a rule in nested folders that were made at once', async () => {
    const rule = (pattern) => `---\npaths:\n  - "${pattern}"\n---\nA rule.\n`;
    for (const name of ['lib1', 'lib2', 'lib3', 'lib4', 'lib5']) {
      fs.mkdirSync(at(`${name}/.claude/rules`), { recursive: true });
      try {
        fs.writeFileSync(at(`${name}/.claude/rules/${name}.md`), rule('*.ts'));
        fs.writeFileSync(at(`${name}/a.ts`), '');
        await open(`${name}/a.ts`);
        await shows('stack', new RegExp(`${name}\\.md: .*\\*\\.ts`));
        fs.writeFileSync(at(`${name}/.claude/rules/${name}.md`), rule('a.*'));
        await shows('stack', new RegExp(`${name}\\.md: .*a\\.\\*`));
      } finally {
        fs.rmSync(at(name), { recursive: true });
      }
    }
  });

  it('holds no handle in the workspace', async function () {
    if (process.platform !== 'linux') this.skip();
    await open('src/api/orders.ts');
    await shows('stack', /api\.md: .*Matches/);
    const proc = `/proc/${await serverPid()}`;
    const isWatched = (name) => {
      const inode = ` ino:${fs.statSync(at(name)).ino.toString(16)} `;
      return fs
        .readdirSync(`${proc}/fdinfo`)
        .some((fd) => fs.readFileSync(`${proc}/fdinfo/${fd}`, 'utf8').includes(inode));
    };
    await eventually(() =>
      assert.deepEqual(['~/.claude', '.', '.claude/rules', 'src/api'].filter(isWatched), ['~/.claude']),
    );
    assert.equal(fs.readlinkSync(`${proc}/cwd`).startsWith(at('.')), false);
  });
});
