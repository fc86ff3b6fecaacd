import { describe, expect, test } from 'vitest';
import { assistantExtensions, editorSettings } from '../../package.json';
import { COPILOT_EXTENSIONS } from '../../src/assistants/copilot/layout';
import { DEFAULT_SETTINGS } from '../../src/assistants/copilot/settings';
import { Service } from '../../src/service/service';
import { TOKEN } from '../support/findings';
import { absolute, APP, GIT, machine, scoped, short } from '../support/machine';
import { carryOut, editing, findingsOf, judged } from '../support/plans';

const RULE = '.claude/rules/r.md';
const OWN = '.github/instructions/a.instructions.md';
const CODE = { 'src/a.ts': '', 'src/a.test.ts': '', 'src/deep/b.ts': '', 'lib/c.js': '' };
const IN_USE = { '.github/copilot-instructions.md': 'Be brief.\n' };
const CHECKED = { ...IN_USE, '.memory-stack.json': '{"assistants":["claude","copilot"]}' };

function ask(system, question, params = {}, environment = {}) {
  const service = new Service({ machine: { ...system, environment: { ...system.environment, ...environment } } });
  return service.ask(question, { launchFolder: APP, ...params });
}
const stackOf = (system, file, environment, more) =>
  ask(system, 'stack/get', { assistant: 'copilot', file, ...more }, environment);
const attached = async (...args) => (await stackOf(...args)).loaded.map(({ path }) => short(path));

describe('the editor around it', () => {
  test('the manifest names every setting and extension', () => {
    expect(editorSettings).toEqual(Object.keys(DEFAULT_SETTINGS).sort());
    expect(assistantExtensions).toEqual(COPILOT_EXTENSIONS);
  });

  test('it is in use with its files or its extension, and not otherwise', async () => {
    const inUse = async (files, environment) =>
      (await ask(machine({ 'CLAUDE.md': 'a', ...files }), 'stack/assistants', {}, environment)).map(({ id }) => id);
    expect(await inUse({ 'AGENTS.md': 'a', '.github/workflows/a.yml': '' })).toEqual(['claude']);
    expect(await inUse(IN_USE)).toEqual(['claude', 'copilot']);
    expect(await inUse({}, { editor: { settings: {}, extensions: ['github.copilot-chat'] } })).toContain('copilot');
  });

  test("the editor's settings go before the workspace's file", async () => {
    const system = machine({ 'CLAUDE.md': 'a', '.vscode/settings.json': '{\n"chat.useClaudeMdFile": false}' });
    expect((await stackOf(system)).notLoaded[0].why).toMatchObject({ code: 'switched-off', place: { line: 2 } });
    const editor = { settings: { 'chat.useClaudeMdFile': true }, extensions: [] };
    expect(await attached(system, undefined, { editor })).toEqual(['CLAUDE.md']);
  });

  test('it works on the workspace folder, whichever launch folder is chosen', async () => {
    const system = machine({ 'AGENTS.md': 'a', 'pkg/AGENTS.md': 'b' });
    const inPackage = { launchFolder: absolute('pkg') };
    expect(await attached(system, undefined, { workspaceFolders: [APP] }, inPackage)).toEqual(['AGENTS.md']);
    expect(await attached(system, undefined, {}, inPackage)).toEqual(['pkg/AGENTS.md']);
  });
});

test('a pattern made to backtrack gets an answer, and one past our limit is undetermined', async () => {
  const system = machine({ [RULE]: scoped(`${'*a'.repeat(60)}b`), '.claude/rules/s.md': scoped('*a'.repeat(300)) });
  const { notLoaded, undetermined } = await stackOf(system, `b${'a'.repeat(200)}`);
  expect([notLoaded, undetermined].map((entries) => entries.map(({ name }) => name))).toEqual([['r.md'], ['s.md']]);
});

test('a file that is only listed is no difference, and does not count as loaded', async () => {
  const system = machine({ ...CODE, [RULE]: scoped('src/**'), [OWN]: 'Manual.\n' });
  const params = { file: absolute('src/a.ts'), between: ['claude', 'copilot'] };
  expect((await stackOf(system)).listed.map(({ path }) => short(path))).toEqual([OWN, RULE]);
  expect(await ask(system, 'stack/differences', params)).toEqual([]);
});

async function mend(files, code) {
  const system = machine({ ...CODE, ...CHECKED, ...files });
  const [finding, ...others] = await findingsOf(system);
  expect([finding.code, ...others.filter(({ severity }) => severity === 'warning')]).toEqual([code]);
  const [fix] = (await finding.fixes?.()) ?? [];
  if (fix) {
    await carryOut(system, fix);
    expect((await findingsOf(system)).filter(({ severity }) => severity === 'warning')).toEqual([]);
  }
  return { system, fix, message: finding.message };
}

describe('findings', () => {
  test.each([
    ['/src/**', 'src/**/*'],
    ['src/', 'src/**'],
    ['src', 'src/**'],
    ['src/*', 'src/**'],
    ['*.{js, ts}', '*.{js,ts}'],
  ])('a rule for %s is mended to %s', async (pattern, better) => {
    const { system, fix, message } = await mend({ [RULE]: scoped(pattern) }, 'rule-differs-in-copilot');
    expect(message).toMatch(/^Claude Code gets this rule for src\/.*, and Copilot does not/);
    expect([fix.id, system.read(RULE)]).toEqual(['spell-for-both', scoped(better)]);
  });

  test('where only a wider pattern suits both, the fix says so', async () => {
    const { fix } = await mend({ [RULE]: scoped('src/*.ts'), 'lib/src/d.ts': '' }, 'rule-differs-in-copilot');
    expect(fix.title).toBe('Widen it for Claude Code too: **/src/*.ts');
  });

  test('a ! has no spelling for both', async () => {
    const { fix, message } = await mend({ [RULE]: scoped('**/*.ts', '!**/*.test.ts') }, 'rule-differs-in-copilot');
    expect([fix, message]).toEqual([undefined, expect.stringContaining('Copilot gets this rule for src/a.test.ts')]);
  });

  test('a byte order mark is taken off a rule', async () => {
    const { system } = await mend({ [RULE]: `\uFEFF${scoped('src/**')}` }, 'rule-differs-in-copilot');
    expect(system.read(RULE)).toBe(scoped('src/**'));
  });

  test.each([
    '---\napplyTo:\n  - "*.js"\n  - src/**\ndescription: a\n---\nText.\n',
    '---\r\napplyTo: {src,lib}/**\r\n---\r\nText.\r\n',
    '---\napplyTo: "*.js", "*.ts"\n---\nText.\n',
    '---\npaths: src/**\n---\nText.\n',
    '\uFEFF---\napplyTo: src/**\n---\nText.\n',
  ])('%j is mended', async (text) => {
    const { system } = await mend({ [OWN]: text }, 'apply-to-never-applies');
    expect(await attached(system, 'src/a.ts')).toContain(OWN);
  });

  test('an import is reported unless the file is attached anyway', async () => {
    const files = { 'CLAUDE.md': '@AGENTS.md\n@docs/a.md\n', 'AGENTS.md': 'a', 'docs/a.md': 'b' };
    expect((await mend(files, 'copilot-import-ignored')).message).toContain('docs/a.md');
  });

  test('the neutral findings hold for applyTo', async () => {
    const { system } = await mend({ [OWN]: '---\napplyTo: ./src/**\n---\nText.\n' }, 'pattern-never-matches');
    expect(system.read(OWN)).toContain('applyTo: src/**');
  });

  test('a key in its files is a finding only where it is checked for', async () => {
    const codes = async (files) =>
      (await findingsOf(machine({ ...GIT, ...files, [OWN]: `Use ${TOKEN}\n` }))).map(({ code }) => code);
    expect([await codes(IN_USE), await codes(CHECKED)]).toEqual([[], ['private-content']]);
  });

  test('a project that is not checked for it has none', async () => {
    const files = { [RULE]: scoped('/src/**'), [OWN]: '---\napplyTo: [a]\n---\nText.\n' };
    expect(await findingsOf(machine({ ...CODE, ...IN_USE, ...files }))).toEqual([]);
  });
});

describe('patterns that we write', () => {
  test.each([
    [{}, '/src/**'],
    [IN_USE, 'src/**/*'],
  ])('with %j, the top folder is %s', async (files, pattern) => {
    const system = editing({ ...CODE, ...files, [RULE]: scoped('./src/**') });
    const [fix] = await (await findingsOf(system))[0].fixes();
    expect(fix.title).toBe(`Change to ${pattern}`);
    const { proposals } = await system.ask('edits/ruleSetting', { origin: { file: absolute('src/a.ts') } });
    expect(proposals).toContain(pattern);
  });

  const changeRule = (from, to) =>
    judged(machine({ ...CODE, ...IN_USE, [RULE]: scoped(from) }), {
      title: 'Change',
      changes: [{ path: absolute(RULE), before: scoped(from), after: scoped(to) }],
    });

  test('the judge asks when only Copilot loses a rule', async () => {
    expect((await changeRule('src/**', '/src/**')).sideEffects).toEqual([`For Copilot, ${RULE} no longer loads.`]);
  });

  test('the judge only tells when both change alike', async () => {
    const { sideEffects, remarks } = await changeRule('src/**', '{src,lib}/**');
    expect([sideEffects, remarks]).toEqual([[], [`For Copilot, ${RULE} now loads with lib/c.js.`]]);
  });
});
