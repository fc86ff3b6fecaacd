// The words and shapes that excuse a missing path, and what a finding and its fix then say.
import { expect, test } from 'vitest';
import { removed, tracked, versions } from '../../support/git';
import { machine } from '../../support/machine';
import { block } from '../../support/markdown';
import { carryOut, ofCode } from '../../support/plans';

const scripts = (all) => JSON.stringify({ scripts: all });

const FILES = {
  'package.json': scripts({ 'check:docs': 'b' }),
  'py/tools/parse.py': '',
  'spec/project/child.yaml': '',
  'docs/new/testing.md': '',
  'docs/new/CLAUDE.md': '',
  'tests/flows/main.rs': '',
  'bench/run.py': '',
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...removed({
    'src/old-auth.ts': null,
    'tools/parse.py': 'py/tools/parse.py',
    'spec/child.yaml': 'spec/project/child.yaml',
    'docs/testing.md': 'docs/new/testing.md',
    'tests/flows.rs': null,
    '.github/workflows/rust.yml': null,
  }),
  ...versions('package.json', FILES['package.json'], scripts({ 'check-docs': 'a' })),
};

const find = (files) => ofCode(machine({ ...PROJECT, ...files }), 'stale-reference');
const said = async (files) => (await find(files)).map(({ severity, message }) => `${severity}: ${message}`);
const GONE = 'src/old-auth.ts was removed.';

test.each([
  ['Logins live in `src/old-auth.ts`.', [`information: ${GONE}`]],
  ['Logins used to live in `src/old-auth.ts`.', []],
  ['We own no in-tree `src/old-auth.ts`.', []],
  ['Put no keys in `src/old-auth.ts`.', [`information: ${GONE}`]],
  ['There is **no** root `npm run verify`.', []],
  ['- Created `src/old-auth.ts` (8 cases)', [`hint: ${GONE}`]],
  [block('# src/old-auth.ts\nkey: 1', 'yaml'), [`hint: ${GONE}`]],
  [block('key: 1\n# See src/old-auth.ts', 'yaml'), [`information: ${GONE}`]],
  ['Follow [the mock-up](./mock.html).', ['information: There is no ./mock.html.']],
  ['Extracted from [the mock-up](./mock.html).', ['hint: There is no ./mock.html.']],
  ['Run `tools/parse.py`.', ['information: tools/parse.py was renamed to py/tools/parse.py.']],
  ['Every path below lives under\n`py/`. Run `tools/parse.py`.', []],
  [block('parent.yaml\n└── child.yaml'), []],
  ['Tests are in `tests/flows.rs`.', ['information: tests/flows.rs became the folder tests/flows/.']],
  ['Run `npm run check-docs`.', ['information: The script check-docs was renamed to check:docs in package.json.']],
  ['## CI\n\n- `rust.yml`: tests', ['hint: rust.yml was removed.']],
  ['See [the guide](docs/CLAUDE.md).', ['information: There is no docs/CLAUDE.md.']],
])('%j gives %j', async (text, findings) => {
  expect(await said({ 'CLAUDE.md': text })).toEqual(findings);
});

test('a nested guide may list its files in bold', async () => {
  const list = '- **run.py**: all\n- **run_search.py**: the search';
  expect(await said({ 'bench/CLAUDE.md': list })).toEqual(['hint: There is no run_search.py.']);
});

test.each([
  ['[docs/testing.md](../../docs/testing.md)', '[docs/new/testing.md](../../docs/new/testing.md)'],
  ['[testing.md](../../docs/testing.md)', '[testing.md](../../docs/new/testing.md)'],
  ['[docs/testing.md](mdc:docs/testing.md)', '[docs/new/testing.md](mdc:docs/new/testing.md)'],
])('the fix for %s mends its text too', async (before, after) => {
  const system = machine({ ...PROJECT, '.claude/rules/a.md': before });
  const [finding] = await ofCode(system, 'stale-reference');
  const [fix] = await finding.fixes();
  await carryOut(system, fix);
  expect(system.volume.readFileSync(finding.path, 'utf8')).toBe(after);
});

test('a folder does not take the place of a file whose member is named', async () => {
  const [finding] = await find({ 'CLAUDE.md': 'Open `tests/flows.rs`, and `tests/flows.rs:CHECKOUT`.' });
  const [{ changes }] = await finding.fixes();
  expect(changes[0].after).toBe('Open `tests/flows/`, and `tests/flows.rs:CHECKOUT`.');
});
