import { expect, test } from 'vitest';
import { fitted } from '../../src/hosts/vscode/views/fit';

test.each([
  ['what fits stays whole', ['src/api/CLAUDE.md', 'its folder', '~33'], 'src/api/CLAUDE.md', 'its folder · ~33'],
  ['folders go first', ['moai/workflow/goal.md', 'no paths', '~2.3k'], 'workflow/goal.md', 'no paths · ~2.3k'],
  ['then the extension', ['kanban-dispatch.md', 'no paths', '~8.9k'], 'kanban-dispatch', 'no paths · ~8.9k'],
])('%s', (_, row, label, description) => {
  expect(fitted(...row)).toEqual({ label, description });
});

test('wide letters and other scripts take more room than narrow ones', () => {
  const kept = (letter) => fitted(letter.repeat(90), 'no paths', '~10k').label.length;
  expect(kept('i')).toBeGreaterThan(kept('a'));
  expect(kept('a')).toBeGreaterThan(kept('m'));
  expect(kept('規')).toBe(kept('m'));
});

test('a folder keeps its end, and the figures stay whole', () => {
  expect(fitted('CLAUDE.md', 'internal/template/templates/', '~2.0k').description).toMatch(/^….*templates\/ · ~2\.0k$/);
});
