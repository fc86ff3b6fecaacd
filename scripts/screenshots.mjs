// Takes the screenshots of the README, the docs and the walkthrough from the real editor, on the demo project.
import fs from 'node:fs';
import path from 'node:path';
import { driverOf } from './editor/driver.mjs';
import { openWindow } from './editor/host.mjs';
import { createDemo, ROOT } from './editor/sandbox.mjs';

const folder = path.join(ROOT, 'media/screenshots');
fs.mkdirSync(folder, { recursive: true });

async function inTheme(theme, scenes) {
  const demo = createDemo();
  const { page, close } = await openWindow(demo, {
    settings: { 'workbench.colorTheme': theme, 'workbench.hover.delay': 60_000 },
  });
  try {
    const editor = driverOf(page);
    await editor.ready();
    await editor.open('src/api/orders.ts');
    await page.locator('.codelens-decoration a').first().waitFor();
    await editor.showSidebar();
    await editor.row('Stack', 'api.md').waitFor();
    await scenes(editor, demo, (name) => editor.screenshot(path.join(folder, `${name}.png`)));
  } finally {
    await close();
    demo.remove();
  }
}

await inTheme('Default Dark Modern', async (editor, demo, take) => {
  await editor.expand('Auto Memory', false);
  await editor.click(editor.row('Stack', 'Skills and subagents'));
  await editor.row('Stack', 'AGENTS.md').waitFor();
  await editor.page
    .locator('.statusbar-item', { hasText: /Analyzing|Initializing/ })
    .waitFor({ state: 'detached', timeout: 60_000 });
  await editor.hover('import', 'Which rules load here');
  await take('stack-dark');

  await editor.expand('Stack', false);
  await editor.expand('All Instructions');
  await editor.open('.claude/rules/testing.md');
  await editor.command('Check Project');
  await editor.page.locator('.markers-panel .monaco-list-row', { hasText: 'gitignore patterns' }).waitFor();
  await editor.page.locator('.codelens-decoration', { hasText: 'matches 1 file' }).waitFor();
  await editor.page.locator('.activitybar .progress-badge').waitFor({ state: 'hidden' });
  await take('findings');

  await editor.run('View: Toggle Panel Visibility');
  await editor.run('View: Toggle Primary Side Bar Visibility');
  await editor.command('Show Context Map');
  await editor.map().locator('.tile').first().waitFor();
  await take('map');
});

await inTheme('Default Light Modern', async (editor, demo, take) => {
  demo.write({ 'docs/architecture.md': `${demo.read('docs/architecture.md')}Prices include tax.\n` });
  await editor.command('Show Effective Context');
  await editor.page.locator('.tab', { hasText: 'Effective Context' }).click();
  await editor.run('View: Toggle Maximize Editor Group');
  await editor.page.locator('.view-line', { hasText: /At\slaunch/ }).waitFor();
  await editor.expand('Stack', false);
  await editor.expand('What Really Loaded');
  await editor.row('What Really Loaded', 'architecture.md').waitFor();
  const { x, y } = await editor.pane('What Really Loaded').boundingBox();
  await editor.drag([x + 200, y], [x + 200, 340]);
  await take('auto-memory');
});
