// The demo has enough conversations and notes to show what is made of them.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createWholeDemo, ELSEWHERE } from '../../scripts/editor/whole-demo.mjs';
import { usePhrase } from '../../src/model/conversation-use';
import { Service } from '../../src/service/service';
import { installedGit } from '../../src/workspace/git/program';
import { realEnvironment } from '../../src/workspace/node/environment';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { project } from '../support/cli';

function demo() {
  const it = project({}, createWholeDemo());
  const environment = {
    ...realEnvironment(),
    variables: it.env,
    home: it.home,
    managedDir: it.env.MEMORY_STACK_MANAGED_DIR,
  };
  const ask = (question, params) =>
    new Service({ machine: { fileSystem: blockingFileSystem(), environment, git: installedGit() } }).ask(question, {
      launchFolder: it.project,
      ...params,
    });
  return { ...it, ask };
}

test('observed shows each cause of a miss, and each trouble of a hook or a launch', () => {
  const it = demo();
  const missed = (conversations) => conversations.flatMap((conversation) => conversation.missed);
  const miss = (path, file, cause) => ({ path: it.at(path), file: it.at(file), cause });
  const { conversations, usage } = it.json('observed');
  const rule = '.claude/rules/api.md';
  expect(missed(conversations).filter(({ path }) => path === it.at(rule))).toEqual([
    miss(rule, 'src/api/orders.ts', 'shell'),
    miss(rule, 'src/api/refunds.ts', 'late'),
    { ...miss(rule, 'src/api/products.ts', 'shell'), subagent: 'reviewer' },
  ]);
  const templates = `${ELSEWHERE.package}/templates`;
  expect(missed(it.json('observed', '--cwd', ELSEWHERE.package).conversations)).toContainEqual(
    miss(`${templates}/AGENTS.md`, `${templates}/refund.ts`, 'agents-md'),
  );
  expect(
    conversations.flatMap(({ hookProblems }) => hookProblems).sort((a, b) => a.problem.localeCompare(b.problem)),
  ).toEqual(['cut', 'dropped', 'failed'].map((problem) => ({ event: 'SessionStart', problem })));
  expect(usage).toContainEqual({ path: it.at('.claude/skills/release/SKILL.md'), kind: 'skill', conversations: 0 });
  const { stdout } = it.run('observed');
  expect(stdout).toContain('No project file loaded. A launch flag');
  expect(stdout).toContain('api.md never loaded: the reviewer subagent used a shell command');
});

test('each kind is used, in a package and a worktree too, and a renamed note keeps its reads', async () => {
  const { ask, at } = demo();
  fs.renameSync(at('memory/deploys.md'), at('memory/vpn.md'));
  const { uses } = await ask('conversations/usage');
  expect(Object.fromEntries(uses.map((use) => [use.name, usePhrase(use)]))).toMatchObject({
    '~/.claude/CLAUDE.md': 'loaded in 13 of 13 conversations',
    '.claude/rules/testing.md': 'loaded in 1 of 11 conversations',
    'add-migration': 'used in 1 of 1 conversation: too few to tell',
    'fix-issue': 'used in 2 of 12 conversations',
    reviewer: 'used in 1 of 12 conversations',
    'vpn.md': expect.stringMatching(/^read in 2 of /),
  });
  const { weighting, unusedSkills } = await ask('cost/rank', { most: 20 });
  expect([weighting, unusedSkills.map(({ path }) => path)]).toEqual([
    'conversations',
    [at('.claude/skills/release/SKILL.md')],
  ]);
});

test('its notes give each reason for a review, an index to shorten, copies to promote and a folder to merge with', async () => {
  const { ask, at } = demo();
  const { notes, indexes } = await ask('edits/review');
  const kinds = new Set(notes.flatMap(({ reasons }) => reasons.map(({ kind }) => kind)));
  expect([...kinds].sort()).toEqual(['below-cut', 'gone', 'never-read', 'repeats']);
  expect(indexes).toHaveLength(1);
  expect(await ask('edits/projectsWithNote', { note: at('memory/tabs.md') })).toHaveLength(3);
  const { changes } = await ask('edits/moveMemory', { folder: at('~/Sync/shop-memory') });
  const index = changes.find(({ path }) => path === at('~/Sync/shop-memory/MEMORY.md'));
  expect(index.after).toMatch(/staging\.md[^]*deploys\.md/);
});
