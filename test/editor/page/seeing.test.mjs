import assert from 'node:assert/strict';
import { createDemo } from '../../../scripts/editor/sandbox.mjs';
import { eventually, useWindow } from './window.mjs';

describe('seeing, in the packaged extension', () => {
  let editor, demo, page;
  useWindow(createDemo, (...given) => ([editor, demo, page] = [...given, given[0].page]));
  const isAt = async (name, line) => {
    await page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
    await page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
  };

  const hasHeading = (text) => editor.pane('Stack').locator('.pane-header', { hasText: text }).waitFor();

  it('the CodeLens lists the stack, and a pick opens the pattern', async () => {
    await editor.open('src/api/orders.ts');
    await page.locator('.statusbar-item', { hasText: /8 · ~\d+ tokens/ }).waitFor();
    await editor.lens('api.md').click();
    await editor.choose('src/api/orders.ts: 8 files', 'api.md');
    await isAt('api.md', 3);
  });

  it('the hover links to a rule, and keeps the stack', async () => {
    await editor.open('src/api/orders.ts');
    await editor.lens('api.md').waitFor();
    await (await editor.hover('import', 'Which rules load here')).getByText('typescript.md').click();
    await isAt('typescript.md', 3);
    await hasHeading('orders.ts · kept');
  });

  it("the Explorer's menu gives the same answer", async () => {
    await editor.open('src/web/cart.ts');
    await editor.run('File: Reveal Active File in Explorer View');
    await editor.menu(
      page.locator('.explorer-folders-view .monaco-list-row', { hasText: 'cart.css' }),
      'Which Rules Load Here',
    );
    await editor.prompt('src/web/cart.css: 5 files');
    await page.keyboard.press('Escape');
    await editor.showSidebar();
  });

  it('a row opens the line that explains it', async () => {
    await editor.click(editor.row('Stack', 'architecture.md'));
    await isAt('CLAUDE.md', 5);
  });

  it('comments and all below the cut are dimmed', async () => {
    const opacityOf = (text) =>
      editor
        .line(text)
        .locator('span span')
        .first()
        .evaluate((span) => Number(span.ownerDocument.defaultView.getComputedStyle(span).opacity));
    await editor.click(editor.row('Stack', /^CLAUDE\.md$/));
    await eventually(async () =>
      assert.deepEqual([(await opacityOf('never sees')) < 1, await opacityOf('small web shop')], [true, 1]),
    );
    const index = demo.read('memory/MEMORY.md');
    demo.write({ 'memory/MEMORY.md': Array.from({ length: 205 }, (_, line) => `entry ${line + 1}.\n`).join('') });
    await editor.click(editor.row('Auto Memory', 'MEMORY.md').filter({ hasText: 'cut: 5 lines' }));
    await isAt('MEMORY.md', 201);
    await eventually(async () =>
      assert.deepEqual([(await opacityOf('entry 202.')) < 1, await opacityOf('entry 200.')], [true, 1]),
    );
    demo.write({ 'memory/MEMORY.md': index });
  });

  it('the launch folder can be switched', async () => {
    await editor.open('packages/billing/total.ts');
    await editor.click(editor.row('Stack', 'Launched in shop'));
    await editor.choose('Switch Launch Folder', 'billing');
    await editor.row('Stack', 'Lost by launching here').waitFor();
    await editor.command('Which Rules Load Here');
    await editor.option(/architecture\.md.*needs approval in Claude Code/).waitFor();
    await page.keyboard.press('Escape');
    await editor.command('Switch Launch Folder');
    await editor.choose('Switch Launch Folder', 'Automatic');
    await editor.row('Stack', 'Launched in shop').waitFor();
  });

  it('View As shows a subagent, and the moment after compaction', async () => {
    await editor.open('src/api/orders.ts');
    for (const [choice, lens] of [
      ['reviewer', /subagent reviewer.*10 files/],
      ['Explore', /subagent Explore.*3 files/],
      ['after compaction', /after compaction.*api\.md.*8 files/],
      ['main conversation', /Claude Code: .*8 files/],
    ]) {
      await editor.command('View As');
      await editor.choose('View As', choice);
      await editor.lens(lens).waitFor();
    }
  });

  it('the searches jump to the line that a phrase came from', async () => {
    await editor.open('src/api/orders.ts');
    await editor.command('Search Effective Context');
    await editor.type('Search Effective Context', 'once merged. every MIGRATION');
    await editor.option('CLAUDE.md:16').click();
    await isAt('CLAUDE.md', 16);
    await editor.command('Search Notes');
    await editor.type('Search Notes', 'times out');
    await editor.option('deploys.md:8').click();
    await isAt('deploys.md', 8);
  });

  it("a pattern's CodeLens lists its files", async () => {
    await editor.open('.claude/rules/api.md');
    await editor.lens('matches 4 files').click();
    await editor.choose('matches 4 files', 'products.ts');
    await isAt('products.ts', 1);
  });

  it('Compare takes another file, another launch folder or a revision', async () => {
    const compare = async (kind, answer, side, text) => {
      await editor.open('src/api/orders.ts');
      await editor.command('Compare Context');
      await editor.choose('Compare the context', kind);
      await answer();
      await page.locator('.monaco-diff-editor').waitFor();
      await page.locator(`.monaco-diff-editor .${side}`).first().waitFor({ state: 'attached' });
      await page.locator('.tab.active', { hasText: text }).waitFor();
      await editor.closeAll();
    };
    await compare(
      'another file',
      () => editor.answer('Compare with the file', 'cart.css'),
      'line-delete',
      'src/api/orders.ts ↔ src/web/cart.css',
    );
    await compare(
      'another launch folder',
      () => editor.choose('Compare with a launch in', /^src\/api/),
      'line-delete',
      'in shop ↔ in api',
    );
    demo.write({ 'docs/architecture.md': `${demo.read('docs/architecture.md')}Prices include tax.\n` });
    await compare('git revision', () => editor.answer('A branch, tag or commit'), 'line-insert', 'HEAD ↔ now');
    demo.git('checkout', 'docs');
  });

  it('a comparison with a revision leads with the text that was lost and moved', async () => {
    const [moved, lost] = demo.read('CLAUDE.md').match(/^- .*\n/gm);
    demo.write({
      'CLAUDE.md': demo.read('CLAUDE.md').replace(moved, '').replace(lost, ''),
      '.claude/rules/api.md': `${demo.read('.claude/rules/api.md')}${moved}`,
    });
    await editor.open('src/api/orders.ts');
    await editor.command('Compare Context');
    await editor.choose('Compare the context', 'git revision');
    await editor.answer('A branch, tag or commit');
    await editor.line('Lost for Claude Code: 1 passage').waitFor();
    await editor.line('Moved: 1 passage').waitFor();
    await editor.screenshot('test-results/compare-revision.png');
    await editor.closeAll();
    demo.git('checkout', 'CLAUDE.md', '.claude/rules');
  });

  it('the effective context and a comparison come back after a window reload', async () => {
    await editor.open('src/api/orders.ts');
    await editor.command('Compare Context');
    await editor.choose('Compare the context', 'another launch folder');
    await editor.choose('Compare with a launch in', /^src\/api/);
    await page.locator('.monaco-diff-editor .line-delete').first().waitFor({ state: 'attached' });
    await editor.command('Show Effective Context');
    await editor.line('What Claude Code gets').waitFor();
    await editor.reload();
    await editor.line('What Claude Code gets').waitFor();
    await page.locator('.monaco-diff-editor .line-delete').first().waitFor({ state: 'attached' });
  });

  it('the subject, View As and the pin come back after a reload, with the effective context focused', async () => {
    await editor.open('src/api/orders.ts');
    await editor.command('View As');
    await editor.choose('View As', 'reviewer');
    await editor.click(editor.row('Stack', 'api.md'));
    await hasHeading('orders.ts · kept');
    await editor.command('Show Effective Context');
    await editor.click(editor.line('What Claude Code'));
    await editor.reload();
    await hasHeading('orders.ts · kept');
    await editor.row('Stack', /As: .*reviewer/).waitFor();
    await editor.line('orders.ts,').waitFor();

    await editor.command('Pin the Stack');
    // VS Code hands a command over only after a round trip, which a quick change of tab can overtake.
    await hasHeading('orders.ts · pinned');
    await editor.open('src/web/cart.ts');
    await hasHeading('orders.ts · pinned');
    await editor.reload();
    await hasHeading('orders.ts · pinned');
    await editor.command('Follow the Active File');
    await hasHeading('cart.ts');
    await editor.command('View As');
    await editor.choose('View As', 'main conversation');
  });

  it('the map lights up a rule, zooms, and opens files', async () => {
    await editor.command('Show Context Map');
    const map = editor.map();
    await map.getByRole('heading', { name: /At every launch: ~\d+ tokens in 5 files/ }).waitFor();
    await map.getByLabel('Light up').selectOption({ label: 'api.md' });
    await map.getByRole('status').filter({ hasText: 'loads for 3 files' }).waitFor();
    assert.ok((await map.locator('.tile.lit').count()) > 0);
    await map.getByRole('button', { name: 'src/', exact: true }).press('Enter');
    await map.getByRole('button', { name: 'web/', exact: true }).click();
    const stepHeights = await map.locator('main').evaluate((main) => {
      main.style.width = '420px';
      const heights = [...main.querySelectorAll('nav, nav button')].map(({ offsetHeight }) => offsetHeight);
      main.style.width = '';
      return heights;
    });
    assert.ok(Math.max(...stepHeights) < 25, `the trail is on one line: ${stepHeights}`);
    await map.locator('.tile', { hasText: 'cart.css' }).click();
    await isAt('cart.css', 1);
  });

  it('names and text from files stay text', async () => {
    const name = '$(bug) [x](y) %41 &lt;';
    demo.write({
      [`.claude/rules/${name}.md`]:
        '---\npaths: ["**/*.sql", "[go](command:workbench.action.quit) <img src=x>"]\n---\nText.\n',
    });
    await editor.open('db/migrations/001-orders.sql');
    await editor.row('Stack', name).waitFor();
    await editor.lens(name).waitFor();
    await (await editor.hover('create', 'Which rules load here')).locator('a', { hasText: name }).click();
    await isAt(name, 2);
    await editor.open('db/migrations/001-orders.sql');
    await editor.command('Which Rules Load Here');
    await editor.option('%41').filter({ hasText: name }).click();
    await editor.lens('matches 2 files').waitFor();
    const phrase = (await editor.hover('command', 'in any letter case')).locator('li', {
      hasText: '[go](command:workbench.action.quit) <img src=x>',
    });
    await phrase.waitFor();
    assert.deepEqual([await phrase.locator('a, img').count(), await page.locator('.codicon-bug').count()], [0, 0]);
    await editor.command('Show Context Map');
    await editor
      .map()
      .getByLabel('Light up')
      .selectOption({ label: `${name}.md` });
  });
});
