const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const { at, eventually, execute, fixFor, open, read, replace, tidyUp, write } = require('./helpers.cjs');

const rule = (pattern) => `---\npaths:\n  - "${pattern}"\n---\nText.\n`;
const [BROKEN, FIXED] = [rule('./src/web/**'), rule('src/web/**')];

/** Each test has a file of its own: the editor holds on to closed documents for a while. */
async function withFix(name, content = BROKEN) {
  const file = `.claude/rules/${name}.md`;
  write({ [file]: content });
  const { document } = await open(file);
  return { file, document, fix: await fixFor(file, 'pattern-never-matches') };
}

describe('an edit', () => {
  afterEach(tidyUp);

  it('keeps the BOM, mixed line endings and trailing spaces, also against save actions, and is undone byte for byte', async () => {
    const asSaved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}日本語\t  \nno last break`;
    const files = vscode.workspace.getConfiguration('files');
    const setSaveActions = (value) =>
      Promise.all(['trimTrailingWhitespace', 'insertFinalNewline'].map((name) => files.update(name, value, true)));
    await setSaveActions(true);
    try {
      const { file, fix } = await withFix('bytes', asSaved(BROKEN));
      await fix();
      assert.equal(read(file), asSaved(FIXED));
      await execute('memoryStack.undo');
      assert.equal(read(file), asSaved(BROKEN));
    } finally {
      await setSaveActions(undefined);
    }
  });

  it('does not save a buffer that had unsaved work', async () => {
    const { file, document } = await withFix('unsaved');
    await replace(document, 'Text.', 'Half a thought');
    await eventually(async () => {
      await (
        await fixFor(file, 'pattern-never-matches')
      )();
      assert.equal(document.getText(), FIXED.replace('Text.', 'Half a thought'));
    });
    assert.deepEqual([document.isDirty, read(file)], [true, BROKEN]);
  });

  it('keeps what Claude wrote while the light bulb was open', async () => {
    const { file, fix } = await withFix('stale');
    fs.appendFileSync(at(file), 'Claude wrote this.\n');
    await fix();
    assert.equal(read(file), `${FIXED}Claude wrote this.\n`);
  });

  it('takes back what a formatter does on saving, and leaves the editor as the disk is', async () => {
    const files = vscode.workspace.getConfiguration('files');
    await files.update('trimTrailingWhitespace', true, true);
    try {
      const { file, document, fix } = await withFix('formatted', `${BROKEN}hard break  \n`);
      await fix();
      const expected = `${FIXED}hard break  \n`;
      assert.deepEqual([read(file), document.getText(), document.isDirty], [expected, expected, false]);
    } finally {
      await files.update('trimTrailingWhitespace', undefined, true);
    }
  });

  it('stops at a read-only file', async () => {
    const { file, document, fix } = await withFix('read-only');
    fs.chmodSync(at(file), 0o444);
    await fix();
    assert.deepEqual([read(file), document.getText()], [BROKEN, BROKEN]);
    fs.chmodSync(at(file), 0o644);
  });

  it('goes through a link and keeps it', async () => {
    write({ 'docs/linked.md': BROKEN });
    const { file, fix } = await withFix('link', { symlink: at('docs/linked.md') });
    await fix();
    assert.deepEqual([fs.lstatSync(at(file)).isSymbolicLink(), read('docs/linked.md')], [true, FIXED]);
  });

  it('reaches a file outside the workspace that Claude wrote to while it was hidden', async () => {
    const before = read('memory/MEMORY.md');
    await vscode.workspace.openTextDocument(at('memory/MEMORY.md'));
    write({ 'memory/MEMORY.md': `${before}- Claude added this\n` });
    await open('memory/dashboards.md');
    await eventually(async () => {
      await (
        await fixFor('memory/dashboards.md', 'note-not-indexed')
      )();
      assert.equal(
        read('memory/MEMORY.md'),
        `${before}- Claude added this\n- [dashboards](dashboards.md) — where the latency graphs are\n`,
      );
    });
  });
});
