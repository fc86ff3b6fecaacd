import { describe, expect, test } from 'vitest';
import { asking } from '../../support/asking';
import { CODE, TOKEN } from '../../support/findings';
import { GIT, scoped, short } from '../../support/machine';
import { askingQuill } from '../../support/made-up';
import { apply } from '../../support/plans';

const BASELINE = '.memory-stack-baseline.json';
const QUILL_RULE = '.quill/rules/r.md';
const LONG = 'Use pnpm for everything in this repository.\n';

const report = async (system, params) =>
  (await system.ask('check/report', params)).findings.map(
    ({ assistant, code, path }) => `${assistant} ${code} ${short(path)}`,
  );

async function writeBaseline(system, params) {
  system.write(BASELINE, (await system.ask('check/baseline', params)).plan.changes[0].after);
  return JSON.parse(system.read(BASELINE)).findings.map(({ assistant, code }) => `${assistant} ${code}`);
}

describe('an assistant with no code outside its folder', () => {
  test.each([
    ['launch-over-budget QUILL.md', { 'QUILL.md': LONG }, { maxLaunchTokens: 1 }],
    [
      `read-over-budget ${QUILL_RULE}`,
      { [QUILL_RULE]: scoped('src/**'), '.memory-stack.json': '{"maxReadTokens": 0}' },
    ],
    [`private-content ${QUILL_RULE}`, { [QUILL_RULE]: `token ${TOKEN}\n` }],
    ['private-content QUILL.mine.md', { 'QUILL.mine.md': 'mine\n' }, { personal: true }],
    ['private-content QUILL.md', { 'QUILL.md': { symlink: 'quill-keys.json' }, 'quill-keys.json': '{}' }],
    [`pattern-never-matches ${QUILL_RULE}`, { [QUILL_RULE]: scoped('/src/**') }],
    [`pattern-matches-no-file ${QUILL_RULE}`, { [QUILL_RULE]: scoped('*.ts') }],
    ['stale-reference QUILL.md', { 'QUILL.md': '[guide](docs/gone.md)\n' }],
    ['hidden-characters QUILL.md', { 'QUILL.md': 'a\u202Eb\n' }],
  ])('gets %s', async (finding, files, params = {}) => {
    expect(await report(askingQuill({ ...GIT, ...CODE, ...files }), params)).toContain(`quill ${finding}`);
  });

  test('has its patterns read by its own rules', async () => {
    const files = { [QUILL_RULE]: scoped('./src/**'), '.claude/rules/r.md': scoped('*.ts') };
    const policy = { '.memory-stack.json': '{"assistants": ["claude", "quill"]}' };
    expect(await report(askingQuill({ ...GIT, ...CODE, ...files, ...policy }), { assistant: undefined })).toEqual([]);
  });

  test('has a fix planned in its own syntax', async () => {
    const system = askingQuill({
      ...GIT,
      ...CODE,
      [QUILL_RULE]: scoped('/src/**'),
      '.memory-stack.json': '{"assistants": ["quill"]}',
    });
    const [finding] = (await system.ask('findings/check')).findings;
    await apply(system, await system.ask('findings/plan', { finding, fix: { id: 'rewrite-pattern' } }));
    expect(system.read(QUILL_RULE)).toBe(scoped('src/**'));
  });

  test("is baselined without the loss of another's entries", async () => {
    const system = askingQuill({
      ...GIT,
      'QUILL.md': LONG,
      'CLAUDE.md': LONG,
      '.memory-stack.json': '{"maxLaunchTokens": 1}',
    });
    await writeBaseline(system, { assistant: 'claude' });
    expect(await writeBaseline(system)).toEqual(['claude launch-over-budget', 'quill launch-over-budget']);
    expect([...(await report(system)), ...(await report(system, { assistant: 'claude' }))]).toEqual([]);
  });
});

describe('a baseline for several assistants', () => {
  const SHARED = { ...GIT, 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': LONG.repeat(3) };
  const policy = (values) => ({ '.memory-stack.json': JSON.stringify({ maxLaunchTokens: 1, ...values }) });
  const BOTH = policy({ assistants: ['claude', 'codex'] });

  // As 0.2.0 wrote them: without an assistant, and with the second assistant's total as the second of its kind.
  const oldBaseline = (...amounts) => ({
    [BASELINE]: JSON.stringify({
      version: 1,
      findings: amounts.map((amount, rank) => ({
        path: 'AGENTS.md',
        code: 'launch-over-budget',
        fingerprint: ['7daed43814b6', '0fc516568619'][rank],
        amount,
      })),
    }),
  });

  test("keeps Claude's entry for a file when Codex's are written", async () => {
    const system = asking({ ...SHARED, ...policy() });
    await writeBaseline(system);
    expect(await writeBaseline(system, { assistant: 'codex' })).toEqual([
      'claude launch-over-budget',
      'codex launch-over-budget',
    ]);
    expect(await report(system)).toEqual([]);
  });

  test('holds for each of them alone, once it is written for both', async () => {
    const system = asking({ ...SHARED, ...BOTH });
    await writeBaseline(system);
    expect([await report(system, { assistant: 'codex' }), await report(system, { assistant: 'claude' })]).toEqual([
      [],
      [],
    ]);
  });

  test('of 0.2.0 keeps its meaning', async () => {
    expect(await report(asking({ ...SHARED, ...BOTH, ...oldBaseline(1000, 1000) }))).toEqual([]);
    expect(await report(asking({ ...SHARED, ...BOTH, ...oldBaseline(1000, 2) }))).toEqual([
      'codex launch-over-budget AGENTS.md',
    ]);
  });

  test('of 0.2.0 loses an entry only to a run for the assistants that it was for', async () => {
    const system = asking({ ...SHARED, ...policy(), ...oldBaseline(1000) });
    expect(await writeBaseline(system, { assistant: 'codex' })).toEqual([
      'undefined launch-over-budget',
      'codex launch-over-budget',
    ]);
    expect(await report(system)).toEqual([]);
    expect(await writeBaseline(system)).toEqual(['claude launch-over-budget', 'codex launch-over-budget']);
  });

  test('takes a mistake that holds for both in one step, and it is shown once', async () => {
    const system = asking({
      ...SHARED,
      'AGENTS.md': '[guide](gone.md)\n',
      ...policy({ maxLaunchTokens: 1000, assistants: ['claude', 'codex'] }),
    });
    const { findings } = await system.ask('findings/check');
    expect(findings.map(({ code }) => code)).toEqual(['stale-reference']);
    await apply(system, await system.ask('findings/plan', { finding: findings[0], fix: { id: 'add-to-baseline' } }));
    expect(await report(system)).toEqual([]);
  });
});

test('a finding is known by its id after its line has moved', async () => {
  const system = asking({ ...GIT, ...CODE, '.claude/rules/r.md': scoped('./src/**') });
  const [finding] = (await system.ask('findings/check')).findings;
  system.write('.claude/rules/r.md', scoped('lib/**', './src/**'));
  await apply(system, await system.ask('findings/plan', { finding, fix: { id: 'rewrite-pattern' } }));
  expect(system.read('.claude/rules/r.md')).toBe(scoped('lib/**', '/src/**'));
});
