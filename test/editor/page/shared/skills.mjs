import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../../../scripts/editor/sandbox.mjs';
import { eventually, filesOf } from '../window.mjs';

export function skillsTests(useDemo) {
  let editor, demo;
  useDemo((...given) => ([editor, demo] = given));
  const picture = (name) => editor.screenshot(path.join(ROOT, 'test-results', `${name}.png`));

  it('the stack has the lines of the launch and of the open file', async () => {
    await editor.open('db/migrations/001-orders.sql');
    await editor.row('Stack', 'When this file is read').waitFor();
    await editor.unfold(editor.row('Stack', 'Skills and subagents'), editor.row('Stack', 'release'));
    for (const name of ['release', 'fix-issue', 'reviewer', 'add-migration']) await editor.row('Stack', name).waitFor();
    await picture('skills');
  });

  it('Extract to Skill asks when to use it, reports the saving, and is undone', async () => {
    const before = filesOf(demo);
    await editor.command('Edit Memory');
    await editor.choose('Edit Memory', 'Project memory');
    await editor.line('A small web shop').waitFor();
    await editor.command('Extract to Skill');
    await editor.choose('which section?', 'Database');
    await editor.answer('When should Claude use it?', 'Use when a table changes');
    await editor.type('A name for the skill', 'release');
    await editor.prompt('already has that name');
    await editor.answer('Extract to Skill', 'database');
    await editor.toast(/The launch goes from ~\d+ to ~\d+ tokens/).waitFor();
    await picture('extract-to-skill');
    assert.match(
      demo.read('.claude/skills/database/SKILL.md'),
      /description: Use when a table changes[^]*never edited/,
    );
    assert.doesNotMatch(demo.read('CLAUDE.md'), /never edited/);
    await editor.command('Undo Last Change');
    await eventually(() => assert.deepEqual(filesOf(demo), before));
    await eventually(() => assert.equal(fs.existsSync(demo.at('.claude/skills/database')), false));
  });

  it('Reorganise File gives two sections a home, shows the result and the diff, and is one undo', async () => {
    const before = filesOf(demo);
    await editor.command('Edit Memory');
    await editor.choose('Edit Memory', 'Project memory');
    await editor.line('A small web shop').waitFor();
    await editor.command('Reorganise File');
    await editor.choose('tokens at launch', 'Database');
    await editor.choose('Database: ~', 'Nested CLAUDE.md');
    await editor.answer('The folder', 'db');
    await editor.choose('tokens at launch', 'Commands');
    await editor.choose('Commands: ~', 'Page under docs');
    await editor.answer('When should Claude read it?', 'you run the shop');
    await editor.answer('A name for the page');
    await editor.option(/Claude Code~\d+ → ~\d+ tokens at launch, loses nothing/).waitFor();
    await editor.option('Preview the diff').click();
    await editor.line('docs/commands.md').waitFor();
    await picture('reorganise');
    assert.deepEqual(filesOf(demo), before);

    await editor.choose('tokens at launch', 'Apply');
    await editor.toast(/The launch goes from/).waitFor();
    assert.match(demo.read('CLAUDE.md'), /## Commands\n\nRead `docs\/commands.md` when you run the shop.\n\n## Style/);
    assert.match(demo.read('docs/commands.md'), /npm test/);
    assert.match(demo.read('db/CLAUDE.md'), /never edited/);
    await editor.page.locator('.tab', { hasText: 'Preview' }).waitFor({ state: 'detached' });
    await editor.command('Undo Last Change');
    await eventually(() => assert.deepEqual(filesOf(demo), before));
  });

  it("a heading's cost leads to a skill of that section, with no question which", async () => {
    const steps = Array.from({ length: 12 }, (_, index) => `${index + 1}. Check the next server, then wait for it.`);
    demo.write({ 'CLAUDE.md': `Be brief.\n\n## Roll back\n\n${steps.join('\n')}\n` });
    await editor.command('Edit Memory');
    await editor.choose('Edit Memory', 'Project memory');
    await editor.line('Roll back').waitFor();
    await editor.lens(/^~\d+\stokens\sat\slaunch/).click();
    await editor.choose('Roll back', 'Skill…');
    await editor.answer('When should Claude use it?', 'Use when a release has failed');
    await editor.answer('A name for the skill');
    await editor.choose('Reorganise CLAUDE.md', 'Apply');
    await eventually(() => assert.match(demo.read('.claude/skills/roll-back/SKILL.md') ?? '', /12\. Check/));
    await eventually(() => assert.equal(demo.read('CLAUDE.md').trim(), 'Be brief.'));
  });
}
