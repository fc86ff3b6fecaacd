import { expect, test } from 'vitest';
import { projectIn512MB } from '../support/cli';

/** Where an import that needs the approval in a 60 MB `.claude.json` ends up, under a heap of 512 MB. */
function groupOfImport(history) {
  const { write, json, project: folder } = projectIn512MB({ 'CLAUDE.md': '@~/far.md', '~/far.md': 'far' });
  const projects = JSON.stringify({ [folder]: { hasClaudeMdExternalIncludesApproved: true } });
  write({
    '~/.claude.json': `{"history": [${history.repeat(60e6 / Buffer.byteLength(history))}0], "projects": ${projects}}`,
  });
  const stack = json('explain');
  return ['loaded', 'notLoaded', 'undetermined'].find((group) => stack[group].some(({ path }) => /far/.test(path)));
}

test('a long history gives an answer', () => {
  expect(groupOfImport(`{"display": "${'é, \\"[{ 日本'.repeat(50)}", "pastedContents": {}},`)).toBe('loaded');
});

test('twenty million values give a refusal', () => {
  expect(groupOfImport('{},')).toBe('undetermined');
});
