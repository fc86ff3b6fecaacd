import { expect, test } from 'vitest';
import { absolute, GIT, machine } from '../../support/machine';
import { findingsOf } from '../../support/plans';

test("a launch from a package reports the root file's import, and takes the root's grades", async () => {
  const files = {
    ...GIT,
    'CLAUDE.md': '@AGENTS.md',
    'AGENTS.md': 'x',
    'pkg/a.ts': '',
    '.memory-stack.json': '{"findings": {"import-not-loaded": "error"}}',
  };
  expect(await findingsOf(machine(files), 'pkg')).toMatchObject([
    { code: 'import-not-loaded', severity: 'error', path: absolute('CLAUDE.md') },
  ]);
});

test('a code can be turned off, and a mistake in the grades is an error', async () => {
  const system = machine({
    'CLAUDE.md': '@gone.md',
    '.memory-stack.json': '{"findings": {"import-not-loaded": "off", "typo": "off"}}',
  });
  expect(await findingsOf(system)).toMatchObject([
    { severity: 'error', message: 'Memory Stack has no finding "typo".' },
  ]);
});
