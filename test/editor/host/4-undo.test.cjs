const assert = require('node:assert/strict');
const fs = require('node:fs');
const vscode = require('vscode');
const { at, eventually, execute, extension, open, read, replace, tidyUp, write } = require('./helpers.cjs');

const exists = (name) => fs.existsSync(at(name));

/** Applies `{name: text}` as one change; an undefined text removes the file. */
async function apply(texts) {
  const changes = Object.entries(texts).map(([name, after]) => ({
    path: at(name),
    before: exists(name) ? read(name) : undefined,
    after,
  }));
  const plan = { title: 'Change', outcome: 'Changed.', sideEffects: [], changes };
  await (await extension()).services.changes.apply(plan, { quiet: true });
}

describe('a change that Claude writes into', () => {
  afterEach(tidyUp);

  it('is refused if the write came after the plan', async () => {
    write({ 'late/a.md': 'one\n' });
    const changes = [{ path: at('late/a.md'), before: 'planned from this\n', after: 'two\n' }];
    const applying = (await extension()).services.changes.apply({
      title: 'Change',
      outcome: '',
      sideEffects: [],
      changes,
    });
    await assert.rejects(applying, /has changed in the meantime/);
    assert.equal(read('late/a.md'), 'one\n');
  });

  it('is rolled back if the write comes halfway, and that write stays', async () => {
    write({ 'half/a.md': 'a\n', 'half/b.md': 'b\n', 'half/gone.md': 'note\n' });
    fs.chmodSync(at('half/gone.md'), 0o600);
    const claude = vscode.workspace.onWillSaveTextDocument(() => fs.writeFileSync(at('half/b.md'), 'by Claude\n'));
    const applying = apply({
      'half/new.md': 'new\n',
      'half/a.md': 'A\n',
      'half/b.md': 'B\n',
      'half/gone.md': undefined,
    });
    await assert.rejects(applying, /b\.md has changed in the meantime/).finally(() => claude.dispose());
    assert.deepEqual(['half/a.md', 'half/b.md', 'half/gone.md'].map(read), ['a\n', 'by Claude\n', 'note\n']);
    assert.equal(exists('half/new.md'), false);
    assert.deepEqual(
      vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty),
      [],
    );
    if (process.platform !== 'win32') assert.equal(fs.statSync(at('half/gone.md')).mode & 0o777, 0o600);
  });
});

describe('Undo Last Change', () => {
  afterEach(tidyUp);

  it('brings back a note and its line, under mixed line endings, and keeps a line that came later', async () => {
    write({ 'memory/tea.md': 'Tea.\n', 'memory/MEMORY.md': '- one\r\n- two\n- [Tea](tea.md)\n' });
    await apply({ 'memory/MEMORY.md': '- one\r\n- two\n', 'memory/tea.md': undefined });
    fs.appendFileSync(at('memory/MEMORY.md'), '- by Claude\n');
    await execute('memoryStack.undo');
    assert.deepEqual(
      [read('memory/tea.md'), read('memory/MEMORY.md')],
      ['Tea.\n', '- one\r\n- two\n- [Tea](tea.md)\n- by Claude\n'],
    );
  });

  it('follows a file that was renamed and edited since, and leaves no folder that it made', async () => {
    write({ 'renamed/a.md': 'broken\n' });
    await apply({ 'renamed/made/new.md': 'new\n', 'renamed/a.md': 'fixed\n' });
    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(vscode.Uri.file(at('renamed/a.md')), vscode.Uri.file(at('renamed/b.md')));
    const heard = new Promise((resolve) => vscode.workspace.onDidRenameFiles(resolve));
    await Promise.all([vscode.workspace.applyEdit(rename), heard]);
    fs.appendFileSync(at('renamed/b.md'), 'later\n');
    await execute('memoryStack.undo');
    assert.deepEqual([fs.readdirSync(at('renamed')), read('renamed/b.md')], [['b.md'], 'broken\nlater\n']);
  });

  it("does not leave half of a change if the editor's undo comes between two saves", async () => {
    write({ 'early/a.md': 'a\n', 'early/b.md': 'b\n' });
    await open('early/a.md');
    const early = vscode.workspace.onDidSaveTextDocument(() => {
      early.dispose();
      void execute('undo');
    });
    await apply({ 'early/a.md': 'A\n', 'early/b.md': 'B\n' });
    await eventually(() => assert.deepEqual(['early/a.md', 'early/b.md'].map(read), ['a\n', 'b\n']));
  });

  it('goes into a buffer with unsaved work, and leaves it unsaved', async () => {
    write({ 'typing/a.md': 'one\ntwo\nthree\n', 'typing/b.md': 'note\n' });
    await apply({ 'typing/a.md': 'one\nthree\n', 'typing/b.md': undefined });
    const { document } = await open('typing/a.md');
    await replace(document, 'three', 'three, typed');
    await execute('memoryStack.undo');
    assert.deepEqual(
      [document.getText(), document.isDirty, read('typing/b.md')],
      ['one\ntwo\nthree, typed\n', true, 'note\n'],
    );
  });

  it('that is refused lets an older undo through, and can be tried again', async () => {
    write({ 'refused/older.md': 'old\n', 'refused/moved/a.md': 'a\n', '~/outside/a.md': 'A\n' });
    await apply({ 'refused/older.md': 'new\n' });
    await apply({ 'refused/moved/a.md': 'A\n' });
    const { done } = (await extension()).services.changes;
    const refused = done.at(-1);
    fs.rmSync(at('refused/moved'), { recursive: true });
    fs.symlinkSync(at('~/outside'), at('refused/moved'), 'junction');
    await (await extension()).services.server.refresh();
    await execute('memoryStack.undo');
    assert.deepEqual(['refused/older.md', '~/outside/a.md'].map(read), ['new\n', 'A\n']);
    await execute('memoryStack.undo');
    assert.equal(read('refused/older.md'), 'old\n');
    fs.unlinkSync(at('refused/moved'));
    write({ 'refused/moved/a.md': 'A\n' });
    await (await extension()).services.server.refresh();
    await execute('memoryStack.undo', refused);
    assert.equal(read('refused/moved/a.md'), 'a\n');
  });

  it('on a conflict restores what was removed, shows the rest as a diff, and lets an older undo through', async () => {
    write({ 'clash/older.md': 'old\n', 'clash/index.md': '- a.md\n', 'clash/a.md': 'note\n' });
    await apply({ 'clash/older.md': 'new\n' });
    await apply({ 'clash/b.md': 'note\n', 'clash/index.md': '- b.md\n', 'clash/a.md': undefined });
    fs.writeFileSync(at('clash/index.md'), '- b.md: reworded\n');
    await execute('memoryStack.undo');
    assert.deepEqual(['clash/a.md', 'clash/b.md', 'clash/index.md'].map(read), [
      'note\n',
      'note\n',
      '- b.md: reworded\n',
    ]);
    const original = await eventually(() =>
      vscode.workspace.openTextDocument(vscode.window.tabGroups.activeTabGroup.activeTab.input.original),
    );
    assert.equal(original.getText(), '- a.md\n');
    await execute('memoryStack.undo');
    assert.equal(read('clash/older.md'), 'old\n');
  });
});
