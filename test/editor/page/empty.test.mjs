import assert from 'node:assert/strict';
import { createSandbox } from '../../../scripts/editor/sandbox.mjs';
import { eventually, useWindow } from './window.mjs';

describe('a project without memory', () => {
  let editor, sandbox;
  useWindow(createSandbox, (...given) => ([editor, sandbox] = given));

  it('gets a welcome and no CodeLens, and a first CLAUDE.md keeps AGENTS.md on', async () => {
    sandbox.write({ 'a.txt': 'Hello\n' });
    await editor.open('a.txt');
    await editor.pane('Stack').getByRole('button', { name: 'Create Memory' }).click();
    await editor.prompt('CLAUDE.md (new)');
    assert.equal(await editor.page.locator('.codelens-decoration a').count(), 0);
    sandbox.write({ 'AGENTS.md': 'Lint first.\n' });
    await editor.choose('Edit Memory', 'Project memory');
    await editor.toast('switches AGENTS.md off').waitFor();
    await editor.line('@AGENTS.md').waitFor();
    await editor.page.keyboard.type('Typed');
    await editor.page.keyboard.press('ControlOrMeta+s');
    await eventually(() => assert.equal(sandbox.read('CLAUDE.md'), '@AGENTS.md\n\nTyped'));
  });

  it('asks before a change that stops another file too', async () => {
    const dialog = editor.page.locator('.monaco-dialog-box', { hasText: 'docs.md no longer loads' });
    sandbox.write({ 'CLAUDE.md': '@docs.md\n', 'docs.md': 'Docs.\n', 'CLAUDE.local.md': 'Mine.\n' });
    await editor.row('Stack', 'docs.md').waitFor();
    await editor.command('Exclude for Me');
    await editor.choose('Exclude for Me', /^CLAUDE\.md/);
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    assert.equal(sandbox.read('.claude/settings.local.json'), undefined);
  });
});
