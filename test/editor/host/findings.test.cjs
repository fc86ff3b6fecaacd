const assert = require('node:assert/strict');
const vscode = require('vscode');
const { eventually, execute, findingsIn, open, read, tidyUp, uriOf, write } = require('./helpers.cjs');

const CONFIGURATION = '.memory-stack.json';
const BASELINE = '.memory-stack-baseline.json';

const showsCodes = (name, codes) =>
  eventually(() =>
    assert.deepEqual(
      findingsIn(name).map(({ code }) => code),
      codes,
    ),
  );

/** Picks from the lightbulb of the first finding in that file. */
async function pick(name, title) {
  const { command } = await eventually(async () => {
    const actions = await execute(
      'vscode.executeCodeActionProvider',
      uriOf(name),
      findingsIn(name)[0].range,
      'quickfix',
    );
    const action = actions.find((it) => it.title === title);
    assert.ok(action, `Not among: ${actions.map((it) => it.title).join('; ')}`);
    return action;
  });
  await execute(command.command, ...command.arguments);
}

describe('a finding that is to stay', () => {
  afterEach(tidyUp);

  it('links to its page, is silenced in place, and has its code turned off', async () => {
    const rule = '.claude/rules/to-stay.md';
    write({ [rule]: '---\npaths:\n  - "./a/**"\n  - "./b/**"\n---\nText.\n', [CONFIGURATION]: '{}\n' });
    await open(rule);
    await showsCodes(rule, ['pattern-never-matches', 'pattern-never-matches']);
    const { target } = vscode.languages.getDiagnostics(uriOf(rule))[0].code;
    const page = await vscode.workspace.openTextDocument(target.with({ fragment: '' }));
    assert.ok(page.getText().includes(`## ${target.fragment}\n`));

    await pick(rule, 'Silence pattern-never-matches here');
    await showsCodes(rule, ['pattern-never-matches']);
    assert.match(read(rule), /^ {2}# memory-stack-ignore pattern-never-matches\n {2}- "\.\/a/m);

    await pick(rule, 'Turn pattern-never-matches off for this project');
    await showsCodes(rule, []);
    assert.deepEqual(JSON.parse(read(CONFIGURATION)), { findings: { 'pattern-never-matches': 'off' } });
  });

  it('goes into the baseline from a settings file, and comes back when the baseline drops it', async () => {
    const settings = '.claude/settings.json';
    const empty = '{"findings": []}';
    write({ [settings]: '{"claudeMdExcludes": ["docs/CLAUDE.md"]}', [BASELINE]: empty });
    await open(settings);
    await showsCodes(settings, ['setting-ignored']);
    await pick(settings, `Silence setting-ignored here, in ${BASELINE}`);
    await showsCodes(settings, []);
    write({ [BASELINE]: empty });
    await showsCodes(settings, ['setting-ignored']);
  });

  it('is configured in a file whose keys the editor completes', async () => {
    write({ [CONFIGURATION]: '{  }' });
    await open(CONFIGURATION);
    await eventually(async () => {
      const { items } = await execute(
        'vscode.executeCompletionItemProvider',
        uriOf(CONFIGURATION),
        new vscode.Position(0, 2),
      );
      assert.ok(items.some(({ label }) => (label.label ?? label).includes('launchFolders')));
    });
  });
});
