import { expect, test } from 'vitest';
import { followReferences } from '../../../src/analysis/references/moved-references';
import { referringFiles } from '../../../src/analysis/references/referring-files';
import { applyEdits } from '../../../src/base/text';
import { describeFindings, INDEX } from '../../support/findings';
import { removed, tracked } from '../../support/git';
import { APP, machine, MEMORY, short } from '../../support/machine';
import { findingsOf, survey } from '../../support/plans';

const HISTORY = {
  ...tracked('src/a.ts', 'src/gen/b.ts', 'docs/new guide.md', '-far/away.md'),
  ...removed({
    'src/gone.ts': null,
    'src/first.ts': 'src/second.ts',
    'src/second.ts': 'src/a.ts',
    'src/made': 'src/gen',
    'docs/guide.md': 'docs/new guide.md',
    'b.ts': 'src/gen/b.ts',
    'gen/b.ts': 'src/gen/b.ts',
    '.env.local': null,
    docs2: null,
  }),
  'docs/new guide.md': '',
};
const saying = (text) => ({ ...HISTORY, 'CLAUDE.md': text });
const note = (text) => ({ ...HISTORY, [INDEX]: '- [N](n.md)\n', [`${MEMORY}/n.md`]: text });
const splitInto = (renamedTo, ...parts) => ({
  ...tracked('src/a.ts', ...parts),
  ...removed({ 'src/schema.ts': renamedTo }),
  ...Object.fromEntries(parts.map((part) => [part, ''])),
  'CLAUDE.md': 'Tables are in `src/schema.ts`.\n',
});

describeFindings(
  {
    'stale-reference': [
      [{ 'CLAUDE.md': '# A\nSee [it](docs/none.md#top).\n' }, 'docs/none.md'],
      [{ 'CLAUDE.md': 'See [it].\n\n[it]: ./none.md\n' }, './none.md'],
      [saying('Edit\n`src/gone.ts:12`.\n'), 'src/gone.ts'],
      [saying('Lint was removed. Edit `src/gone.ts`.\n'), 'src/gone.ts'],
      [saying('Edit\n`./src/first.ts`.\n'), './src/first.ts', { keeps: '`./src/a.ts`' }],
      [saying('Leave `src/made/**` alone.\n'), 'src/made/', { keeps: '`src/gen/**`' }],
      [saying('Read [it](docs/guide.md#top).\n'), 'docs/guide.md', { keeps: '(docs/new%20guide.md#top)' }],
      [{ ...HISTORY, 'src/CLAUDE.md': 'Edit `first.ts`.\n' }, 'first.ts', { keeps: '`a.ts`' }],
      [saying('`gen/b.ts`,\n`gen/b.ts`\n'), 'gen/b.ts', { keeps: '`src/gen/b.ts`,\n`src/gen/b.ts`' }],
      [note('The parser is in\n`src/first.ts`.\n'), 'src/first.ts', { keeps: '`src/a.ts`' }],
      [splitInto('src/schema/core.ts', 'src/schema/core.ts'), 'src/schema.ts', { keeps: '`src/schema/`' }],
      [splitInto(null, 'src/schema/index.ts'), 'src/schema.ts', { keeps: '`src/schema/`' }],
    ],
  },
  {
    'stale-reference': [
      saying('`other/never.ts`, `and/or`, `b.ts`, `/docs2`, and\n```md\n`src/gone.ts` [a](none.md)\n```'),
      saying('`src/gone.ts` was removed.\n\n### Deleted\n\n- `src/first.ts`\n\n`src/made/` は削除済み。'),
      saying('| Retired | Now |\n| --- | --- |\n| `a` | b |\n| `src/gone.ts` | none |'),
      saying('[a](far/away.md) [b](docs/new%20guide.md) [c](https://a.io/b.md) [d](#top) [e](url) [f](../other/a.md)'),
      { ...saying('Copy `.env.local`, see [it](dist/report.html).'), '.gitignore': '.env*\ndist/' },
      { ...HISTORY, '.claude/rules/r.md': '[a](src/a.ts) and [b](../../src/a.ts) <!-- [c](none.md) -->' },
      { ...HISTORY, '~/.claude/CLAUDE.md': 'Edit `src/gone.ts`.' },
      { 'CLAUDE.md': 'Without history: `src/gone.ts`.' },
    ],
  },
);

test('names the path and its new one, and offers use-new-path', async () => {
  const found = await findingsOf(machine({ ...saying('`src/first.ts` and `src/gone.ts`'), 'src/a.ts': '' }));
  expect(found).toMatchObject([
    { severity: 'information', message: 'src/first.ts was renamed to src/a.ts.' },
    { severity: 'information', message: 'src/gone.ts was removed.' },
  ]);
  expect(await found[0].fixes()).toMatchObject([{ id: 'use-new-path' }]);
});

test.each([
  ['became the folder src/schema/', 'src/schema/core.ts', ['src/schema/core.ts', 'src/schema/shop.ts']],
  ['became the folder src/schema/', null, ['src/schema/index.ts', 'src/schema/shop.ts']],
  ['was removed', null, ['src/schema/notes.md']],
  ['was renamed to src/tables.ts', 'src/tables.ts', ['src/tables.ts', 'src/schema/index.ts']],
  ['was renamed to src/schema/schema.ts', 'src/schema/schema.ts', ['src/schema/schema.ts']],
])('beside a folder of its name, a file %s (git says %s)', async (fate, renamedTo, parts) => {
  expect(await findingsOf(machine(splitInto(renamedTo, ...parts)))).toMatchObject([
    { severity: 'information', message: `src/schema.ts ${fate}.` },
  ]);
});

test('a move keeps references true, to the moved files and in them', async () => {
  const system = machine({
    ...note('See `src/api/a.ts:3`.'),
    'CLAUDE.md': '`src/api/`, [a](./src/api/a.ts#L1), `src/api2/b.ts` and `src/api/none.ts`',
    'src/api/CLAUDE.md': '`a.ts`, [b](../api2/b.ts) and `src/api/a.ts`',
    'src/api/a.ts': '',
    'src/api2/b.ts': '',
  });
  const moved = (path) => path.replace(new RegExp(`^${APP}/src/api(?=/|$)`), `${APP}/server`);
  const texts = {};
  for (const file of await referringFiles((await survey(system)).inventory)) {
    texts[short(file.path)] = applyEdits(
      file.text.source,
      (await followReferences(system.engine.disk, file, moved)).edits,
    );
  }
  expect(texts).toMatchObject({
    'CLAUDE.md': '`server/`, [a](./server/a.ts#L1), `src/api2/b.ts` and `src/api/none.ts`',
    'src/api/CLAUDE.md': '`a.ts`, [b](../src/api2/b.ts) and `server/a.ts`',
    [short(`${MEMORY}/n.md`)]: 'See `server/a.ts:3`.',
  });
});
