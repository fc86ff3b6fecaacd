import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createSandbox } from '../../../scripts/editor/sandbox.mjs';
import { CLAUDE_MEM_ENABLED, claudeMemFiles, moreObservations, runSql } from '../../support/add-ons/fixtures.mjs';
import { eventually, useWindow } from './window.mjs';

function createProject() {
  const sandbox = createSandbox('app');
  sandbox.write({
    '.git/HEAD': 'ref: refs/heads/main\n',
    'CLAUDE.md': 'Staging is on port 8443.\n\nUse pnpm.\n',
    'AGENTS.md': 'Use npm.\n',
    'pkg/AGENTS.md': 'Keep it small.\n',
    'pkg/code.ts': 'export const a = 1;\n',
    ...CLAUDE_MEM_ENABLED,
    ...claudeMemFiles(),
  });
  runSql(sandbox.at('~/.claude-mem/claude-mem.db'), moreObservations(1200));
  return sandbox;
}

describe('Codex, add-ons and the search', () => {
  let editor, sandbox, page;
  useWindow(createProject, (...given) => ([editor, sandbox, page] = [...given, given[0].page]));
  const memoryRow = (label) => editor.row('Auto Memory', label);
  const isAt = async (name, line) => {
    await page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
    await page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
  };

  it('someone without Codex sees nothing of it', async () => {
    await editor.open('pkg/code.ts');
    await editor.row('Stack', 'CLAUDE.md').waitFor();
    await editor.expand('Auto Memory');
    await memoryRow('claude-mem').waitFor();
    await editor.command('View As');
    await editor.option('Just after compaction').waitFor();
    assert.doesNotMatch(await page.locator('.monaco-workbench').innerText(), /Codex|Copilot/);
  });

  it('with Codex, both stacks show for one file', async () => {
    sandbox.write({
      '~/.codex/config.toml': '[features]\nmemories = true\n',
      '~/.codex/memories/memory_summary.md': 'Prefers small commits.\n'.repeat(600),
      '.agents/skills/ship/SKILL.md': '---\ndescription: Ships a release.\n---\nTag it.\n',
      '~/.codex/memories/MEMORY.md': 'Staging was on port 8443.\n',
    });
    await editor.open('pkg/code.ts');
    await editor.expand('Auto Memory');
    await memoryRow('Codex').waitFor();
    await editor.command('View As');
    await editor.choose('View As', 'Codex');
    await editor.row('Stack', 'Summary').waitFor();
    await editor.lens('Codex:').waitFor();
    await editor.command('View As');
    assert.match(await editor.option('current').innerText(), /Codex/);
    await page.keyboard.press('Escape');
    await editor.row('Stack', 'pkg/AGENTS.md').getByText('below').waitFor();
    assert.equal(await editor.row('Stack', 'CLAUDE.md').count(), 0);
    await editor.expand('All Instructions');
    await editor.row('All Instructions', 'pkg/AGENTS.md').waitFor();
    assert.equal(await editor.row('All Instructions', 'CLAUDE.md').count(), 0);
    await editor.expand('All Instructions', false);
    await editor.command('Compare Assistants');
    await editor.option('CLAUDE.md').waitFor();
    await editor.option('AGENTS.md').waitFor();
    await editor.option('ship').waitFor();
  });

  it('with Copilot too, one file has three stacks, and a setting counts at once', async () => {
    sandbox.write({
      '.github/copilot-instructions.md': 'Answer briefly.\n',
      '.github/instructions/ts.instructions.md': '---\napplyTo: "**/*.ts"\n---\nNo any.\n',
      '.claude/rules/pkg.md': '---\npaths: /pkg/**\n---\nNo default exports.\n',
    });
    await editor.open('pkg/code.ts');
    await editor.row('Stack', 'pkg/AGENTS.md').waitFor();
    await eventually(async () => {
      await page.keyboard.press('Escape');
      await editor.command('View As');
      await editor.option('Copilot').waitFor({ timeout: 2000 });
    });
    await editor.choose('View As', 'Copilot');
    await editor.row('Stack', 'When this file is attached').waitFor();
    await editor.row('Stack', 'ts.instructions.md').first().waitFor();
    await editor.row('Stack', 'Only told about').waitFor();
    await editor.row('Stack', 'CLAUDE.md').waitFor();
    await editor.command('Compare Assistants');
    await editor.option('Show Codex and Copilot side by side').waitFor();
    await editor.option('pkg.md').first().waitFor();
    await page.keyboard.press('Escape');
    sandbox.write({ '.vscode/settings.json': '{ "chat.useClaudeMdFile": false }' });
    await editor.row('Stack', 'CLAUDE.md').waitFor({ state: 'detached' });
    await editor.row('Stack', 'Not loaded').getByText('3').waitFor();
    await editor.command('View As');
    await editor.choose('View As', 'Codex');
    await editor.row('Stack', 'As: Codex').waitFor();
  });

  it("Codex's memories show the cut, and open read-only", async () => {
    await editor.expand('Stack', false);
    await editor.click(memoryRow('Codex'));
    await memoryRow('Summary').getByText('lines lost').waitFor();
    await editor.click(memoryRow('MEMORY.md'));
    await editor.click(editor.line('Staging was'));
    await page.keyboard.type('x');
    await page.locator('.monaco-editor-overlaymessage', { hasText: 'read-only' }).waitFor();
    await editor.click(memoryRow('Codex'));
  });

  it('a search finds a fact in every place, and a hit on line 1 moves the cursor', async () => {
    await editor.open('CLAUDE.md');
    await editor.click(editor.line('Use pnpm'));
    await isAt('CLAUDE.md', 3);
    await editor.command('Search All Memory');
    await editor.type('Search All Memory', 'port 8443');
    await editor.option('when it searches its memories').waitFor();
    await editor.option('claude-mem: Move the staging port').waitFor();
    await editor.option('CLAUDE.md:1').click();
    await isAt('CLAUDE.md', 1);
    await editor.option('Show all').waitFor();
    const list = await page.locator('.quick-input-widget').boundingBox();
    const line = await editor.line('Staging is').boundingBox();
    assert.ok(list.y + list.height < line.y + line.height / 3, 'the list leaves the match in sight');

    await editor.command('Search All Memory');
    await editor.type('Search All Memory', 'kept in cents');
    await editor.option('Billing rounds').click();
    await isAt('Billing rounds', 3);
    await editor.line('Totals are kept in cents').waitFor();
  });

  it("claude-mem's observations open a page at a time, and its folder stays as it is", async () => {
    await editor.expand('Stack', false);
    await editor.click(memoryRow('claude-mem'));
    await editor.click(memoryRow('Observations'));
    await editor.click(memoryRow(/^Step 1200$/));
    await editor.line('Step 1200').waitFor();
    const scrollTo = (label) =>
      eventually(async () => {
        await editor.pane('Auto Memory').hover();
        await page.mouse.wheel(0, 400);
        await memoryRow(label).waitFor({ timeout: 200 });
      });
    await scrollTo('Summaries');
    await editor.click(memoryRow('1,001 to 1,202'));
    await scrollTo('1,201 to 1,202');
    await editor.click(memoryRow('1,201 to 1,202'));
    await scrollTo('Billing rounds half to even');
    assert.deepEqual(fs.readdirSync(sandbox.at('~/.claude-mem')), ['claude-mem.db']);
  });

  it('with only a CLAUDE.md, the stack says why Codex gets nothing, and has the fixes', async () => {
    fs.rmSync(sandbox.at('AGENTS.md'));
    await editor.open('pkg/code.ts');
    await editor.expand('Auto Memory', false);
    await editor.expand('Stack');
    await editor.row('Stack', 'CLAUDE.md').getByText('Claude Code').waitFor();
    await editor.unfold(editor.row('Stack', 'Skills and subagents'), editor.row('Stack', 'ship'));
    await editor.row('Stack', /^Codex follows no imports$/).waitFor();
    await editor.click(editor.row('Stack', 'Check for Codex too'));
    await editor.row('Stack', 'Check for Codex too').waitFor({ state: 'detached' });
    await editor.click(editor.row('Stack', 'Move the text'));
    await editor.row('Stack', /^AGENTS\.md$/).waitFor();
    assert.match(fs.readFileSync(sandbox.at('.memory-stack.json'), 'utf8'), /"codex"/);
  });
});
