import { describe, expect, test } from 'vitest';
import { effectiveContext } from '../../src/analysis/effective-context';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { explainingPlace, Wording } from '../../src/assistants/claude-code/wording';
import { describePattern } from '../../src/assistants/claude-code/words/patterns';
import { USUAL_WORDS } from '../../src/model/words';
import { absolute, APP, causes, HOME, loadedPaths, machine, MEMORY, scoped, short } from '../support/machine';

const wordingOf = ({ engine }) => new Wording({ disk: engine.disk, home: HOME, folder: APP });

async function explained(files, file) {
  const system = machine(files);
  const { loaded, notLoaded } = await system.stack(file);
  const wording = wordingOf(system);
  const at = (entry) => `${short(explainingPlace(entry).path)}:${explainingPlace(entry).line}`;
  return Object.fromEntries(
    [...loaded, ...notLoaded].map((it) => [
      short(it.source.path),
      `${it.cause ? wording.cause(it) : wording.reason(it).sentence} → ${at(it)}`,
    ]),
  );
}

test.each(['', 'src/'])('an AGENTS.md that %sCLAUDE.md links to is not shown as lost', async (folder) => {
  const files = { [`${folder}AGENTS.md`]: 'agents', [`${folder}CLAUDE.md`]: { symlink: 'AGENTS.md' } };
  for (const more of [{}, { 'CLAUDE.local.md': 'mine' }]) {
    expect((await explained({ ...files, ...more }, 'src/a.ts'))[`${folder}AGENTS.md`]).toBe(
      `the same as ${folder}CLAUDE.md → ${folder}AGENTS.md:1`,
    );
  }
});

test('the nearest CLAUDE file is named as switching AGENTS.md off', async () => {
  expect(
    (await explained({ '~/CLAUDE.md': 'home', 'CLAUDE.md': 'a', 'CLAUDE.local.md': 'b', 'AGENTS.md': 'c' }))[
      'AGENTS.md'
    ],
  ).toBe('CLAUDE.md switches it off → AGENTS.md:1');
});

test('line endings that Claude Code does not know are named', async () => {
  const rule = '.claude/rules/a.md';
  expect((await explained({ [rule]: scoped('src/**').replaceAll('\n', '\r') }))[rule]).toContain(
    'its lines end in CR alone',
  );
});

test('a nested rule says where its patterns start', async () => {
  const rule = 'web/.claude/rules/a.md';
  expect((await explained({ [rule]: scoped('web/*.css') }, 'web/a.css'))[rule]).toBe(
    `no pattern matches: \`web/*.css\`, counted from web/ → ${rule}:3`,
  );
});

test('a file that Claude may not read names the deny rule', async () => {
  const files = { 'src/CLAUDE.md': 'nested', '.claude/settings.json': '{\n"permissions": {"deny": ["Read(*.key)"]}}' };
  expect((await explained(files, 'src/a.key'))['src/CLAUDE.md']).toBe(
    'Claude may not read this file: `Read(*.key)` in .claude/settings.json → .claude/settings.json:2',
  );
});

test('each entry says why, and which line decides', async () => {
  expect(
    await explained(
      {
        'CLAUDE.local.md': '# Mine\n\n@docs/a.md\n@~/far.md',
        'docs/a.md': 'a',
        '~/far.md': 'far',
        'AGENTS.md': 'agents',
        'src/CLAUDE.md': 'nested',
        '.claude/rules/api.md': scoped('lib/**', 'src/api/**'),
        '.claude/rules/web.md': scoped('web/**'),
        '.claude/rules/not.md': scoped('*.ts', '!a.ts'),
        '.claude/rules/off.md': 'off',
        '.claude/rules/secret.md': 'secret',
        '.claude/settings.json': '{\n"claudeMdExcludes": ["**/off.md"],\n"permissions": {"deny": ["Read(secret.md)"]}}',
        '.claude/settings.local.json': '{\n"model": 5}',
        [`${MEMORY}/MEMORY.md`]: `<!-- c -->\n${'- entry\n'.repeat(203)}`,
      },
      'src/api/a.ts',
    ),
  ).toEqual({
    'CLAUDE.local.md': 'in the launch folder → CLAUDE.local.md:1',
    'docs/a.md': 'imported by CLAUDE.local.md, line 3 → CLAUDE.local.md:3',
    [short(`${MEMORY}/MEMORY.md`)]:
      `the index of Claude's notes; cut: 3 lines, 24 characters lost → ${short(MEMORY)}/MEMORY.md:202`,
    'src/CLAUDE.md': 'this file is under src/ → src/CLAUDE.md:1',
    '.claude/rules/api.md': 'matches `src/api/**` → .claude/rules/api.md:4',
    '~/far.md':
      'outside the launch folder: needs approval in Claude Code; imported by CLAUDE.local.md, line 4 → CLAUDE.local.md:4',
    'AGENTS.md': 'CLAUDE.local.md switches it off → AGENTS.md:1',
    '.claude/rules/web.md': 'no pattern matches: `web/**` → .claude/rules/web.md:3',
    '.claude/rules/not.md': 'taken back by `!a.ts` → .claude/rules/not.md:4',
    '.claude/rules/off.md': 'excluded by `**/off.md` in .claude/settings.json → .claude/settings.json:2',
    '.claude/rules/secret.md': 'denied by `Read(secret.md)` in .claude/settings.json → .claude/settings.json:3',
    '.claude/settings.local.json':
      'Claude Code rejects these settings: "model" must be a string, line 2 → .claude/settings.local.json:2',
  });
});

test('a file outside the launch folder says so', async () => {
  const stack = await machine({ '.claude/rules/a.md': scoped('*.ts') }).stack('~/other/a.ts');
  expect([stack.fileIsOutside, causes(stack.notLoaded)]).toEqual([true, { '.claude/rules/a.md': 'file-outside' }]);
});

test('an unapproved outside import or link is never read', async () => {
  const system = machine({
    'CLAUDE.md': '@~/a.md @in.md',
    'in.md': { symlink: '../b.md' },
    '.claude/rules/c.md': { symlink: '/srv/c.md' },
    '~/a.md': 'a',
    '~/b.md': 'b',
    '/srv/c.md': 'c',
  });
  expect(Object.values(causes((await system.stack('a.ts')).notLoaded))).toEqual([
    'needs-approval',
    'needs-approval',
    'needs-approval',
  ]);
  expect(system.calls.filter((call) => call.startsWith('read'))).toEqual(['read CLAUDE.md']);
});

test('nothing but what is needed is kept of .claude.json', async () => {
  const state = {
    oauthAccount: 'SECRET',
    env: { KEY: 'SECRET' },
    mcpServers: { hindsight: { url: 'https://SECRET@example.com', headers: { key: 'SECRET' } } },
    projects: { [APP]: { history: ['SECRET'] } },
  };
  const launch = await machine({ '~/.claude.json': JSON.stringify(state) }).launch();
  expect(launch.state.approvedProjects).toEqual([]);
  expect(JSON.stringify(launch.state)).not.toContain('SECRET');
});

test('front matter never runs as code', async () => {
  const code = '---js\n{ description: (globalThis.ran = true) }\n---\nx';
  const stack = await machine({
    [`${MEMORY}/a.md`]: code,
    [`${MEMORY}/b.md`]: '---\ndescription: !!js/function "function () {}"\n---\nx',
    '.claude/rules/a.md': code,
  }).stack();
  expect([globalThis.ran, stack.loaded.at(-1).text]).toEqual([
    undefined,
    '- [a](a.md)\n- [b](b.md) — !!js/function "function () {}"',
  ]);
});

test('a file that vanishes between the probe and the read is one row', async () => {
  const system = machine({ 'CLAUDE.md': 'a', 'CLAUDE.local.md': 'b' });
  await system.engine.disk.locate(absolute('CLAUDE.md'));
  system.volume.unlinkSync(absolute('CLAUDE.md'));
  const stack = await system.stack();
  expect([loadedPaths(stack), causes(stack.notLoaded)]).toEqual([['CLAUDE.local.md'], { 'CLAUDE.md': 'unreadable' }]);
});

describe('reads', () => {
  const files = {
    'CLAUDE.md': 'root',
    '.claude/rules/a.md': scoped('*.ts'),
    '.claude/rules/b.md': scoped('*.js'),
    'src/a.ts': '',
    'src/b.js': '',
    'far/deep/CLAUDE.md': 'far',
  };

  test('a stack touches no other folder of the workspace', async () => {
    const system = machine(files);
    await system.stack('src/a.ts');
    expect(system.calls.filter((call) => call.includes('far'))).toEqual([]);
  });

  test('another file in a known folder costs no call to the disk', async () => {
    const system = machine(files);
    await system.stack('src/a.ts');
    system.calls.length = 0;
    expect([loadedPaths(await system.stack('src/b.js'), 'read'), system.calls]).toEqual([['.claude/rules/b.md'], []]);
  });

  test('one edited rule is the only file read and parsed again', async () => {
    const system = machine(files);
    const before = await system.stack('src/a.ts');
    system.write('.claude/rules/b.md', scoped('src/*.ts'));
    system.calls.length = 0;
    expect(await system.engine.disk.refresh()).toBe(true);
    const after = await system.stack('src/a.ts');
    expect(loadedPaths(after, 'read')).toEqual(['.claude/rules/a.md', '.claude/rules/b.md']);
    expect(system.calls.filter((call) => call.startsWith('read'))).toEqual(['read .claude/rules/b.md']);
    expect(after.loaded[1].document).toBe(before.loaded[1].document);
  });

  test('what is watched stays bounded, however many folders are visited', async () => {
    const system = machine(Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`d${index}/a.ts`, ''])));
    for (let index = 0; index < 1500; index++) await system.stack(`d${index}/a.ts`);
    expect(system.engine.disk.entries.foldersToWatch().size).toBeLessThan(330);
  });
});

test('unsaved text counts under every name of the file, keeps its BOM, and is marked', async () => {
  const system = machine({ 'AGENTS.md': '\uFEFFsaved', 'CLAUDE.md': { symlink: 'AGENTS.md' } });
  await system.stack();
  expect(await system.engine.disk.setBuffer(absolute('AGENTS.md'), 'typed')).toBe(true);
  expect((await system.stack()).loaded).toMatchObject([
    { text: 'typed', document: { unsaved: true, source: '\uFEFFtyped' } },
  ]);
  await system.engine.disk.setBuffer(absolute('AGENTS.md'), undefined);
  expect((await system.stack()).loaded).toMatchObject([{ text: 'saved', document: { unsaved: false } }]);
});

test('the effective context traces each line past front matter and comments', async () => {
  const system = machine({
    'CLAUDE.md': '---\r\na: b\r\n---\r\n\r\none\r\n\r\n<!--\r\nhidden\r\n-->\r\n\r\ntwo\r\n<!-- c --> three\r\n',
  });
  const lines = effectiveContext(
    await claudeCode.stack(await system.launch(), { withOrigins: true }),
    USUAL_WORDS,
    wordingOf(system),
  ).filter(({ text, origin, link }) => text && origin && !link);
  expect(lines.map(({ text, origin }) => `${origin.line} ${text.trim()}`)).toEqual(['5 one', '11 two', '12 three']);
});

test.each([
  ['src/**', 'a file, or everything in a folder, named "src", at any depth under app/'],
  ['/src/**', 'a file, or everything in a folder, named "src", directly in app/'],
  ['src/**/*.ts', 'files whose name ends in ".ts", at any depth under app/src/'],
  ['**/test/*.ts', 'files whose name ends in ".ts", directly in any test/'],
])('%s in words', async (pattern, words) => {
  const {
    notLoaded: [{ document }],
  } = await machine({ '.claude/rules/a.md': scoped(pattern) }).stack();
  expect(describePattern(document.patterns[0], 'app/').phrases).toEqual([words]);
});
