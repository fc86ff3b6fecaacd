import assert from 'node:assert/strict';
import fs from 'node:fs';
import { eventually } from '../window.mjs';

const VIEW = 'What Really Loaded';
const ID = 'ada946a6-d65c-4d95-bb8f-e3ea694d5965';

export function conversationsTests(useDemo) {
  let editor, demo, page;
  useDemo((...given) => ([editor, demo, page] = [...given, given[0].page]));
  after(async () => {
    demo.git('checkout', 'docs');
    fs.rmSync(demo.at('.claude/settings.local.json'), { force: true });
    for (const title of [VIEW, 'Stack']) await editor.expand(title, title !== VIEW);
  });
  const conversation = () =>
    editor
      .pane(VIEW)
      .locator('.monaco-list-row[aria-level="1"]')
      .filter({ has: page.locator('.codicon-comment-discussion') })
      .first();
  const says = (label, text) => editor.row(VIEW, label).filter({ hasText: text }).waitFor();

  /** Adds a changed copy of the first record that holds `text`. */
  function append(text, change = (line) => line) {
    const transcript = `${demo.transcripts}/${ID}.jsonl`;
    const line = demo
      .read(transcript)
      .split('\n')
      .find((it) => it.includes(text));
    fs.appendFileSync(transcript, `${change(line)}\n`);
  }

  it("shows a hook's text and a listing on a click, and the note that was read", async () => {
    for (const title of ['Stack', 'Auto Memory', VIEW]) await editor.expand(title, title === VIEW);
    await conversation().filter({ hasText: '8 files' }).waitFor();
    await says('deploys.md', 'note read');
    await editor.row(VIEW, 'skills').click();
    await editor.line('release: Cuts a release').waitFor();
    await editor.row(VIEW, 'SessionStart').click();
    await editor.line('Start the shop').waitFor();
  });

  it('sums up use, and names what Claude worked without', async () => {
    await says('11 conversations', 'unused');
    await editor.click(editor.row(VIEW, '1 day ago').filter({ hasText: '3 rules missed' }));
    await editor
      .pane(VIEW)
      .getByRole('treeitem', { name: /api\.md never loaded: Claude used a shell command/ })
      .waitFor();
    await editor.click(editor.row(VIEW, '1 day ago'));
    await editor.click(editor.row(VIEW, '5 days ago'));
    await editor
      .pane(VIEW)
      .getByRole('treeitem', { name: /api\.md never loaded: the reviewer subagent used/ })
      .waitFor();
    await editor.click(editor.row(VIEW, '5 days ago'));
  });

  it('follows a conversation and saved edits, in rows that fit the sidebar', async () => {
    append('"hook_success"');
    await says('SessionStart', '2 texts');
    append('"nested_memory"', (line) => line.replaceAll('CLAUDE.md', 'OTHER.md'));
    await says('OTHER.md', 'removed since');
    demo.write({
      'docs/architecture.md': 'Rewritten.\n',
      '.claude/settings.local.json': '{"autoMemoryEnabled": false}',
    });
    await says('docs/architecture.md', 'changed');
    await says('MEMORY.md', 'stopped since');
    await conversation().filter({ hasText: 'has old text' }).waitFor();

    const cutRows = await editor
      .pane(VIEW)
      .locator('.monaco-icon-label-container')
      .evaluateAll((labels) => labels.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
    assert.deepEqual(cutRows, []);
  });

  it('copies the resume command', async () => {
    await conversation().hover();
    await editor.click(conversation().getByLabel('Copy Resume Command'));
    await editor.toast('Copied').waitFor();
    await page.keyboard.press('F1');
    await page.keyboard.press('ControlOrMeta+v');
    const input = page.locator('.quick-input-box input');
    await eventually(async () => assert.equal(await input.inputValue(), `>claude --resume ${ID}`));
  });
}
