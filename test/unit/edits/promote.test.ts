import { expect, test } from 'vitest';
import { CODE, TOKEN } from '../../support/findings';
import { tracked } from '../../support/git';
import { GIT, MEMORY } from '../../support/machine';
import { editing, findingsOf, inMemory, note } from '../../support/plans';

const A = `${MEMORY}/a.md`;

async function promoted(notes, others = {}, target = 'project') {
  const system = editing({ ...inMemory(notes), ...others });
  const plan = await system.run('promote', { note: A, target });
  return { system, plan, text: system.read('CLAUDE.md') };
}

test('moves the note, and reports every file', async () => {
  const { system, plan, text } = await promoted(
    { 'MEMORY.md': '- [A](a.md) — about a\n', 'a.md': note('a') },
    { 'CLAUDE.md': '# App\n' },
  );
  expect(text).toBe('# App\n\n## a\n\nabout a\n\nbody\n');
  expect(system.read(A)).toBeUndefined();
  expect(plan).toMatchObject({
    outcome: expect.stringMatching(/^Changed CLAUDE.md and MEMORY.md; deleted a.md./),
    sideEffects: [],
    reveal: { line: 3 },
  });
});

test.each([
  ['- [Friday deploys](a.md) — never after 15:00', ['Friday deploys', 'never after 15:00']],
  ['- Ask Kim first, says `a.md`,\n  unless she is away', ['Ask Kim first', 'unless she is away']],
])('keeps what only the entry %j said', async (entry, facts) => {
  const { text } = await promoted({ 'MEMORY.md': `${entry}\n`, 'a.md': note('a') });
  for (const fact of facts) expect(text).toContain(fact);
});

test('keeps what only the front matter said', async () => {
  const fields =
    'name: Release rules\n# from the audit\nwhy: an outage\nmetadata:\n  type: project\n  until: 2027-01-31';
  const { text } = await promoted({ 'a.md': `---\n${fields}\n---\n# Deploys\nbody` });
  expect(text).toBe('# Deploys\n\nRelease rules\n\nwhy: an outage\n\nuntil: 2027-01-31\n\nfrom the audit\n\nbody\n');
});

test.each([
  ['project', 'excluded', { '.claude/settings.json': '{"claudeMdExcludes": ["**/CLAUDE.md"]}' }],
  [{ name: 'r', patterns: ['nowhere/**'] }, 'match no file', CODE],
  ['project', 'a link to /srv/team.md', { 'CLAUDE.md': { symlink: '/srv/team.md' }, '/srv/team.md': 'x' }],
  ['local', 'private text from a.md', { ...tracked('CLAUDE.local.md'), 'CLAUDE.local.md': 'x' }],
])('to %j is refused: %s', async (target, cause, others) => {
  await expect(promoted({ 'a.md': note('a') }, others, target)).rejects.toThrow(cause);
});

test.each(['do not read @docs/big.md', '- do not read @docs/big.md.', '- run `cat @docs/big.md now`'])(
  'makes no import of %j',
  async (body) => {
    const { system, plan, text } = await promoted({ 'a.md': `${body} Ask @team.` }, { 'docs/big.md': 'big' });
    expect(await system.loads()).toEqual(['CLAUDE.md']);
    expect(text).toContain(' Ask @team.');
    expect(plan).toMatchObject({ sideEffects: [], remarks: [expect.stringContaining('@docs/big.md')] });
    if (!body.includes('cat')) expect(await findingsOf(system)).toEqual([]);
  },
);

test('leaves no link that leads nowhere, and no note that nothing leads to', async () => {
  const { system, plan, text } = await promoted({
    'MEMORY.md': '- [A](a.md)\n',
    'a.md': 'See [[b]], [[gone|the rest]] and [that](b.md), `[[code]]`, [web](https://example.com/b.md).',
    'b.md': 'b',
  });
  expect(text).toContain('See b, the rest and that, `[[code]]`, [web](https://example.com/b.md).');
  expect(system.read(`${MEMORY}/MEMORY.md`)).toBe('- [b](b.md)\n');
  expect(plan.remarks[0]).toContain('b, gone and b.md');
});

test.each(['', '\uFEFF'])('a target that starts with a lone --- keeps all its text', async (bom) => {
  const { system } = await promoted({ 'a.md': 'one\n\n---\n\ntwo' }, { 'CLAUDE.md': `${bom}---\nUse pnpm.\n` });
  expect((await system.stack()).loaded[0].text).toBe('---\nUse pnpm.\n\n## a\n\none\n\n---\n\ntwo');
});

test('a code block that the target never closed does not take the note in', async () => {
  const { text } = await promoted({ 'a.md': 'fact' }, { 'CLAUDE.md': '````sh\nmake' });
  expect(text).toBe('````sh\nmake\n````\n\n## a\n\nfact\n');
});

test('to a rule that git ignores says that the team will not get it', async () => {
  const { plan } = await promoted(
    { 'a.md': 'fact' },
    { ...GIT, '.gitignore': '.claude/' },
    { name: 'r', patterns: [] },
  );
  expect(plan.remarks).toEqual(['Git ignores r.md, so teammates will not get it.']);
});

test('a secret goes to a private file, but to none that git tracks or would add', async () => {
  const secret = { 'a.md': note('a', TOKEN) };
  const committed = { ...tracked('CLAUDE.local.md'), '.gitignore': 'CLAUDE.local.md', 'CLAUDE.local.md': 'x' };
  await expect(promoted(secret, GIT)).rejects.toThrow('secret (github)');
  await expect(promoted(secret, GIT, { name: 'r', patterns: [] })).rejects.toThrow('secret (github)');
  await expect(promoted(secret, committed, 'local')).rejects.toThrow('secret (github)');
  const { system } = await promoted(secret, GIT, 'local');
  expect([system.read('.gitignore'), system.read('CLAUDE.local.md')]).toEqual([
    'CLAUDE.local.md\n',
    expect.stringContaining(TOKEN),
  ]);
});

test.each([
  ['description: Fix for issue #123 stays', 'body', '## a\n\nFix for issue #123 stays\n\nbody\n'],
  ['version: 1.10\nzip: 01234', 'body', '## a\n\nversion: 1.10\n\nzip: 01234\n\nbody\n'],
  ['description: Use port 80', 'Use port 8080', '## a\n\nUse port 80\n\nUse port 8080\n'],
])('keeps the front matter %j as it was written', async (fields, body, expected) => {
  expect((await promoted({ 'a.md': `---\n${fields}\n---\n${body}` })).text).toBe(expected);
});

test.each(['- `npm i -D @types/node`', 'Take arr[[1]].', '    if [[ $a ]]; then', '    [[tool.x]]'])(
  'leaves the code in %j alone',
  async (code) => {
    expect((await promoted({ 'a.md': `# Setup\n\n${code}\n` })).text).toBe(`# Setup\n\n${code}\n`);
  },
);

test('does not publish a sentence that merely follows the entry', async () => {
  const { system, text } = await promoted({
    'MEMORY.md': '- [a](a.md) — fact\nPay talk on Friday.\n',
    'a.md': note('a'),
  });
  expect([text.includes('Pay talk'), system.read(`${MEMORY}/MEMORY.md`)]).toEqual([false, 'Pay talk on Friday.\n']);
});
