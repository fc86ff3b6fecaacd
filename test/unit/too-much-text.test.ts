// More memory text than a heap of 512 MB holds, in files that are each within their limit.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { METHODS, REFUSED } from '../../src/hosts/lsp/protocol';
import { liftTestTimeout, projectIn512MB } from '../support/cli';
import { plainClient } from '../support/lsp-client';

liftTestTimeout();

const REFUSAL = /over 200 million characters/;

function withPackages(count) {
  const it = projectIn512MB({
    'CLAUDE.md': 'Small.',
    'large.txt': 'Keep the handlers small and plain ✓\n'.repeat(100_000),
  });
  for (let index = 0; index < count; index++) {
    fs.mkdirSync(it.at(`p${index}`));
    fs.linkSync(it.at('large.txt'), it.at(`p${index}/CLAUDE.md`));
  }
  return it;
}

test('below the limit, all of it is searched', () => {
  expect(withPackages(45).run('search', 'zebra').stdout).toContain('No memory holds "zebra".');
});

test.each([['check'], ['search', 'zebra']])('past it, %s is refused', (...args) => {
  expect(withPackages(150).run(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(REFUSAL) });
});

test('the server does not call such a project clean, and goes on answering for single files', async () => {
  const client = await plainClient(withPackages(150));
  await expect(client.connection.sendRequest(METHODS.check, {})).rejects.toMatchObject({
    code: REFUSED,
    message: expect.stringMatching(REFUSAL),
  });
  await expect
    .poll(() => client.diagnosticsOf('.'))
    .toMatchObject([{ code: 'undetermined', message: expect.stringMatching(REFUSAL) }]);
  await client.open('p149/a.ts', '');
  const [lens] = await client.ask('codeLens', 'p149/a.ts');
  expect(lens.command.title).toContain('2 files');
});
