const assert = require('node:assert/strict');
const { mock } = require('node:test');
const vscode = require('vscode');
const { at, eventually, execute, extension, open, read, shows, tidyUp, uriOf, write } = require('./helpers.cjs');

const SUBJECT = 'src/web/cart.ts';
const RULE = '.claude/rules/api.md';

/** Picks the items with these labels, one a list, and dismisses the next list. Gives the titles, as they are shown. */
function choose(...labels) {
  const titles = [];
  mock.method(vscode.window, 'showQuickPick', async (choices, { title }) => {
    const label = labels[titles.push(title) - 1];
    return (await choices).find((item) => label && item.choice && item.label.includes(label));
  });
  return titles;
}

async function restore() {
  mock.restoreAll();
  await execute('workbench.action.closeQuickOpen');
  await execute('memoryStack.unpin');
  await tidyUp();
}

const WAYS_TO_HOLD = {
  kept: () => execute('memoryStack.visit', { path: at(RULE), line: 3 }),
  pinned: () => execute('memoryStack.pin').then(() => open('~/blog/post.txt')),
};

for (const [way, hold] of Object.entries(WAYS_TO_HOLD)) {
  describe(`the subject, while the stack is ${way}`, () => {
    let asked;
    const paramsOf = (question) =>
      eventually(() => asked.mock.calls.findLast((call) => call.arguments[0] === question).arguments[1]);

    beforeEach(async () => {
      const { session, server } = (await extension()).services;
      await open(SUBJECT);
      await eventually(() => assert.equal(session.subject.file, at(SUBJECT)));
      await hold();
      await eventually(() => assert.ok(session.subject.isKept));
      asked = mock.method(server, 'ask');
    });
    afterEach(restore);

    it('is named by each command that is about a file', async () => {
      write({ '.codex/config.toml': '' });
      await (await extension()).services.server.refresh();
      for (const command of ['whichRules', 'whyNot', 'newRule', 'compare', 'compareAssistants']) {
        const titles = choose();
        await execute(`memoryStack.${command}`);
        assert.match(`${command}: ${titles[0]}`, /src\/web\/cart\.ts/);
      }
      const pickers = mock.method(vscode.window, 'createQuickPick');
      await execute('memoryStack.searchContext');
      assert.match(pickers.mock.calls[0].result.title, /src\/web\/cart\.ts/);
    });

    it('is what they answer for', async () => {
      write({ '.codex/config.toml': '' });
      await (await extension()).services.server.refresh();
      for (const [command, question, ...labels] of [
        ['whyNot', 'why/explain', 'api.md'],
        ['compareAssistants', 'stack/differences'],
        ['compare', 'project/files', 'With another file'],
        ['searchContext', 'search/find'],
        ['showContext', 'context/lines'],
      ]) {
        choose(...labels);
        await execute(`memoryStack.${command}`);
        assert.equal((await paramsOf(question)).file, at(SUBJECT), command);
      }
      await execute('memoryStack.newRule');
      assert.equal((await paramsOf('edits/ruleSetting')).origin.file, at(SUBJECT));
    });

    it('gives the other commands their launch folder', async () => {
      choose();
      for (const [command, question] of Object.entries({
        editMemory: 'edits/memoryFiles',
        exclude: 'edits/instructionsFor',
        switchLaunchFolder: 'project/launchFolders',
        viewAs: 'stack/viewpoints',
        whatCostsMost: 'cost/rank',
        searchAll: 'search/find',
        showMap: 'map/get',
      })) {
        await execute(`memoryStack.${command}`);
        assert.equal((await paramsOf(question)).launchFolder, at('.'), command);
      }
    });

    it("is what the fix of Why Doesn't This Load? widens a rule to", async () => {
      choose('api.md', 'Widen to');
      await execute('memoryStack.whyNot');
      const widened = read(RULE);
      await execute('memoryStack.undo');
      assert.match(widened, /src\/\{api,web\}\//);
    });

    it('does not draw text out of another project into its own', async () => {
      write({ '~/blog/CLAUDE.md': '# Style\n\nWrite plainly.\n' });
      choose('Style');
      await execute('memoryStack.extractToRule', uriOf('~/blog/CLAUDE.md'));
      assert.equal((await paramsOf('edits/ruleSetting')).launchFolder, at('~/blog'));
    });
  });
}

describe('the subject, in a workspace with two roots', () => {
  afterEach(restore);

  it('has a launch folder that is chosen for its own root only', async () => {
    const { session } = (await extension()).services;
    await open('packages/billing/total.ts');
    await shows('stack', /^Launched in shop/);
    const titles = choose('billing', 'Automatic');
    await execute('memoryStack.switchLaunchFolder');
    try {
      await open('~/blog/post.txt');
      await shows('stack', /^Launched in blog: +\|/);
      assert.deepEqual(session.folders.all(), [at('packages/billing'), at('~/blog')]);
      assert.equal(titles[0], 'Switch Launch Folder of shop');
    } finally {
      await open(SUBJECT);
      await shows('stack', /^Launched in billing: chosen/);
      await execute('memoryStack.switchLaunchFolder');
    }
    await shows('stack', /^Launched in shop/);
  });
});
