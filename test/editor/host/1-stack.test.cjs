const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const {
  at,
  eventually,
  execute,
  extension,
  hoverAt,
  lacks,
  lensesOf,
  linesOf,
  open,
  read,
  replace,
  shows,
  tidyUp,
  uriOf,
  write,
} = require('./helpers.cjs');

const contextText = () =>
  vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'memory-stack' && !uri.query).getText();

async function withSetting(section, name, value, check) {
  const set = (it) => vscode.workspace.getConfiguration(section).update(name, it, vscode.ConfigurationTarget.Global);
  await set(value);
  await check().finally(() => set(undefined));
}

describe('the stack', () => {
  afterEach(tidyUp);

  it('is the launch stack with no editor, and needs no scan', async () => {
    await shows('stack', /^Launched in shop: ~\/shop\nAt launch: 5 files, ~\d+ tokens · read again after compaction/);
    await lacks('stack', /When Claude reads this file/);
    await open('src/api/orders.ts');
    await shows('stack', /api\.md: matches/);
    const { session, projects } = (await extension()).services;
    assert.equal(projects.scanOf(await session.launch()).project, undefined);
  });

  it('lists files in load order with their reasons, imports under their importer', async () => {
    await open('src/api/orders.ts');
    await shows('stack', /When Claude reads this file/);
    assert.deepEqual(
      (await linesOf('stack')).slice(1).map((line) => line.replace(/ · .*|(?<=files?), ~.*/, '')),
      [
        'At launch: 5 files',
        '  ~/.claude/CLAUDE.md: yours, for every project',
        '  CLAUDE.md: in the launch folder',
        '    docs/architecture.md: imported by CLAUDE.md, line 5',
        '  components.md: a rule without paths',
        "  MEMORY.md: the index of Claude's notes",
        'When Claude reads this file: 3 files',
        '  src/api/CLAUDE.md: this file is under src/api/',
        '  api.md: matches `src/api/**`',
        '  typescript.md: matches `**/*.{ts,tsx}`',
        'Not loaded: 3 files',
        '  docs/style guide.md: an unescaped space ends the import; imported by CLAUDE.md, line 21',
        '  AGENTS.md: CLAUDE.md switches it off',
        '  testing.md: no pattern matches: `**/*.test.ts`, `./e2e/**`',
      ],
    );
  });

  it('asks the disk nothing on a switch to a file in a known folder', async () => {
    const { session, diagnostics } = (await extension()).services;
    await open('src/api/orders.ts');
    await shows('stack', /api\.md: matches/);
    await diagnostics.check();
    const { fileSystem } = session.engine.disk;
    const [real, asked] = [{ ...fileSystem }, []];
    for (const name of Object.keys(real))
      fileSystem[name] = (path) => (asked.push(`${name} ${path}`), real[name](path));
    try {
      await open('src/api/products.ts');
      await eventually(() => assert.match(session.file, /products\.ts$/));
      await shows('stack', /api\.md: matches/);
      await diagnostics.check();
    } finally {
      Object.assign(fileSystem, real);
    }
    assert.deepEqual(asked, []);
  });

  it('follows a diff and a notebook', async () => {
    await execute('vscode.diff', uriOf('src/web/cart.ts'), uriOf('src/api/orders.test.ts'));
    await shows('stack', /testing\.md: matches/);
    write({
      'packages/billing/taxes.ipynb': JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 2 }),
    });
    await vscode.window.showNotebookDocument(
      await vscode.workspace.openNotebookDocument(uriOf('packages/billing/taxes.ipynb')),
    );
    await shows('stack', /packages\/billing\/CLAUDE\.md: this file is under/);
  });

  it('launches in the workspace folder that holds the file, and says when none does', async () => {
    await open('~/blog/post.txt');
    await shows('stack', /^Launched in blog/);
    await lacks('stack', /architecture\.md/);
    write({ '~/elsewhere/a.ts': '' });
    await open('~/elsewhere/a.ts');
    await shows('stack', /This file is outside the launch folder/);
    await open('src/web/cart.ts');
    await shows('stack', /^Launched in shop/);
  });

  it('shows unsaved edits, marked as unsaved', async () => {
    const { document } = await open('.claude/rules/api.md');
    await replace(document, 'src/api/**', 'src/web/**');
    await open('src/web/cart.ts');
    await shows('stack', /api\.md: ● unsaved · matches `src\/web\/\*\*`/);
    await tidyUp();
    await open('src/web/cart.ts');
    await shows('stack', /api\.md: no pattern matches/);
  });

  it('follows the disk: new folders, files outside the workspace, and link targets', async () => {
    await open('src/web/cart.ts');
    await shows('stack', /typescript\.md: matches/);
    write({ '~/.claude/rules/new/deep/mine.md': 'Mine.\n' });
    await shows('stack', /new\/deep\/mine\.md: a rule without paths · user/);
    write({ '~/team/web.md': 'Short.\n', 'src/web/CLAUDE.md': { symlink: at('~/team/web.md') } });
    await shows('stack', /src\/web\/CLAUDE\.md: .* ~2 tokens/);
    write({ '~/team/web.md': 'x'.repeat(400) });
    await shows('stack', /src\/web\/CLAUDE\.md: .* ~100 tokens/);
    fs.rmSync(at('~/.claude/rules'), { recursive: true });
    await lacks('stack', /mine\.md/);
  });

  it('says how much of a long MEMORY.md is lost', async () => {
    write({ 'memory/MEMORY.md': '- entry\n'.repeat(230) });
    await shows('stack', /MEMORY\.md: the index of Claude's notes; cut: 30 lines/);
  });

  it('honours the variables of the Claude Code extension', async () => {
    write({ '~/work-config/CLAUDE.md': 'At work.\n' });
    const workspace = '~/../two.code-workspace';
    const settings = { 'claudeCode.environmentVariables': [{ name: 'CLAUDE_CONFIG_DIR', value: at('~/work-config') }] };
    write({ [workspace]: JSON.stringify({ ...JSON.parse(read(workspace)), settings }) });
    await shows('stack', /work-config\/CLAUDE\.md: yours, for every project/);
    await tidyUp();
    await shows('stack', /\.claude\/CLAUDE\.md: yours, for every project/);
  });
});

describe('the CodeLens and the hover', () => {
  afterEach(tidyUp);
  const lensOf = async (name) => (await lensesOf(name)).filter((title) => title.includes('Claude')).join();

  it('name what applies, as often as the setting says', async () => {
    await Promise.all([open('src/api/orders.ts'), open('src/web/cart.css')]);
    assert.match(
      await lensOf('src/api/orders.ts'),
      /Claude: src\/api\/CLAUDE\.md, api\.md, typescript\.md · 8 files, ~\d+ tokens/,
    );
    assert.match(await lensOf('src/web/cart.css'), /launch memory only · 5 files/);
    await withSetting('memoryStack', 'codeLens', 'specific', async () => {
      assert.match(await lensOf('src/api/orders.ts'), /api\.md/);
      assert.equal(await lensOf('src/web/cart.css'), '');
    });
    await withSetting('memoryStack', 'codeLens', 'off', async () =>
      assert.equal(await lensOf('src/api/orders.ts'), ''),
    );
  });

  it('answer on the first line only, with links', async () => {
    const {
      document: { uri },
    } = await open('src/api/orders.ts');
    assert.match(
      await hoverAt(uri, new vscode.Position(0, 1)),
      /Which rules load here[^]*\[api\.md\]\(file:.*api\.md#L3\): matches/,
    );
    assert.doesNotMatch(await hoverAt(uri, new vscode.Position(2, 1)), /Which rules load here/);
    await withSetting('memoryStack', 'hover', false, async () =>
      assert.doesNotMatch(await hoverAt(uri, new vscode.Position(0, 1)), /Which rules/),
    );
  });
});

describe('the effective context', () => {
  afterEach(tidyUp);

  it('is the text that Claude gets, live, with links to its sources', async () => {
    await open('src/api/orders.ts');
    await execute('memoryStack.showContext');
    await eventually(() =>
      assert.match(contextText(), /Answer briefly[^]*# Shop[^]*# Architecture[^]*Validate every request body/),
    );
    assert.doesNotMatch(contextText(), /never sees this comment|paths:|No sleeps/);
    const links = await execute(
      'vscode.executeLinkProvider',
      vscode.Uri.from({ scheme: 'memory-stack', path: '/Effective Context' }),
    );
    assert.equal(links.filter(({ target }) => target.fsPath === uriOf('.claude/rules/api.md').fsPath).length, 1);
    await vscode.window.showTextDocument(uriOf('src/api/orders.test.ts'), { viewColumn: vscode.ViewColumn.One });
    await eventually(() => assert.match(contextText(), /No sleeps/));
    write({ 'docs/architecture.md': 'All new.\n' });
    await eventually(() => assert.match(contextText(), /All new\./));
  });

  it('is compared for two files chosen in the Explorer', async () => {
    const files = [uriOf('src/api/orders.ts'), uriOf('src/web/cart.ts')];
    await execute('memoryStack.compare', files[0], files);
    const { original, modified } = await eventually(
      () => (
        assert.ok(vscode.window.tabGroups.activeTabGroup.activeTab.input.modified),
        vscode.window.tabGroups.activeTabGroup.activeTab.input
      ),
    );
    const [left, right] = await Promise.all(
      [original, modified].map(async (uri) => (await vscode.workspace.openTextDocument(uri)).getText()),
    );
    assert.deepEqual(
      [left, right].map((text) => [/Validate every/.test(text), /Strict mode/.test(text)]),
      [
        [true, true],
        [false, true],
      ],
    );
  });
});
