import { describe, expect, test } from 'vitest';
import { asking } from '../../support/asking';
import { APP, GIT, short } from '../../support/machine';
import { apply } from '../../support/plans';

const BOTH = { '.memory-stack.json': '{"assistants": ["claude", "codex"]}' };
const USER = '~/.codex/config.toml';
const PROJECT = '.codex/config.toml';
const TRUSTED = `[projects."${APP}"]\ntrust_level = "trusted"\n`;

const asSaved = (text) => text;
const onWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

async function checked(files, policy = BOTH) {
  const system = asking({ ...GIT, ...policy, ...files });
  const findings = async () =>
    (await system.ask('findings/check')).findings.filter(({ code }) => code.startsWith('codex-'));
  const found = await findings();
  async function fix(id) {
    const offered = await system.ask('findings/fixes', { finding: found[0] });
    const choice = offered.find((it) => it.id === id);
    if (!choice) return 'not offered';
    const plan = await system.ask('findings/plan', { finding: found[0], fix: choice });
    await apply(system, plan);
    return { sideEffects: plan.sideEffects, left: (await findings()).map(({ code }) => code) };
  }
  const places = found.map(({ code, path, start }) => `${code} ${short(path)}:${start.line + 1}`);
  return { ...system, found, places, fix };
}

const MENDED = { sideEffects: [], left: [] };

test('no finding appears unless the project names Codex', async () => {
  expect((await checked({ 'CLAUDE.md': 'Use pnpm.', [USER]: 'a =' }, {})).found).toEqual([]);
});

test('a cut is reported once a file, with the outermost folders and the first lost line', async () => {
  const { found, places } = await checked({
    'AGENTS.md': '0123456789abcde\n'.repeat(2047),
    'a/AGENTS.md': 'fits in sixteen\n\nNever round.\n',
    'a/b/AGENTS.md': 'lost whole\n',
    'a/c/code.ts': '',
    'small/AGENTS.md': 'fits\n',
    'nested/.git/HEAD': 'ref: refs/heads/main\n',
    'nested/AGENTS.md': 'a repository of its own has a budget of its own\n',
  });
  expect(places).toEqual(['codex-instructions-cut a/AGENTS.md:3', 'codex-instructions-cut a/b/AGENTS.md:1']);
  expect(found[0].message).toMatch(/line 3 when it starts in or below a: .*32,768 bytes.*"Never round\."/);
  expect(found[1].message).toMatch(/none of this file when it starts in or below a\/b:/);
});

test("a subfolder's own budget can cut the file above it", async () => {
  const { found, places } = await checked({
    [USER]: TRUSTED,
    'AGENTS.md': 'one\ntwo\n',
    [`a/${PROJECT}`]: 'project_doc_max_bytes = 4\n',
  });
  expect(places).toEqual(['codex-instructions-cut AGENTS.md:2']);
  expect(found[0].message).toContain('in or below a:');
});

test.each([
  [{ repeat: [['x', 5 << 20]] }, 'codex-instructions-cut'],
  [{ symlink: 'AGENTS.md' }, 'codex-file-ignored'],
])('an AGENTS.md that was not read does not pass: %j', async (content, code) => {
  expect((await checked({ 'AGENTS.md': content })).places).toEqual([`${code} AGENTS.md:1`]);
});

describe.each([asSaved, onWindows])('saved %o', (saved) => {
  test('an import counts if its file exists, and Codex does not get that anyway', async () => {
    const { places } = await checked({
      'AGENTS.md': saved('@gone.md and `@docs/a.md`\n\nSee @docs/a.md.\n'),
      'pkg/AGENTS.md': saved('@../AGENTS.md\n'),
      'docs/a.md': 'a',
    });
    expect(places).toEqual(['codex-import-ignored AGENTS.md:3']);
  });

  test('the text of CLAUDE.md moves to AGENTS.md, and both get it', async () => {
    const { places, fix, read, ask } = await checked({ 'CLAUDE.md': saved('# Rules\nUse pnpm.\n') });
    expect(places).toEqual(['codex-gets-nothing CLAUDE.md:1']);
    expect(await fix('move-to-agents-md')).toEqual(MENDED);
    expect([read('CLAUDE.md'), read('AGENTS.md')]).toEqual([saved('@AGENTS.md\n'), saved('# Rules\nUse pnpm.\n')]);
    for (const assistant of ['claude', 'codex']) {
      expect((await ask('stack/get', { assistant, withText: true })).loaded.at(-1).text).toContain('Use pnpm.');
    }
  });

  test('imports and links still lead to their files after a move out of .claude', async () => {
    const { fix, read } = await checked({
      '.claude/CLAUDE.md': saved('@style.md\n\nSee [the plan](../docs/plan.md).\n'),
      '.claude/style.md': 'Use tabs.',
      'docs/plan.md': 'plan',
    });
    expect(await fix('move-to-agents-md')).toEqual({ sideEffects: [], left: ['codex-import-ignored'] });
    expect(read('.claude/CLAUDE.md')).toBe(saved('@../AGENTS.md\n'));
    expect(read('AGENTS.md')).toBe(saved('@.claude/style.md\n\nSee [the plan](docs/plan.md).\n'));
  });

  test('an empty override is removed', async () => {
    const { places, fix, read } = await checked({ 'AGENTS.md': 'Use pnpm.', 'AGENTS.override.md': saved('\n') });
    expect(places).toEqual(['codex-file-ignored AGENTS.override.md:1']);
    expect(await fix('remove-empty-override')).toEqual(MENDED);
    expect(read('AGENTS.override.md')).toBeUndefined();
  });

  test.each([
    [
      '# mine\nmodel = "a"\n\n[tui]\nnote = """\n[x]\n"""\nproject_doc_fallback_filenames = [\n  "]", # odd\n]\nb = 1\n',
      '# mine\nmodel = "a"\nproject_doc_fallback_filenames = [\n  "]", # odd\n]\n\n[tui]\nnote = """\n[x]\n"""\nb = 1\n',
      8,
    ],
    ['["a=b".c]\nproject_doc_max_bytes = 65536', 'project_doc_max_bytes = 65536\n["a=b".c]\n', 2],
    ['[memories]\n[tui]\nuse_memories = false\n', '[memories]\nuse_memories = false\n[tui]\n', 3],
    ['[tui]\nmemories = true\nb = 1', '[tui]\nb = 1\n\n[features]\nmemories = true\n', 2],
  ])('a key under the wrong table is moved: %j', async (before, after, line) => {
    const { places, fix, read } = await checked({ 'AGENTS.md': 'a', [USER]: saved(before) });
    expect(places).toEqual([`codex-file-ignored ${USER}:${line}`]);
    expect(await fix('move-codex-key')).toEqual(MENDED);
    expect(read(USER)).toBe(saved(after));
  });

  test.each([
    ['model = "a"\nkey = SECRET\n', 2],
    ['\n\nproject_doc_max_bytes = "64k"\n', 3],
    ['model = "a"\nprofile = "work"\n', 2],
  ])('a configuration that stops Codex is an error at its line: %j', async (text, line) => {
    const { found, places } = await checked({ 'AGENTS.md': 'a', [USER]: saved(text) });
    expect(places).toEqual([`codex-config-invalid ${USER}:${line}`]);
    expect(found[0].severity).toBe('error');
    expect(JSON.stringify(found)).not.toContain('SECRET');
  });
});

test.each([
  [{ 'AGENTS.override.md': 'Use npm.' }, 'AGENTS.override.md:1'],
  [{ [PROJECT]: 'project_doc_max_bytes = 65536\n' }, `${PROJECT}:1`],
  [{ [USER]: TRUSTED.replace('"trusted', '"untrusted') }, 'AGENTS.md:1'],
  [{ [USER]: TRUSTED, [PROJECT]: '\nproject_root_markers = []\n' }, `${PROJECT}:2`],
  [{ [USER]: 'project_doc_max_bytes = 99\n[tui]\nproject_doc_max_bytes = 9\n' }, `${USER}:3`],
])('what is ignored, with no clear fix: %j', async (files, place) => {
  const { places, fix } = await checked({ 'AGENTS.md': 'Use pnpm.', ...files });
  expect(places).toEqual([`codex-file-ignored ${place}`]);
  expect([await fix('remove-empty-override'), await fix('move-codex-key')]).toEqual(['not offered', 'not offered']);
});

test.each([
  {},
  { 'CLAUDE.md': 'a', 'AGENTS.md': { symlink: 'CLAUDE.md' } },
  { 'CLAUDE.md': 'a', [USER]: 'project_doc_fallback_filenames = ["CLAUDE.md"]\n' },
  { 'CLAUDE.md': 'a', 'AGENTS.md': 'b', [USER]: 'project_doc_fallback_filenames = ["CLAUDE.md"]\n' },
  { 'CLAUDE.local.md': 'a', '~/.claude/CLAUDE.md': 'b' },
  { 'AGENTS.md': 'Use pnpm.\n', 'AGENTS.override.md': 'Use pnpm.\r\nAnd tabs.\r\n' },
  {
    [USER]: '[features]\nmemories = true\n[memories]\nuse_memories = true\n[profiles.a]\ndeveloper_instructions = "a"',
  },
])('nothing is wrong with %j', async (files) => {
  expect((await checked(files)).places).toEqual([]);
});

test.each([
  ['a configuration with too many values', { [PROJECT]: `[${'a.'.repeat(100_000)}b]`, [USER]: TRUSTED }, PROJECT],
  ['an unreadable folder', { secret: { unreadable: { dir: true } } }, 'secret'],
  ['Markdown past our limit', { 'AGENTS.md': `${'> '.repeat(1900)}@a.md` }, 'AGENTS.md'],
])('a check for Codex alone does not pass %s', async (_, files, name) => {
  const { ask } = asking({ ...GIT, '.memory-stack.json': '{"assistants": ["codex"]}', ...files });
  const { findings } = await ask('findings/check');
  expect(findings.map(({ code, path }) => `${code} ${short(path)}`)).toContain(`undetermined ${name}`);
});

describe('codex-definition-dropped', () => {
  const SKILL = '.agents/skills/ship/SKILL.md';
  const SHIP = '---\nname: ship\ndescription: Ships a release.\n---\nSteps.\n';

  test.each([
    [SHIP, []],
    ['---\nname: ship\n---\nSteps.\n', [`codex-definition-dropped ${SKILL}:1`]],
  ])('judges the skill %j', async (text, expected) => {
    expect((await checked({ 'AGENTS.md': 'Use pnpm.', [SKILL]: text })).places).toEqual(expected);
  });

  test('removes a byte order mark that hides the front matter', async () => {
    const { fix } = await checked({ 'AGENTS.md': 'Use pnpm.', [SKILL]: onWindows(SHIP) });
    expect(await fix('remove-bom')).toEqual(MENDED);
  });
});
