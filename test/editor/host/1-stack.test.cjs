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

/** The API writes only registered settings. Writing one makes the editor read the whole file again. */
const reloadUserSettings = (value) =>
  vscode.workspace.getConfiguration().update('editor.glyphMargin', value, vscode.ConfigurationTarget.Global);

const contextText = () =>
  vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'memory-stack' && !uri.query).getText();

async function withSetting(section, name, value, check) {
  const set = (it) => vscode.workspace.getConfiguration(section).update(name, it, vscode.ConfigurationTarget.Global);
  await set(value);
  await check().finally(() => set(undefined));
}

describe('the stack', () => {
  afterEach(tidyUp);

  it('is the launch stack with no editor', async () => {
    await shows('stack', /^Launched in shop: .*~\/shop[^]*\nAt launch: ~\d+ \| At launch: 5 files/);
    await lacks('stack', /When this file is read/);
  });

  it('lists likely mistakes first, then files in load order with their reasons, imports under their importer', async () => {
    await open('src/api/orders.ts');
    await shows('stack', /When this file is read/);
    const rows = (await linesOf('stack')).map((line) => line.replace(/( · ~\d+)? \|.*/, '').replace(/: ~.*/, ''));
    assert.deepEqual(rows.slice(1, rows.indexOf('  Skills and subagents')), [
      'Not loaded, by mistake?: 2',
      '  docs/style guide.md: broken import',
      '  AGENTS.md: CLAUDE.md wins',
      'At launch',
      '  ~/.claude/CLAUDE.md: yours',
      '  CLAUDE.md: project',
      '    docs/architecture.md',
      '  components.md: no paths',
      '  MEMORY.md: auto memory',
    ]);
    await shows(
      'stack',
      /is read.*\n.*src\/api\/CLAUDE\.md.*\n {2}api\.md: .*Matches src\/api\/\*\*\n {2}typescript\.md/,
    );
    await shows('stack', /\nNot loaded: [^]*testing\.md: no match .*No pattern matches: \*\*\/\*\.test\.ts/);
    await lacks('stack', /`/);
  });

  it('stays while the person visits its files, and while it is pinned', async () => {
    const heading = async (expected) => {
      const { stack } = (await extension()).views;
      await eventually(async () => (await stack.getChildren(), assert.equal(stack.view.description, expected)));
    };
    await open('src/api/orders.ts');
    await execute('memoryStack.visit', { path: at('.claude/rules/api.md'), line: 3 });
    await heading('orders.ts · kept · shop');
    await open('src/web/cart.ts');
    await heading('cart.ts · shop');
    await execute('memoryStack.pin');
    await open('~/blog/post.txt');
    await heading('cart.ts · pinned · shop');
    await execute('memoryStack.unpin');
    await heading('post.txt · blog');
  });

  it('shows what a switch of launch folder loses, and does not use a folder that is gone', async () => {
    const { session } = (await extension()).services;
    write({ 'packages/old/a.ts': '' });
    await open('packages/old/a.ts');
    session.chooseFolder(at('packages/old'));
    try {
      await shows(
        'stack',
        /^Launched in old: chosen.*\nLost by launching here.*\n {2}.*architecture\.md: needs.*needs approval/,
      );
      fs.rmSync(at('packages/old'), { recursive: true });
      await shows('stack', /^Launched in shop: yours is gone/);
    } finally {
      session.chooseFolder(undefined);
    }
  });

  it('follows a diff and a notebook', async () => {
    await execute('vscode.diff', uriOf('src/web/cart.ts'), uriOf('src/api/orders.test.ts'));
    await shows('stack', /testing\.md: .*Matches/);
    write({
      'packages/billing/taxes.ipynb': JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 2 }),
    });
    await vscode.window.showNotebookDocument(
      await vscode.workspace.openNotebookDocument(uriOf('packages/billing/taxes.ipynb')),
    );
    await shows('stack', /packages\/billing\/CLAUDE\.md .*This file is under/);
  });

  it('launches in the workspace folder that holds the file, and says when none does', async () => {
    await open('~/blog/post.txt');
    await shows('stack', /^Launched in blog/);
    await lacks('stack', /architecture\.md/);
    write({ '~/elsewhere/a.ts': '' });
    await open('~/elsewhere/a.ts');
    await shows('stack', /Outside the launch folder/);
    await open('src/web/cart.ts');
    await shows('stack', /^Launched in shop/);
  });

  it('shows unsaved edits, marked as unsaved', async () => {
    const { document } = await open('.claude/rules/api.md');
    await replace(document, 'src/api/**', 'src/web/**');
    await open('src/web/cart.ts');
    await shows('stack', /api\.md: ● unsaved .*Matches src\/web\/\*\*/);
    await tidyUp();
    await open('src/web/cart.ts');
    await shows('stack', /api\.md: no match/);
  });

  it('follows the disk: new folders, files outside the workspace, and link targets', async () => {
    await open('src/web/cart.ts');
    await shows('stack', /typescript\.md: .*Matches/);
    write({ '~/.claude/rules/new/deep/mine.md': 'Mine.\n' });
    await shows('stack', /new\/deep\/mine\.md \(user.*A rule without paths/);
    write({ '~/team/web.md': 'Short.\n', 'src/web/CLAUDE.md': { symlink: at('~/team/web.md') } });
    await shows('stack', /src\/web\/CLAUDE\.md \(project, ~\d tokens/);
    write({ '~/team/web.md': 'Much longer. '.repeat(100) });
    await shows('stack', /src\/web\/CLAUDE\.md \(project, ~\d{3} tokens/);
    write({ '.claude/rules/new/deep/ours.md': 'Ours.\n' });
    await shows('stack', /ours\.md: no paths/);
    write({ '.claude/rules/new/deep/ours.md': '---\npaths: db/**\n---\nOurs.\n' });
    await shows('stack', /ours\.md: no match/);
    fs.rmSync(at('~/.claude/rules'), { recursive: true });
    await lacks('stack', /mine\.md/);
  });

  it('says how much of a long MEMORY.md is lost', async () => {
    write({ 'memory/MEMORY.md': '- entry\n'.repeat(230) });
    await shows('stack', /MEMORY\.md: cut short.*cut: 30 lines/);
  });

  it("honours the variables of the Claude Code extension in the user's settings, and not in a workspace's", async () => {
    write({ '~/work-config/CLAUDE.md': 'At work.\n', '~/other-config/CLAUDE.md': 'Elsewhere.\n' });
    const [user, workspace] = ['~/../data/User/settings.json', '~/../two.code-workspace'];
    const moveTo = (folder) => ({
      'claudeCode.environmentVariables': [{ name: 'CLAUDE_CONFIG_DIR', value: at(folder) }],
    });
    write({ [workspace]: JSON.stringify({ ...JSON.parse(read(workspace)), settings: moveTo('~/other-config') }) });
    await eventually(() => assert.ok(vscode.workspace.getConfiguration().get('claudeCode.environmentVariables')));
    write({ [user]: JSON.stringify({ ...JSON.parse(read(user)), ...moveTo('~/work-config') }) });
    await reloadUserSettings(false);
    await shows('stack', /work-config\/CLAUDE\.md \(user.*Yours, for every project/);
    await tidyUp();
    await reloadUserSettings(undefined);
    await shows('stack', /\.claude\/CLAUDE\.md \(user.*Yours, for every project/);
  });
});

describe('the CodeLens and the hover', () => {
  afterEach(tidyUp);
  const lensOf = async (name) => (await lensesOf(name)).filter((title) => title.includes('Claude')).join();

  it('name what applies, as often as the setting says', async () => {
    await Promise.all([open('src/api/orders.ts'), open('src/web/cart.css')]);
    assert.match(
      await lensOf('src/api/orders.ts'),
      /Claude Code: src\/api\/CLAUDE\.md, api\.md, typescript\.md · 8 files, ~\d+ tokens/,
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
      decodeURIComponent(await hoverAt(uri, new vscode.Position(0, 1))),
      /Which rules load here[^]*\[api\.md\]\(command:memoryStack\.visit\?.*api\.md","line":3}]\): matches/,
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

  it('keeps one comparison open beside the next', async () => {
    for (const other of ['src/web/cart.ts', 'src/web/cart.css']) {
      const files = [uriOf('src/api/orders.ts'), uriOf(other)];
      await execute('memoryStack.compare', files[0], files);
    }
    const comparisons = () => vscode.window.tabGroups.activeTabGroup.tabs.filter(({ input }) => input?.modified);
    await eventually(() => assert.equal(comparisons().length, 2));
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
