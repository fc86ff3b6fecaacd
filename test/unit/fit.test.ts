import { expect, test } from 'vitest';
import { DistinctNames } from '../../src/base/distinct-names';
import { lensTitle } from '../../src/hosts/lsp/stack-summary';
import { namesOf } from '../../src/hosts/paths';
import { fit, wrapped } from '../../src/hosts/vscode/views/fit';
import { asking } from '../support/asking';
import { absolute, GIT, scoped } from '../support/machine';

const row = (name, reason, figures, others = []) =>
  fit(name, { reason, figures }, 1, new DistinctNames([name, ...others]));

test.each([
  ['what fits stays whole', ['src/api/CLAUDE.md', 'its folder', '~33'], 'src/api/CLAUDE.md', 'its folder · ~33'],
  [
    'the reason is cut first',
    ['review-discipline.md', 'packages/**/*.ts', '~89'],
    'review-discipline.md',
    'packa… · ~89',
  ],
  ['then it goes', ['moai/workflow/goal.md', 'no paths', '~2.3k'], 'moai/workflow/goal.md', '~2.3k'],
  ['then folders go', ['moai/workflow/planning/goal.md', 'no paths', '~2.3k'], '…/goal.md', 'no paths · ~2.3k'],
  ['a long file name stays', [`${'long-'.repeat(9)}.md`, 'no paths', '~9'], `${'long-'.repeat(9)}.md`, '~9'],
  ['your own file keeps its path', ['~/.claude/CLAUDE.md', 'not predicted', ''], '~/.claude/CLAUDE.md', 'not predic…'],
  ['a rule above keeps its path', ['../../.claude/rules/ts.md', 'no paths', '~35'], '../../.claude/rules/ts.md', '~35'],
  ['a folder is not said twice', ['web/CLAUDE.md', 'web/', '~35'], 'web/CLAUDE.md', '~35'],
])('%s', (_, given, label, description) => {
  expect(row(...given)).toEqual({ label, description });
});

test('wide letters and other scripts take more room than narrow ones', () => {
  const kept = (letter) => row('a.md', letter.repeat(90), '~10k').description.length;
  expect(kept('i')).toBeGreaterThan(kept('a'));
  expect(kept('a')).toBeGreaterThan(kept('m'));
  expect(kept('規')).toBe(kept('m'));
});

test('a folder keeps its end, and the figures stay whole', () => {
  expect(row('CLAUDE.md', 'internal/template/templates/', '~2.0k').description).toMatch(/^….*templates\/ · ~2\.0k$/);
});

test('short paths differ, mark what they leave out, and keep where they start', () => {
  const expected = {
    'CLAUDE.md': 'CLAUDE.md',
    'packages/core/CLAUDE.md': '…/core/CLAUDE.md',
    'apps/web/src/CLAUDE.md': '…/web/…/CLAUDE.md',
    'apps/api/src/CLAUDE.md': '…/api/…/CLAUDE.md',
    '~/.claude/CLAUDE.md': '~/.claude/CLAUDE.md',
    '~/.claude/rules/ts.md': '~/…/ts.md',
    '../../.claude/rules/ts.md': '../../…/ts.md',
    'a/b/x.md': 'a/b/x.md',
    'c/a/b/x.md': 'c/…/x.md',
  };
  const names = new DistinctNames(Object.keys(expected));
  expect(Object.keys(expected).map((path) => names.shortPath(path))).toEqual(Object.values(expected));
});

test('a message tells files of one name apart', () => {
  const files = ['/app/skills/ship/SKILL.md', '/app/skills/test/SKILL.md', '/app/CLAUDE.md'];
  expect(namesOf(files)).toEqual(['…/ship/SKILL.md', '…/test/SKILL.md', 'CLAUDE.md']);
});

test('a sentence wraps into rows, and loses no word', () => {
  const sentence = 'Codex follows no imports, so it will not get the files that the text imports';
  expect(wrapped(sentence, 2)).toHaveLength(3);
  expect(wrapped(sentence, 2).join(' ')).toBe(sentence);
});

test("a subagent's index is told from the main one", async () => {
  const system = asking({
    ...GIT,
    '.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews\nmemory: project\n---\nReview.\n',
    '.claude/agent-memory/reviewer/MEMORY.md': '- Rounding\n',
  });
  const { loaded } = await system.ask('stack/get', { viewpoint: { kind: 'agent', name: 'reviewer' } });
  expect(loaded.map(({ name }) => name)).toContain('.claude/agent-memory/reviewer/MEMORY.md');
});

test("the CodeLens has whole names, and tells your rule from the project's", async () => {
  const rule = scoped('**/*.ts');
  const system = asking({
    ...GIT,
    '~/.claude/rules/ts.md': `${rule}Mine.\n`,
    '.claude/rules/ts.md': `${rule}Ours.\n`,
    '.claude/rules/team/review-discipline-and-etiquette.md': `${rule}Be kind.\n`,
  });
  const title = lensTitle(await system.ask('stack/get', { file: absolute('a.ts') }));
  expect(title).toContain(': ~/.claude/rules/ts.md, …/review-discipline-and-etiquette.md, ts.md · ');
});
