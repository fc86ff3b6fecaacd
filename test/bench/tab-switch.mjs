// From a tab switch to the updated Stack view, in the real editor, against the extension of another revision.
// Usage: node test/bench/tab-switch.mjs <revision>
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { driverOf } from '../../scripts/editor/driver.mjs';
import { openWindow } from '../../scripts/editor/host.mjs';
import { createSandbox, VSIX } from '../../scripts/editor/sandbox.mjs';
import { generateProject } from './generate.mjs';
import { buildRevision } from './revision.mjs';

// Single switches differ by up to 200 ms, so it takes this many to tell 10 ms apart.
const ROUNDS = 201;
const MOST_MILLISECONDS_MORE = 10;
// Longer than the editor holds back a second refresh of a tree.
const PAUSE_MILLISECONDS = 700;
const FILES = ['left.txt', 'right.txt'];

function packageRevision(revision, folder) {
  buildRevision(revision, folder, 'package');
  return path.join(folder, path.basename(VSIX));
}

/** Timed in the page: from the press of the mouse on a tab until the sidebar names that file's rule. */
function timeUntilRow(sidebar, rule) {
  const window = sidebar.ownerDocument.defaultView;
  window.switchTime = new Promise((resolve) => {
    let pressed;
    window.addEventListener('mousedown', () => (pressed = window.performance.now()), { capture: true, once: true });
    const observer = new window.MutationObserver(() => {
      if (!sidebar.textContent.includes(rule)) return;
      observer.disconnect();
      resolve(window.performance.now() - pressed);
    });
    observer.observe(sidebar, { childList: true, subtree: true, characterData: true });
  });
}

async function startSide(vsix) {
  const sandbox = generateProject(createSandbox('large'), { rules: 150, files: 1000 });
  for (const file of FILES)
    sandbox.write({ [file]: 'Text.\n', [`.claude/rules/${file}.md`]: `---\npaths: ${file}\n---\nText.\n` });
  const { page, close } = await openWindow(sandbox, { vsix, settings: { 'workbench.editor.enablePreview': false } });
  await page.setViewportSize({ width: 1280, height: 1400 });
  const editor = driverOf(page);
  await editor.ready();
  await editor.showSidebar();
  await editor.row('Stack', 'CLAUDE.md').waitFor();
  for (const file of FILES) {
    await pause(PAUSE_MILLISECONDS);
    await editor.palette(file, new RegExp(`^${file}(?!\\.md)`));
    await page.locator('.tab.active', { hasText: file }).waitFor();
  }
  await editor.row('Stack', `${FILES[1]}.md`).waitFor();
  return {
    times: [],
    async switchTo(file) {
      await pause(PAUSE_MILLISECONDS);
      await page.locator('.part.sidebar').evaluate(timeUntilRow, `${file}.md`);
      await page.locator('.tab', { hasText: file }).click();
      this.times.push(await page.evaluate('window.switchTime'));
    },
    close: () => close().finally(sandbox.remove),
  };
}

const [revision] = process.argv.slice(2);
if (!revision) throw new Error('Name the revision to compare with.');
const scratch = createSandbox();
const sides = [];
try {
  const earlier = packageRevision(revision, path.join(scratch.top, 'revision'));
  for (const vsix of [VSIX, earlier]) sides.push(await startSide(vsix));
  // The sides take turns, so that a busy moment of the machine hits both alike.
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of round % 4 < 2 ? sides : sides.toReversed()) await side.switchTo(FILES[round % 2]);
  }
  const [now, before] = sides.map(({ times }) => times.toSorted((a, b) => a - b)[ROUNDS >> 1]);
  const isMet = now <= before + MOST_MILLISECONDS_MORE;
  const figures = `${now.toFixed(1)} ms / ${before.toFixed(1)} ms = ${(now / before).toFixed(2)}`;
  console.log(`${isMet ? 'ok  ' : 'MISS'}  Tab switch to updated tree, now / at ${revision}: ${figures}`);
  process.exitCode = isMet ? 0 : 1;
} finally {
  for (const side of sides) await side.close();
  scratch.remove();
}
