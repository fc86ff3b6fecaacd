const assert = require('node:assert/strict');
const {
  extension,
  eventually,
  execute,
  findingsIn,
  hoverAt,
  lensesOf,
  open,
  positionOf,
  replace,
  shows,
  tidyUp,
  uriOf,
  write,
} = require('./helpers.cjs');

const codesIn = (name) => findingsIn(name).map(({ code }) => code);
const targetsOf = async ({ uri }) =>
  (await execute('vscode.executeLinkProvider', uri, 100)).map(({ target }) => target?.fsPath);

async function completionsAfter(document, text) {
  const position = document.positionAt(document.getText().indexOf(text) + text.length);
  return (await execute('vscode.executeCompletionItemProvider', document.uri, position)).items.map(
    ({ insertText, label }) => insertText?.value ?? insertText ?? label,
  );
}

describe('inside memory files', () => {
  afterEach(tidyUp);

  it('findings come and go as you type, at their exact range', async () => {
    const { document } = await open('.claude/rules/api.md');
    await replace(document, 'src/api/**', './src/api/**');
    await eventually(() =>
      assert.deepEqual(
        findingsIn('.claude/rules/api.md').map(({ code, range }) => [code, document.getText(range)]),
        [['pattern-never-matches', './src/api/**']],
      ),
    );
    await replace(document, './', '');
    await eventually(() => assert.deepEqual(codesIn('.claude/rules/api.md'), []));
  });

  it('the grades file turns a code off', async () => {
    await eventually(() => assert.deepEqual(codesIn('AGENTS.md'), ['agents-md-displaced']));
    write({ '.memory-stack.json': '{ "findings": { "agents-md-displaced": "off" } }' });
    await eventually(() => assert.deepEqual(codesIn('AGENTS.md'), []));
  });

  it('a pattern has a live count and a hover in words', async () => {
    const { document } = await open('.claude/rules/api.md');
    const counts = async () => (await lensesOf('.claude/rules/api.md')).filter((title) => title.startsWith('matches'));
    await eventually(async () => assert.deepEqual(await counts(), ['matches 4 files']));
    assert.match(
      await hoverAt(document.uri, positionOf(document, 'src/api')),
      /everything in a folder,? named "api", directly in .*shop\/src\//,
    );
    write({ 'src/api/users.ts': '' });
    await eventually(async () => assert.deepEqual(await counts(), ['matches 5 files']));
  });

  it('an import is a link, with a hover and completion', async () => {
    const { document } = await open('CLAUDE.md');
    assert.ok((await targetsOf(document)).includes(uriOf('docs/architecture.md').fsPath));
    assert.match(
      await hoverAt(document.uri, positionOf(document, '@docs/architecture')),
      /docs\/architecture\.md loads at every launch/,
    );
    assert.ok((await completionsAfter(document, 'Follow @docs/')).includes('style\\ guide.md'));
  });

  it('links between notes can be followed and completed', async () => {
    const { document } = await open('memory/deploys.md');
    assert.ok((await targetsOf(document)).includes(uriOf('memory/small-commits.md').fsPath));
    assert.ok((await completionsAfter(document, '[[')).includes('dashboards'));
    const index = (await open('memory/MEMORY.md')).document;
    assert.ok((await targetsOf(index)).includes(uriOf('memory/deploys.md').fsPath));
    assert.ok((await completionsAfter(index, '[Deploys](')).includes('dashboards.md'));
  });
});

describe('the other views', () => {
  afterEach(tidyUp);
  beforeEach(() => open('CLAUDE.md'));

  it('All Instructions has every file, when it loads, its findings and its files', async () => {
    write({ '.gitignore': 'private/\n', 'private/CLAUDE.md': 'Ignored by git, read by Claude.\n' });
    await shows('instructions', /With their folder: 3 [^]*private\/CLAUDE\.md; loads for the files under private\//);
    await shows(
      'instructions',
      /testing\.md: 1 finding · .*\n {4}pattern-never-matches: line 4.*\n {4}Applies to 1 file/,
    );
    await shows('instructions', /Never: [^]*AGENTS\.md: 1 finding .*CLAUDE\.md switches it off/);
  });

  it("Auto Memory has the state, the budgets and the notes, and follows Claude's writes", async () => {
    await shows(
      'autoMemory',
      /^On: by default.*\nFolder: .*named after the repository, ~\/shop\nMEMORY\.md: 2 of 200 lines .* \d+ of 25,000 characters/,
    );
    await shows('autoMemory', /deploys: read .*Claude last read it/);
    await shows('autoMemory', /small-commits: not read .*not read in the conversations on disk/);
    await shows('autoMemory', /dashboards: not in the index .*reference.*Claude cannot find it/);
    await shows('autoMemory', /reviewer: subagent · 1 note .*project memory[^]* {2}rounding: .*feedback/);
    write({
      'memory/fresh.md': '---\ntype: user\ndescription: likes tea\n---\nTea.\n',
      'memory/MEMORY.md': '- [Fresh](fresh.md)\n',
    });
    await shows('autoMemory', /fresh: .*likes tea; user, changed just now/);
  });

  it('All Instructions opens the line of a broken import, and leads from a long list to a search', async () => {
    const { instructions } = (await extension()).views;
    const rowOf = async (labels) => {
      let row;
      for (const label of labels) row = (await instructions.getChildren(row)).find((it) => label.test(it.label));
      return row;
    };
    const [uri, { selection }] = (await rowOf([/Never/, /style guide/])).command.arguments;
    assert.deepEqual([uri.fsPath, selection.start.line], [uriOf('CLAUDE.md').fsPath, 20]);
    write(Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`src/api/many/${index}.sql`, ''])));
    await eventually(async () => {
      const { command } = await rowOf([/matching files/, /^api\.md/, /Applies to 124/, /and 24 more/]);
      assert.deepEqual([command.command, command.arguments[0].files.length], ['memoryStack.showFiles', 124]);
    });
  });
});
