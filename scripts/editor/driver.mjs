import { eventually } from './eventually.cjs';
import { CLOSE_ALL_KEY, QUICK_OPEN_KEY } from './profile.mjs';

/** Uses the editor as a person does, through its page. */
export function driverOf(page) {
  // Windows share the cores, and the longest wait is for the extension to start after a reload.
  page.setDefaultTimeout(40_000);
  const input = page.locator('.quick-input-box input');
  // A row is used again for another choice, and keeps the earlier one's detail as hidden text. Its label does not.
  const labelled = (text) => (typeof text === 'string' ? `[aria-label*=${JSON.stringify(text)} i]` : '');
  const option = (text) =>
    page.locator(`.quick-input-list .monaco-list-row${labelled(text)}`, { hasText: text }).first();
  const pane = (title) =>
    page
      .locator('.pane')
      .filter({ has: page.locator('.pane-header .title', { hasText: new RegExp(`^${title}$`, 'i') }) });
  /** A tree that just had the focus takes it back when it refreshes, which closes a list that opens at that moment. */
  const leaveSidebar = () => page.locator('.part.sidebar :focus').evaluateAll((all) => all.forEach((it) => it.blur()));
  const driver = {
    page,
    option,
    pane,
    row: (title, label) =>
      pane(title)
        .locator('.monaco-list-row')
        .filter({ has: page.locator('.label-name', { hasText: label }) })
        .first(),
    toast: (text) => page.locator('.notification-toast').filter({ hasText: text }).first(),
    /** Waits for the prompt whose title or text holds `title`. */
    prompt: (title) => page.locator('.quick-input-widget').filter({ hasText: title }).waitFor(),

    lens: (text) => page.locator('.codelens-decoration a').filter({ hasText: text }).first(),
    /** The editor draws spaces as no-break spaces. */
    line: (text) =>
      page
        .locator('.view-line')
        .filter({ hasText: new RegExp(text.replace(/[^\w ]/g, '\\$&').replaceAll(' ', '\\s')) })
        .first(),

    ready: () => page.locator('.activitybar a.action-label[aria-label^="Memory Stack"]').waitFor({ timeout: 90_000 }),
    async palette(query, label) {
      // The palette closes when a tab that is still opening takes the focus.
      await eventually(async () => {
        await leaveSidebar();
        await page.keyboard.press(QUICK_OPEN_KEY);
        await input.fill(query, { timeout: 4000 });
        // Moving the mouse there would cost 0.2 s of processor time, and the palette is not ours to test.
        await option(label).filter({ visible: true }).dispatchEvent('click', {}, { timeout: 8000 });
      }, 60_000);
    },
    run: (title) => driver.palette(`>${title}`, title),
    command: (title) => driver.run(`Memory Stack: ${title}`),
    async closeAll() {
      // A tab counts as unsaved for a moment after its text is on disk, and closing it then opens a dialog.
      await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
      await eventually(async () => {
        await page.keyboard.press(CLOSE_ALL_KEY);
        await page.locator('.tab, .notification-toast').first().waitFor({ state: 'detached', timeout: 2000 });
      });
    },
    async reload() {
      const before = await page.locator('.monaco-workbench').elementHandle();
      await driver.run('Developer: Reload Window');
      await before.waitForElementState('hidden').catch(() => undefined);
      await driver.ready();
    },
    async open(file) {
      const name = file.split(/[\\/]/).at(-1);
      await eventually(async () => {
        await driver.palette(file, name);
        // The tab shows before its editor takes the focus, which would close the next list.
        await page
          .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${encodeURIComponent(name)}"]`)
          .waitFor({ timeout: 10_000 });
      }, 60_000);
    },
    async choose(title, label) {
      await driver.prompt(title);
      await option(label).click();
    },
    async type(title, text) {
      await driver.prompt(title);
      if (text !== undefined) await input.fill(text);
    },
    async answer(title, text) {
      await driver.type(title, text);
      await input.press('Enter');
    },
    async expand(title, expanded = true) {
      const header = pane(title).locator('.pane-header');
      if ((await header.getAttribute('aria-expanded')) !== String(expanded)) await header.locator('.title').click();
    },
    async showSidebar() {
      await driver.run('Memory Stack: Focus on Stack View');
      await pane('Stack').waitFor();
    },
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 4 });
      await page.mouse.up();
      await page.mouse.move(0, 0);
    },
    /** A tree that refreshes hands its elements to other rows, so a click has to wait until it is still. */
    still: () =>
      page.locator('.part.sidebar').evaluate(
        (sidebar) =>
          new Promise((resolve) => {
            let timer;
            const restart = () => (
              clearTimeout(timer),
              (timer = setTimeout(() => resolve(observer.disconnect()), 500))
            );
            const observer = new sidebar.ownerDocument.defaultView.MutationObserver(restart);
            observer.observe(sidebar, { childList: true, subtree: true });
            restart();
          }),
      ),
    async click(target, options) {
      await target.waitFor();
      await driver.still();
      await target.click(options);
    },
    /** Clicks `row` until `child` shows: a tree that refreshes meanwhile leaves the row folded. */
    unfold: (row, child) =>
      eventually(async () => {
        if ((await row.getAttribute('aria-expanded')) !== 'true') await driver.click(row);
        await child.waitFor({ timeout: 4000 });
      }, 60_000),
    /** Points at `word` until a hover with `text` shows: a line that moves under the mouse cancels one. */
    async hover(word, text) {
      const hover = page.locator('.monaco-hover', { hasText: text });
      await eventually(async () => {
        await page.mouse.move(0, 0);
        await driver.line(word).getByText(word).first().hover();
        await hover.waitFor({ timeout: 4000 });
      });
      return hover;
    },
    async menu(target, label) {
      await driver.click(target, { button: 'right' });
      const item = page.getByRole('menuitem', { name: label });
      // A menu ignores a click that comes right after it opens.
      await item.hover();
      await page.keyboard.press('Enter');
    },
    map: () => page.frameLocator('iframe.webview.ready').frameLocator('#active-frame'),
    screenshot: (path) => page.screenshot({ path, animations: 'disabled' }),
  };
  return driver;
}
