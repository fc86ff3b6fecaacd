import fs from 'node:fs';
import path from 'node:path';
import { driverOf } from '../../../scripts/editor/driver.mjs';
import { openWindow } from '../../../scripts/editor/host.mjs';
import { ROOT } from '../../../scripts/editor/sandbox.mjs';
import { FOR_PAGES } from '../lean.mjs';

export { eventually } from '../../../scripts/editor/eventually.cjs';

/** Every file of the project and of Claude's folder, with its text. */
export function filesOf({ project, home }) {
  const files = [project, path.join(home, '.claude')]
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)))
    .filter((file) => !file.includes(`${path.sep}.git${path.sep}`) && fs.statSync(file).isFile());
  return Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, 'utf8')]));
}

/** One window for a suite. `use` gets the driver and the sandbox; a failed test leaves a screenshot in test-results. */
export function useWindow(createSandbox, use, options) {
  let sandbox, window, editor;
  before(async () => {
    sandbox = createSandbox();
    window = await openWindow(sandbox, { ...FOR_PAGES, ...options });
    editor = driverOf(window.page);
    await editor.ready();
    await editor.showSidebar();
    use(editor, sandbox);
  });
  afterEach(async function () {
    const { state, title } = this.currentTest;
    if (state === 'failed')
      await editor.screenshot(path.join(ROOT, 'test-results', `${title.replace(/\W+/g, '-').slice(0, 60)}.png`));
    await editor.page.keyboard.press('Escape');
    await editor.closeAll();
  });
  after(async () => {
    await window?.close();
    sandbox.remove();
  });
}
