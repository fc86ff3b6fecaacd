const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');
const { eventually } = require('../../../scripts/editor/eventually.cjs');

const { project, home, transcripts } = JSON.parse(process.env.MEMORY_STACK_TEST);
const at = (name) =>
  path.resolve(
    project,
    name.replace(/^~(?=\/)/, () => home).replace(/^memory(?=\/)/, () => path.join(transcripts, 'memory')),
  );
const uriOf = (name) => vscode.Uri.file(at(name));
const extension = () => vscode.extensions.getExtension('memory-stack.memory-stack').activate();
const execute = vscode.commands.executeCommand;
const read = (name) => fs.readFileSync(at(name), 'utf8');
const made = [];

/** Writes files that `tidyUp` takes back. */
function write(files) {
  for (const [name, content] of Object.entries(files)) {
    const [file, before] = [at(name), fs.existsSync(at(name)) && fs.readFileSync(at(name))];
    const newFolder = fs.mkdirSync(path.dirname(file), { recursive: true });
    made.push(() =>
      before ? fs.writeFileSync(file, before) : fs.rmSync(newFolder ?? file, { recursive: true, force: true }),
    );
    if (content.symlink) fs.symlinkSync(content.symlink, file);
    else fs.writeFileSync(file, content);
  }
}

async function tidyUp() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await execute('workbench.action.revertAndCloseActiveEditor');
  }
  await execute('workbench.action.closeAllEditors');
  while (made.length) made.pop()();
  await (await extension()).services.server.refresh();
}

/** A view's rows as `label: description | tooltip`, indented by depth. */
async function linesOf(view, depth = 3) {
  const tree = (await extension()).views[view];
  const walk = async (parent, level) => {
    const lines = [];
    for (const row of level < depth ? await tree.getChildren(parent) : []) {
      const { label, description, tooltip } = tree.getTreeItem(row);
      lines.push(
        `${'  '.repeat(level)}${label}: ${description} | ${tooltip.replaceAll('\n', '; ')}`,
        ...(await walk(row, level + 1)),
      );
    }
    return lines;
  };
  return walk(undefined, 0);
}

const textOf = async (view) => (await linesOf(view)).join('\n');
const shows = (view, pattern) => eventually(async () => assert.match(await textOf(view), pattern));
const lacks = (view, pattern) => eventually(async () => assert.doesNotMatch(await textOf(view), pattern));
const open = (name) => vscode.window.showTextDocument(uriOf(name), { preview: false });

async function replace(document, from, to) {
  const start = document.getText().indexOf(from);
  assert.notEqual(start, -1, `${from} is not in ${document.fileName}`);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(
    document.uri,
    new vscode.Range(document.positionAt(start), document.positionAt(start + from.length)),
    to,
  );
  assert.ok(await vscode.workspace.applyEdit(edit));
}

const positionOf = (document, text) => document.positionAt(document.getText().indexOf(text) + 1);
const lensesOf = async (name) =>
  (await execute('vscode.executeCodeLensProvider', uriOf(name), 100)).map(({ command }) => command?.title ?? '');

/** As a reader sees it: without Markdown's escapes. */
async function hoverAt(uri, position) {
  const hovers = await execute('vscode.executeHoverProvider', uri, position);
  return hovers
    .flatMap(({ contents }) => contents.map(({ value }) => value))
    .join('\n')
    .replace(/\\(.)/g, '$1');
}

const findingsIn = (name) =>
  vscode.languages
    .getDiagnostics(uriOf(name))
    .filter(({ source }) => source === 'Memory Stack')
    .map(({ code, range, message }) => ({ code: code.value, range, message }));

/** The first quick fix of the finding with `code`, as a function that applies it. */
async function fixFor(name, code) {
  const { command, arguments: args } = await eventually(async () => {
    const { range } = findingsIn(name).find((it) => it.code === code);
    const actions = await execute('vscode.executeCodeActionProvider', uriOf(name), range, 'quickfix');
    return actions.find((action) => action.command?.command === 'memoryStack.applyFix').command;
  });
  return () => execute(command, ...args);
}

module.exports = {
  at,
  eventually,
  execute,
  extension,
  findingsIn,
  fixFor,
  hoverAt,
  lacks,
  lensesOf,
  linesOf,
  open,
  positionOf,
  read,
  replace,
  shows,
  textOf,
  tidyUp,
  uriOf,
  write,
};
