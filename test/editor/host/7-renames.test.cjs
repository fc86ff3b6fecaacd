const assert = require('node:assert/strict');
const fs = require('node:fs');
const { mock } = require('node:test');
const vscode = require('vscode');
const { at, eventually, extension, read, tidyUp, uriOf, write } = require('./helpers.cjs');

async function rename(from, to) {
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(uriOf(from), uriOf(to));
  assert.ok(await vscode.workspace.applyEdit(edit));
}

describe('the offer after a rename', () => {
  let server, offers;
  const ruleFollows = () => eventually(() => assert.match(read('.claude/rules/jobs.md'), /"jobs\/c\/\*\*"/));

  beforeEach(async () => {
    ({ server } = (await extension()).services);
    write({ 'jobs/a/run.ts': '', '.claude/rules/jobs.md': '---\npaths: ["jobs/a/**"]\n---\nRetry.\n' });
    await server.refresh();
    offers = [];
    mock.method(vscode.window, 'showInformationMessage', (text, button) => {
      if (button !== 'Update') return Promise.resolve();
      return new Promise((answer) => offers.push({ text, click: () => answer(button) }));
    });
    await rename('jobs/a', 'jobs/b');
    await eventually(() => assert.equal(offers.length, 1));
  });

  afterEach(async () => {
    mock.restoreAll();
    await tidyUp();
  });

  it('is not replaced by the offer for a second rename, and follows both', async () => {
    await rename('jobs/b', 'jobs/c');
    await eventually(() => assert.equal(offers.length, 2));
    assert.notEqual(offers[0].text, offers[1].text);
    offers[0].click();
    await ruleFollows();
  });

  it('follows a second rename that is on disk, but not yet reported, when Update is clicked', async () => {
    // The editor reports a rename some time after it is on disk. This holds that moment still.
    async function clickInBetween() {
      fs.renameSync(at('jobs/b'), at('jobs/c'));
      offers[0].click();
      await server.refresh();
      fs.renameSync(at('jobs/c'), at('jobs/b'));
    }
    const listener = vscode.workspace.onWillRenameFiles((event) => event.waitUntil(clickInBetween()));
    await rename('jobs/b', 'jobs/c').finally(() => listener.dispose());
    await ruleFollows();
  });
});
