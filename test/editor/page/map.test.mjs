import assert from 'node:assert/strict';
import { createDemo } from '../../../scripts/editor/sandbox.mjs';
import { eventually, useWindow } from './window.mjs';

/** Runs in the page: the lowest contrast of any text on a tile or on the launch bar, and the figures that are cut. */
function legibility(main) {
  const { getComputedStyle } = main.ownerDocument.defaultView;
  const luminance = (colour) => {
    const scale = colour.startsWith('color(') ? 1 : 255;
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map((channel) => linear(channel / scale));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const contrasts = [...main.querySelectorAll('.tile, .segment')].map((node) => {
    const { color, backgroundColor } = getComputedStyle(node);
    const ratio = luminance(color) / luminance(backgroundColor);
    return Math.max(ratio, 1 / ratio);
  });
  const isCut = (figure) =>
    figure.getBoundingClientRect().right > figure.closest('.tile').getBoundingClientRect().right;
  const cut = [...main.querySelectorAll('.figure')].filter(isCut).map(({ textContent }) => textContent);
  return { lowestContrast: Math.min(...contrasts), cut };
}

function twoProjects() {
  const demo = createDemo();
  const workspace = demo.at('~/two.code-workspace');
  demo.write({
    '~/blog/CLAUDE.md': 'Write plainly.\n',
    '~/blog/post.txt': 'Hello\n',
    [workspace]: JSON.stringify({ folders: [{ path: demo.project }, { path: demo.at('~/blog') }] }),
  });
  return { ...demo, project: workspace };
}

describe('the map and the costs', () => {
  let editor, demo;
  useWindow(twoProjects, (...given) => ([editor, demo] = given));

  it('tiles are legible in a dark and a light theme', async () => {
    const map = editor.map();
    for (const [theme, kind] of [
      ['Dark Modern', 'dark'],
      ['Light Modern', 'light'],
    ]) {
      await editor.run('Preferences: Color Theme');
      await editor.page.locator('.quick-input-box input').fill(theme);
      await editor.option(theme).click();
      await editor.command('Show Context Map');
      await map.locator(`body.vscode-${kind} .tile.covered`).first().waitFor();
      const { lowestContrast, cut } = await map.locator('main').evaluate(legibility);
      assert.ok(lowestContrast >= 4.5, `${theme}: ${lowestContrast}`);
      assert.deepEqual(cut, []);
      await editor.closeAll();
    }
  });

  it('a table sorts, and the zoom and the order outlive a reload', async () => {
    const names = () => editor.map().locator('#table-Folders tbody th').allTextContents();
    await editor.command('Show Context Map');
    await editor.map().getByRole('button', { name: 'src/', exact: true }).click();
    await editor.map().getByRole('button', { name: 'Folder or files' }).click();
    assert.deepEqual(await names(), ['api/', 'web/']);
    await editor.map().getByRole('button', { name: 'Folder or files' }).click();
    assert.deepEqual(await names(), ['web/', 'api/']);
    await editor.reload();
    await eventually(async () => assert.deepEqual(await names(), ['web/', 'api/']), 60_000);
  });

  it("a heading's cost leads to a rule, and What Costs Most scopes one", async () => {
    demo.write({
      'CLAUDE.md': '# Shop\n\nBe brief.\n\n## Styles\n\nColours in src/web/ come from variables.\n',
      '.claude/rules/sql.md': `Files in db/ are never edited. ${'Add a new migration. '.repeat(20)}\n\n`.repeat(3),
    });
    await editor.command('Edit Memory');
    await editor.option('Project memory').click();
    await editor.page
      .locator('.codelens-decoration a', { hasText: /^~\d+\stokens\sat\slaunch$/ })
      .nth(1)
      .click();
    await editor.choose('Styles: ~', 'Rule…');
    await editor.choose('when should it load?', 'src/web/**');
    await editor.answer('A name for the rule', 'styles');
    await editor.choose('Reorganise shop/CLAUDE.md', 'Apply');
    await eventually(() => assert.match(demo.read('.claude/rules/styles.md'), /src\/web\/\*\*[^]*## Styles/));
    // The command ends by showing where the section was, which would close the next list.
    await editor.page.locator('.statusbar-item', { hasText: 'Ln 5,' }).waitFor();

    await editor.command('What Costs Most');
    await editor.choose('What Costs Most', 'sql.md');
    await editor.choose('sql.md: ~', 'Scope it to /db/**');
    await eventually(() => assert.match(demo.read('.claude/rules/sql.md'), /^---\npaths:\n {2}- \/db\/\*\*\n---/));
    await editor.page.locator('.tab.active', { hasText: 'sql.md' }).waitFor();
    await editor.line('Add a new migration').waitFor();
  });

  it('the map follows the project of the active file, in a workspace of two', async () => {
    const heading = (name) => editor.map().getByRole('heading', { name: `Claude Code in ${name}` });
    await editor.open('src/api/orders.ts');
    await editor.command('Show Context Map');
    await heading('shop').waitFor();
    await editor.run('View: New Editor Group to the Right');
    await editor.open('post.txt');
    await heading('blog').waitFor();
  });
});
