import { describe, expect, test } from 'vitest';
import { asking } from '../../support/asking';
import { GIT, short } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';

const TEXT = '---\nname: ship\ndescription: Ships the café\n---\nBody.\n';
const ENCODED = {
  'UTF-16': Buffer.from(`\uFEFF${TEXT}`, 'utf16le'),
  'Windows-1252': Buffer.from(TEXT, 'latin1'),
  'UTF-16 after UTF-8': Buffer.concat([Buffer.from(TEXT), Buffer.from('More.\r\n', 'utf16le')]),
};
const SAVED = { ...ENCODED, 'CR alone': TEXT.replaceAll('\n', '\r') };
const SKILL = '.claude/skills/ship/SKILL.md';

async function expectSameCause(path, content, assistant, code) {
  const { ask } = asking({
    ...GIT,
    [path]: content,
    '.memory-stack.json': JSON.stringify({ assistants: [assistant] }),
  });
  const { findings } = await ask('findings/check');
  expect(findings.map((it) => [it.code, it.severity, short(it.path)])).toEqual([[code, 'warning', path]]);
  const [, cause] = /^This file is garbled: (.+)\.$/.exec(findings[0].message);
  expect(JSON.stringify(await ask('stack/get', { assistant }))).toContain(cause);
}

describe.each(['CLAUDE.md', SKILL, '.claude/commands/ship.md', '.claude/agents/ship.md'])('%s', (path) => {
  test.each(Object.keys(SAVED))('with %s, the check and the stack name one cause', (how) =>
    expectSameCause(path, SAVED[how], 'claude', 'file-never-loads'),
  );
});

test.each(Object.keys(ENCODED))('for Codex with %s, the check and the stack name one cause', (how) =>
  expectSameCause('AGENTS.md', ENCODED[how], 'codex', 'codex-file-garbled'),
);

test.each(['UTF-16', 'Windows-1252', 'CR alone'])('the fix restores a skill with %s', async (how) => {
  const system = asking({ ...GIT, [SKILL]: SAVED[how] });
  const [finding] = await findingsOf(system);
  await carryOut(system, (await finding.fixes())[0]);
  expect(system.read(SKILL)).toBe(TEXT);
});

test('a search names a file in UTF-16', async () => {
  const { ask } = asking({ ...GIT, 'CLAUDE.md': ENCODED['UTF-16'] });
  const { problems } = await ask('search/find', { within: 'all', phrase: 'Body', most: 1 });
  expect(problems).toEqual(['CLAUDE.md: it is not UTF-8 text']);
});
