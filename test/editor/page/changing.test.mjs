import assert from 'node:assert/strict';
import fs from 'node:fs';
import { addNotesToReview } from '../../../scripts/editor/demo-notes.mjs';
import { createDemo } from '../../../scripts/editor/sandbox.mjs';
import { eventually, filesOf, useWindow } from './window.mjs';

describe('changing, in the packaged extension', () => {
  let editor, demo, page;
  useWindow(createDemo, (...given) => ([editor, demo, page] = [...given, given[0].page]));
  const holds = (name, pattern) => eventually(() => assert.match(demo.read(name) ?? '', pattern));
  const isGone = (name) => eventually(() => assert.equal(demo.read(name), undefined));
  const changedSince = (before, now = filesOf(demo)) =>
    Object.keys({ ...before, ...now }).filter((file) => before[file] !== now[file]);
  /** A change reaches the disk file by file, and is whole only when it is reported. */
  const isReported = (file) => editor.toast(new RegExp(`Changed .*${file}`)).waitFor();
  const undoByCommand = () => editor.command('Undo Last Change');
  const undoByKey = () => page.keyboard.press('ControlOrMeta+z');

  const input = () => page.locator('.quick-input-box input');
  const dialogButton = (name) => page.locator('.monaco-dialog-box').getByRole('button', { name, exact: true });

  async function answerWhenValid(text) {
    await input().fill(text);
    await input().press('Enter');
  }

  /** Runs `change`, then `undo`, after which every file must be as before. */
  async function undone(change, undo = undoByCommand) {
    const before = filesOf(demo);
    await change();
    await undo();
    await eventually(() => assert.deepEqual(changedSince(before), []));
    await eventually(async () => assert.equal(await page.locator('.tab.dirty').count(), 0));
  }

  it("a quick fix is saved, and the editor's own undo takes it back", () =>
    undone(async () => {
      await editor.open('.claude/rules/components.md');
      await page.locator('.squiggly-warning').first().waitFor({ state: 'attached', timeout: 60_000 });
      await editor.line('globs').click({ position: { x: 15, y: 8 } });
      await eventually(async () => {
        await page.keyboard.press('ControlOrMeta+.');
        await page
          .locator('.action-widget .monaco-list-row', { hasText: 'Scope the rule as intended' })
          .waitFor({ timeout: 4000 });
      });
      await page.keyboard.press('Enter');
      await holds('.claude/rules/components.md', /globs: "src\/web\/\*\*"\npaths:/);
      await editor.lens('matches 2 files').waitFor();
    }, undoByKey));

  it('Edit Memory opens what exists, and keeps a new CLAUDE.local.md out of git', () =>
    undone(async () => {
      await editor.command('Edit Memory');
      await editor.choose('Edit Memory', 'Project memory');
      await editor.line('A small web shop').waitFor();
      await editor.command('Edit Memory');
      await editor.choose('Edit Memory', 'Local memory');
      await page.locator('.tab.active', { hasText: 'CLAUDE.local.md' }).waitFor();
      assert.equal(demo.git('check-ignore', 'CLAUDE.local.md').trim(), 'CLAUDE.local.md');
    }));

  it('New Rule for This File', () =>
    undone(async () => {
      await editor.open('db/migrations/001-orders.sql');
      await editor.command('New Rule for This File');
      await editor.option(/db\/migrations\/\*\*\/\*\.sql.*matches 2 files/).waitFor();
      await editor.choose('when should it load?', 'Type patterns');
      await editor.type('New Rule', 'nowhere/**');
      await editor.prompt(/Matches no file in \S+\//);
      await editor.type('New Rule', 'db/migrations/**/*.sql');
      await editor.prompt(/Matches 2 files in \S+\/, such as db/);
      await editor.answer('New Rule');
      await editor.type('A name for the rule', '../outside');
      await editor.prompt('cannot lead out of the folder');
      await editor.type('New Rule', 'api');
      await editor.prompt('already exists');
      await answerWhenValid('migrations');
      await holds('.claude/rules/migrations.md', /^---\npaths:\n {2}- "?db\/migrations\/\*\*\/\*\.sql"?\n---\n/);
      await editor.lens('matches 2 files').waitFor();
    }));

  it('Remember, undone from its notification', () =>
    undone(
      async () => {
        await editor.command('Remember');
        await editor.answer('What should Claude remember', 'Staging resets every night');
        await editor.choose('what kind of note', 'project');
        await editor.answer('A name for the note');
        await holds('memory/staging-resets-every-night.md', /type: project[^]*Staging resets every night/);
        await holds('memory/MEMORY.md', /\(staging-resets-every-night\.md\) — Staging resets every night\n$/);
        await editor.row('Auto Memory', 'staging-resets').waitFor();
      },
      () => editor.toast('Created staging-resets').getByRole('button', { name: 'Undo' }).click(),
    ));

  it('Remember keeps what was typed, and plans after the last prompt', async () => {
    await editor.command('Remember');
    await editor.answer('What should Claude remember', 'Builds need Node 22');
    await editor.prompt('what kind of note');
    await page.keyboard.press('Escape');
    await editor.command('Remember');
    await editor.prompt('What should Claude remember');
    assert.equal(await input().inputValue(), 'Builds need Node 22');
    await input().press('Enter');
    await editor.choose('what kind of note', 'project');
    await editor.type('A name for the note', 'deploys');
    await editor.prompt('already exists');
    const index = demo.read('memory/MEMORY.md');
    demo.write({ 'memory/MEMORY.md': `${index}- Claude wrote this\n` });
    await answerWhenValid('node');
    await holds('memory/MEMORY.md', /- Claude wrote this\n- \[Node\]\(node\.md\)/);
    await undoByCommand();
    await isGone('memory/node.md');
    await holds('memory/MEMORY.md', /- Claude wrote this\n$/);
    demo.write({ 'memory/MEMORY.md': index });
  });

  it('Rename Note, from the tree', () =>
    undone(async () => {
      await editor.menu(editor.row('Auto Memory', 'small-commits'), 'Rename Note');
      await editor.answer('Rename Note', 'tiny-commits');
      await holds('memory/tiny-commits.md', /name: tiny-commits/);
      await holds('memory/MEMORY.md', /\(tiny-commits\.md\)/);
      await holds('memory/deploys.md', /\[\[tiny-commits\]\]/);
      await isGone('memory/small-commits.md');
    }));

  it('Forget Note asks first', () =>
    undone(async () => {
      const forget = async (answer) => {
        await editor.command('Forget Note');
        await editor.choose('Forget Note', 'deploys');
        await dialogButton(answer).click();
      };
      await forget('Cancel');
      await forget('Forget');
      await isGone('memory/deploys.md');
      await holds('memory/MEMORY.md', /^- \[Small commits\][^\n]*\n$/);
      await editor.toast('deleted deploys.md').getByRole('button', { name: 'Search All Memory' }).click();
      await eventually(async () => assert.equal(await input().inputValue(), 'deploys'));
      await page.keyboard.press('Escape');
    }));

  it("Promote to the project's memory, which the editor's own undo takes back whole", () =>
    undone(async () => {
      await editor.command('Promote');
      await editor.choose('Promote', 'deploys');
      await editor.choose('Promote deploys to', 'Project memory');
      await holds('CLAUDE.md', /## deploys\n[^]*times out without the VPN/);
      await isGone('memory/deploys.md');
      await isReported('MEMORY.md');
      await editor.line('times out').click();
    }, undoByKey));

  it('Promote to a rule', () =>
    undone(async () => {
      await editor.menu(editor.row('Auto Memory', 'small-commits'), 'Promote');
      await editor.choose('Promote small-commits to', 'A new rule');
      await editor.choose('when should it load?', 'At every launch');
      await editor.answer('A name for the rule');
      await holds('.claude/rules/small-commits.md', /Keep refactoring apart/);
      await isGone('memory/small-commits.md');
      await editor.line('Keep refactoring apart').waitFor();
    }));

  it('Promote keeps a secret out of a shared file', async () => {
    demo.write({ 'memory/token.md': `Use ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'} for releases.\n` });
    const before = filesOf(demo);
    await editor.command('Promote');
    await editor.choose('Promote', 'token');
    await editor.choose('Promote token to', 'Project memory');
    await editor.toast('would get a secret').waitFor();
    assert.deepEqual(filesOf(demo), before);
    fs.rmSync(demo.at('memory/token.md'));
  });

  it('Extract to Rule', () =>
    undone(async () => {
      await editor.click(editor.row('Stack', /^CLAUDE\.md$/));
      // Not in the middle, where the cursor would be in the way of the next click.
      await editor.line('Migrations live').click({ position: { x: 15, y: 8 } });
      await editor.menu(editor.line('Migrations live'), 'Extract to Rule');
      await editor.choose('which section?', 'Database');
      await editor.choose('when should it load?', 'db/migrations/**');
      await editor.answer('A name for the rule');
      await editor.toast(/Created .claude\/rules\/database.md; changed CLAUDE.md/).waitFor();
      await holds('.claude/rules/database.md', /db\/migrations\/\*\*[^]*## Database\n\nMigrations live/);
      await holds('CLAUDE.md', /storefront\.\n\n## Style/);
    }));

  it('Toggle Auto Memory, which says when a higher layer overrides it', () =>
    undone(async () => {
      await editor.command('Toggle Auto Memory');
      await editor.choose('Turn auto memory off', 'For this project');
      await editor.row('Auto Memory', 'Off').filter({ hasText: 'by a setting' }).waitFor();
      await undone(async () => {
        await editor.command('Toggle Auto Memory');
        await editor.choose('Turn auto memory on', 'For all projects');
        await editor.toast('stays off here').waitFor();
        await holds('~/.claude/settings.json', /"autoMemoryEnabled": true/);
      });
    }));

  it('Exclude for Me, and the reverse', () =>
    undone(async () => {
      const done = editor.toast('components.md no longer loads');
      // If the tree refreshes under an open menu, the command gets no row and asks for a file.
      await eventually(async () => {
        await page.keyboard.press('Escape');
        await editor.menu(editor.row('Stack', 'components.md'), 'Exclude for Me');
        await done.or(input()).filter({ visible: true }).first().waitFor();
        assert.ok(await done.isVisible());
      });
      await undone(async () => {
        await editor.command('Stop Excluding');
        await editor.choose('Stop Excluding', 'components.md');
        await editor.toast('components.md now loads at launch').waitFor();
      });
    }));

  it("Why Doesn't This Load? names the nearest pattern, and its fix makes the rule load", () =>
    undone(async () => {
      await editor.open('src/web/cart.ts');
      await editor.command("Why Doesn't This Load?");
      await editor.prompt('Not loaded');
      await editor.choose("Why Doesn't This Load?", 'api.md');
      await editor.prompt('api.md does not load for src/web/cart.ts');
      await editor.option('matches as far as src/').waitFor();
      await editor.option('Widen to src/{api,web}/').click();
      await holds('.claude/rules/api.md', /src\/\{api,web\}\//);
      await isReported('api.md');

      await editor.command("Why Doesn't This Load?");
      await editor.choose("Why Doesn't This Load?", 'api.md');
      await editor.prompt('api.md loads for src/web/cart.ts');
    }));

  it("Why Doesn't This Load? finds the fault in a flawed pattern, and not in a sound one", () =>
    undone(async () => {
      await editor.open('e2e/checkout.feature');
      await editor.command("Why Doesn't This Load?");
      await editor.choose("Why Doesn't This Load?", 'testing.md');
      await editor.option('cannot start with ./').first().waitFor();
      await editor.answer('testing.md does not load', 'Change to');
      await holds('.claude/rules/testing.md', /"\/e2e\/\*\*"/);
    }));

  it('Recover Memory merges without overwriting', async () => {
    const old = '~/.claude/projects/-old-place-shop/memory';
    demo.write({
      [`${old}/MEMORY.md`]: '- [Deploys](deploys.md) — on Fridays\n',
      [`${old}/deploys.md`]: 'Never on Fridays.\n',
    });
    await undone(async () => {
      await editor.command('Recover Memory');
      await editor.choose('Recover Memory', '-old-place-shop');
      await holds('memory/deploys-recovered.md', /Never on Fridays/);
      await holds('memory/MEMORY.md', /\(deploys\.md\)[^]*\(deploys-recovered\.md\) — on Fridays/);
      await holds('memory/deploys.md', /VPN/);
    });
  });

  it('Open Auto Memory Folder', async function () {
    // On a desktop it opens the system's file manager, which a test cannot see.
    if (!page.url().startsWith('http')) this.skip();
    await editor.command('Open Auto Memory Folder');
    await editor.choose('Auto Memory Folder', 'dashboards.md');
    await editor.line('Checkout dashboard').waitFor();
  });

  it('renaming a folder offers an update, which follows a second rename and an undo', async () => {
    const folder = (name) =>
      page.locator('.explorer-folders-view .monaco-list-row').filter({ hasText: new RegExp(`^${name}$`) });
    const offer = editor.toast('Update the paths in');
    async function rename(from, to) {
      await editor.menu(folder(from), 'Rename');
      await page.locator('.explorer-folders-view input').fill(to);
      await page.keyboard.press('Enter');
      await folder(to).waitFor();
      await offer.waitFor();
    }
    await editor.open('src/api/orders.ts');
    await editor.run('File: Reveal Active File in Explorer View');
    await rename('api', 'http');
    await rename('http', 'server');
    demo.write({ '.claude/rules/api.md': `${demo.read('.claude/rules/api.md')}Claude wrote this\n` });
    await offer.getByRole('button', { name: 'Update' }).click();
    await holds('.claude/rules/api.md', /"src\/server\/\*\*"[^]*Claude wrote this/);

    await editor.run('Notifications: Clear All Notifications');
    const before = demo.read('.claude/rules/api.md');
    await rename('server', 'core');
    await offer.getByRole('button', { name: 'Update' }).click();
    await holds('.claude/rules/api.md', /"src\/core\/\*\*"/);
    await editor.run('Notifications: Clear All Notifications');
    await rename('core', 'web-api');
    await offer.getByRole('button', { name: 'Update' }).click();
    await holds('.claude/rules/api.md', /"src\/web-api\/\*\*"/);

    async function undoRename(name, pattern) {
      await editor.click(folder(name));
      await undoByKey();
      await eventually(async () => {
        if (await dialogButton('Undo').count()) await dialogButton('Undo').click();
        assert.match(demo.read('.claude/rules/api.md'), pattern);
      });
    }
    await undoRename('web-api', /"src\/core\/\*\*"/);
    await undoRename('core', /"src\/server\/\*\*"/);
    assert.equal(demo.read('.claude/rules/api.md'), before);
  });

  it('Review Notes goes through each reason, and one undo takes the pass back', () => {
    addNotesToReview(demo);
    return undone(async () => {
      await editor.command('Review Notes');
      await editor.prompt('MEMORY.md');
      await editor.choose('MEMORY.md', 'Shorten 1 entry');
      await holds('.claude/agent-memory/reviewer/past-reviews.md', /Pull request 200/);
      const title = page.locator('.quick-input-title');
      const decisions = {
        'migrations.md': ['repeats CLAUDE.md', 'Forget'],
        'rollback.md': ['no docs/runbook.md', 'Keep'],
      };
      let shown = 'MEMORY.md';
      while (!shown.includes('rollback.md')) {
        await title.filter({ hasText: 'Review Notes', hasNotText: shown }).waitFor();
        shown = (await title.innerText()).split(' · ').at(-1);
        const [reason, decision] = decisions[shown] ?? ['never read', 'Skip'];
        await editor.option(reason).click();
        await page.locator('.tab.active', { hasText: shown }).waitFor();
        await editor.prompt(shown);
        await editor.option(decision).click();
      }
      await holds('memory/.kept.json', /rollback\.md/);
      await isGone('memory/migrations.md');
      await eventually(async () => {
        // Without a list to close, Escape would hide the report.
        if (await input().isVisible()) await page.keyboard.press('Escape');
        await editor.toast('Keep rollback').waitFor({ timeout: 2000 });
      });
    });
  });

  it('Search All Memory keeps its hits, selects the match, and takes in other projects', async () => {
    await editor.command('Search All Memory');
    await editor.type('Search All Memory', 'shell scripts');
    await page.getByRole('button', { name: "Include other projects' notes" }).click();
    await editor.option('~/old-shop: tabs.md').waitFor();
    await editor.option('~/blog: tabs.md').click();
    await page.locator('.statusbar', { hasText: 'Ln 8, Col 8 (13 selected)' }).waitFor();
    await page.keyboard.type('makefiles');
    await editor.option('~/blog: tabs.md').waitFor({ state: 'hidden' });
    await page.keyboard.press('ControlOrMeta+s');
    await editor.option('~/old-shop: tabs.md').waitFor();
    await input().fill('metadata');
    await editor.option('migrations.md').click();
    await editor.option('Show all').click();
    await editor.option('dashboards.md').waitFor();
    await page.getByRole('button', { name: 'Done', exact: true }).click();
    await input().waitFor({ state: 'hidden' });
  });
});
