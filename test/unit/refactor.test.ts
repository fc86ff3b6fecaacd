import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planClaudeFile } from '../../src/analysis/edits/claude-files';
import { patternsNamedIn, planExtract, sectionsOf } from '../../src/analysis/edits/extract';
import { planFollowMove } from '../../src/analysis/edits/follow-move';
import { planForget, planRemember, planRename } from '../../src/analysis/edits/notes';
import { planPromote } from '../../src/analysis/edits/promote';
import { findOtherMemories, planRecover } from '../../src/analysis/edits/recover';
import { planNewRule, proposePatterns } from '../../src/analysis/edits/rules';
import { planAutoMemory, planExclude, planInclude } from '../../src/analysis/edits/settings';
import { loadStore } from '../../src/assistants/claude-code/memory/store';
import { inverseOf } from '../../src/model/plan';
import { absolute, GIT, loadedPaths, machine, MEMORY, scoped } from '../support/machine';
import { apply, snapshot, survey } from '../support/plans';

const INDEX = `${MEMORY}/MEMORY.md`;
const LOCAL = '.claude/settings.local.json';
const inMemory = (files, folder = MEMORY) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const note = (name, body = 'body') =>
  `---\nname: ${name}\ndescription: about ${name}\nmetadata:\n  type: project\n---\n\n${body}\n`;

async function withNotes(files, others = {}) {
  const system = machine({ ...inMemory(files), ...others });
  const { disk } = system.engine;
  const store = await loadStore(disk, MEMORY);
  return { ...system, disk, store, noteOf: (stem) => store.notes.find((it) => it.stem === stem) };
}

describe('a new CLAUDE file', () => {
  test('keeps AGENTS.md loading, stays out of git, and says so', async () => {
    const system = machine({ ...GIT, 'AGENTS.md': 'a', '.claude/AGENTS.md': 'b', '.gitignore': 'dist\r\nbuild' });
    const plan = await planClaudeFile(await system.launch(), 'local');
    await apply(system, plan);
    expect(loadedPaths(await system.stack())).toEqual(['CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md']);
    expect(system.read('.gitignore')).toBe('dist\r\nbuild\r\nCLAUDE.local.md\r\n');
    expect(plan.remarks).toEqual([
      expect.stringContaining('switches AGENTS.md off'),
      expect.stringContaining('.gitignore'),
    ]);
  });

  test("of the user's leaves AGENTS.md alone", async () => {
    const plan = await planClaudeFile(await machine({ 'AGENTS.md': 'a' }).launch(), 'user');
    expect(plan.changes).toEqual([{ path: absolute('~/.claude/CLAUDE.md'), before: undefined, after: '' }]);
  });

  test('is never written through a linked .gitignore', async () => {
    const system = machine({ ...GIT, '.gitignore': { symlink: '../.bashrc' }, '~/.bashrc': '' });
    await expect(planClaudeFile(await system.launch(), 'local')).rejects.toThrow('is a link');
  });
});

test.each(['src/api/a.test.ts', 'Makefile', 'app/[id]/(x), {y}/page.tsx', '#a/!b/---/文档.md', 'a b/.env'])(
  'each pattern proposed for %s matches it',
  async (file) => {
    for (const pattern of proposePatterns(file)) {
      const system = machine();
      await apply(system, await planNewRule(await system.launch(), { name: 'r', patterns: [pattern] }));
      expect([pattern, loadedPaths(await system.stack(file), 'read')]).toEqual([pattern, ['.claude/rules/r.md']]);
    }
  },
);

describe('notes', () => {
  test('are read with their type, and with how Claude can find them', async () => {
    const { store } = await withNotes({
      'MEMORY.md': `- [A](a.md)\n${'- entry\n'.repeat(199)}- [C](c.md)\n`,
      'a.md': note('a', '[[b]]'),
      'b.md': '\uFEFF---\r\ntype: user\r\ndescription: Use when: asked\r\n---\r\nx',
      'c.md': 'plain',
      'd.md': '',
    });
    expect(store.notes.map(({ type, description, reach }) => [type, description, reach])).toEqual([
      ['project', 'about a', 'indexed'],
      ['user', 'Use when: asked', 'linked'],
      [undefined, undefined, 'below-cut'],
      [undefined, undefined, 'unlisted'],
    ]);
  });

  test('remembering writes the form that Claude writes, and a first index lists the older notes too', async () => {
    const system = await withNotes({ 'old.md': note('old') });
    await apply(
      system,
      await planRemember(system.disk, system.store, {
        name: 'use-vpn',
        type: 'feedback',
        text: 'Deploys need the VPN',
      }),
    );
    expect(system.read(`${MEMORY}/use-vpn.md`)).toBe(
      '---\nname: use-vpn\ndescription: Deploys need the VPN\nmetadata:\n  type: feedback\n---\n\nDeploys need the VPN\n',
    );
    expect(system.read(INDEX)).toBe('- [old](old.md) — about old\n- [Use vpn](use-vpn.md) — Deploys need the VPN\n');
  });

  test.each([
    [199, 0],
    [200, 1],
  ])('remembering after %i lines gives %i warnings about the cut', async (lines, warnings) => {
    const { disk, store } = await withNotes({ 'MEMORY.md': '- entry\n'.repeat(lines) });
    expect((await planRemember(disk, store, { name: 'a', type: 'user', text: 'x' })).remarks).toHaveLength(warnings);
  });

  test.each([
    ['a', 'already exists'],
    ['../x', 'lead out'],
    ['x\\y', 'lead out'],
    ['memory', 'index'],
    ['nul', 'every system'],
  ])('the name %s is refused', async (name, message) => {
    const { disk, store, noteOf } = await withNotes({ 'a.md': 'a', 'b.md': 'b' });
    await expect(planRemember(disk, store, { name, type: 'user', text: 'x' })).rejects.toThrow(message);
    await expect(planRename(disk, store, noteOf('b'), name)).rejects.toThrow(message);
  });

  test('renaming keeps the index and links right, and every other byte', async () => {
    const system = await withNotes({
      'MEMORY.md': '\uFEFF- [A](./a.md#top) — hook\r\n- [B](b.md)\n',
      'a.md': note('a').replaceAll('\n', '\r\n'),
      'sub/b.md': '[[a]] [[a|label]] [x](../a.md) `[[a]]` [[ab]]',
    });
    await apply(system, await planRename(system.disk, system.store, system.noteOf('a'), 'new name'));
    expect(snapshot(system)).toEqual(
      inMemory({
        'MEMORY.md': '\uFEFF- [A](new%20name.md#top) — hook\r\n- [B](b.md)\n',
        'new name.md': note('a').replace('name: a', 'name: new name').replaceAll('\n', '\r\n'),
        'sub/b.md': '[[new name]] [[new name|label]] [x](../new%20name.md) `[[a]]` [[ab]]',
      }),
    );
  });

  test("forgetting takes only the note's own entry", async () => {
    const system = await withNotes({
      'MEMORY.md': '- [A](a.md) — hook\n- [B](b.md), see [A](a.md)\n',
      'a.md': 'a',
      'b.md': '[[a]] and [the note](a.md)',
    });
    await apply(system, await planForget(system.disk, system.store, system.noteOf('a')));
    expect(snapshot(system)).toEqual(inMemory({ 'MEMORY.md': '- [B](b.md), see A\n', 'b.md': '[[a]] and the note' }));
  });

  test('a file that changed since the plan was made stops it', async () => {
    const system = await withNotes({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'a' });
    const plan = await planForget(system.disk, system.store, system.noteOf('a'));
    system.write(INDEX, '- [A](a.md)\n- Claude wrote this\n');
    await expect(apply(system, plan)).rejects.toThrow('has changed');
  });

  test('a file that is not UTF-8 is not edited', async () => {
    const system = await withNotes({
      'MEMORY.md': Buffer.from('- [caf\xe9](b.md)\n- [A](a.md)\n', 'latin1'),
      'a.md': 'a',
    });
    await expect(apply(system, await planForget(system.disk, system.store, system.noteOf('a')))).rejects.toThrow(
      'not UTF-8',
    );
  });

  test('a secret goes to a private file, but not to a shared one', async () => {
    const system = await withNotes({ 'a.md': note('a', `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`) });
    const promote = async (target) => planPromote(await system.launch(), system.store, system.noteOf('a'), target);
    await expect(promote('project')).rejects.toThrow('secret (github)');
    await expect(promote({ name: 'r', patterns: [] })).rejects.toThrow('secret (github)');
    expect((await promote('local')).changes.map(({ path }) => path)).toEqual([
      absolute('CLAUDE.local.md'),
      `${MEMORY}/a.md`,
    ]);
  });

  test('recovering merges without overwriting, and twice changes nothing', async () => {
    const old = '/home/dev/.claude/projects/-old-app/memory';
    const system = await withNotes(
      { 'MEMORY.md': '- [A](a.md)\n- [Same](same.md)\n', 'a.md': 'mine', 'same.md': 'same' },
      {
        ...inMemory(
          {
            'MEMORY.md': '- [A](a.md)\n- [Same](same.md)\n- [B](b.md)\n',
            'a.md': 'theirs',
            'same.md': 'same',
            'b.md': 'see [A](a.md)',
          },
          old,
        ),
        '/home/dev/.claude/projects/-other/memory/x.md': 'x',
      },
    );
    expect((await findOtherMemories(await system.launch())).map(({ name }) => name)).toEqual(['-old-app', '-other']);
    await apply(system, await planRecover(await system.launch(), system.store, old));
    expect(snapshot(system)).toMatchObject(
      inMemory({
        'MEMORY.md': '- [A](a.md)\n- [Same](same.md)\n- [A](a-recovered.md)\n- [B](b.md)\n',
        'a.md': 'mine',
        'a-recovered.md': 'theirs',
        'b.md': 'see [A](a-recovered.md)',
      }),
    );
    await expect(planRecover(await system.launch(), await loadStore(system.disk, MEMORY), old)).rejects.toThrow(
      'already here',
    );
  });
});

describe('extracting', () => {
  test('moves a section, proposes what it names, and keeps its imports resolving', async () => {
    const system = machine({
      'CLAUDE.md':
        '# App\r\n\r\n## Data\r\n\r\nIn db/migrations, see @docs/my\\ db.md. Ask @team.\r\n\r\n```\r\n# not a heading\r\n```\r\n\r\n## Rest\r\n',
      'docs/my db.md': 'db',
      'db/migrations/a.sql': '',
    });
    const launch = await system.launch();
    const [{ source, document }] = launch.loaded;
    const section = sectionsOf(document)[1];
    const patterns = await patternsNamedIn(launch, launch.folder, document.source.slice(section.start, section.end));
    expect(patterns).toEqual(['db/migrations/**']);
    const plan = await planExtract(launch, source, document, section, { name: 'data', patterns });
    await apply(system, plan);
    expect(system.read('CLAUDE.md')).toBe('# App\r\n\r\n## Rest\r\n');
    expect(system.read('.claude/rules/data.md')).toContain('see @../../docs/my\\ db.md. Ask @team.\r\n');
    expect(loadedPaths(await system.stack('db/migrations/a.sql'))).toEqual([
      'CLAUDE.md',
      'docs/my db.md',
      '.claude/rules/data.md',
    ]);
    expect(plan.remarks).toEqual([
      expect.stringMatching(/About \d+ tokens fewer/),
      expect.stringContaining('imports still load at launch'),
    ]);
  });

  test('from CLAUDE.local.md keeps the rule out of git', async () => {
    const system = machine({ ...GIT, 'CLAUDE.local.md': 'private\n' });
    const launch = await system.launch();
    await apply(
      system,
      await planExtract(
        launch,
        launch.loaded[0].source,
        launch.loaded[0].document,
        { start: 0, end: 3 },
        { name: 'mine', patterns: ['*.ts'] },
      ),
    );
    expect(system.read('.gitignore')).toBe('.claude/rules/mine.md\n');
  });
});

describe('settings', () => {
  test.each([
    [
      '\uFEFF{\r\n\t"x": ["a",  "b"]\r\n}\r\n',
      '\uFEFF{\r\n\t"x": ["a",  "b"],\r\n\t"autoMemoryEnabled": false\r\n}\r\n',
    ],
    ['{"x":1}', '{"x":1, "autoMemoryEnabled": false}'],
    ['{ "autoMemoryEnabled":   true }', '{ "autoMemoryEnabled":   false }'],
    ['{}\n', '{\n  "autoMemoryEnabled": false\n}\n'],
    ['', '{\n  "autoMemoryEnabled": false\n}\n'],
  ])('an edit keeps the layout of %j', async (before, after) => {
    const system = machine({ [LOCAL]: before });
    await apply(system, await planAutoMemory(await system.launch(), 'local', false));
    expect([system.read(LOCAL), (await system.stack()).autoMemoryDir]).toEqual([after, undefined]);
  });

  test('a file that does not parse stops the change', async () => {
    await expect(planAutoMemory(await machine({ [LOCAL]: '{,}' }).launch(), 'local', false)).rejects.toThrow(
      'not strict JSON',
    );
  });

  test('a higher layer or a variable that overrides the toggle is named', async () => {
    const remarksOf = async (system, scope) =>
      (await planAutoMemory(await system.launch(), scope, true)).remarks.join();
    const inProject = machine({ '.claude/settings.json': '{"autoMemoryEnabled": false}' });
    expect(await remarksOf(inProject, 'user')).toContain('.claude/settings.json overrides');
    expect(await remarksOf(inProject, 'local')).toBe('');
    expect(await remarksOf(machine({}, { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' }), 'local')).toContain(
      'CLAUDE_CODE_DISABLE_AUTO_MEMORY in the environment',
    );
  });

  test('excluding and its reverse work on odd paths, and restore the file', async () => {
    const settings = '{\n  "claudeMdExcludes": [\n    "**/x.md"\n  ]\n}\n';
    const system = machine({ [LOCAL]: settings, '.claude/rules/a (b) [c] {d,e}.md': 'odd', '.claude/rules/z.md': 'z' });
    await apply(system, await planExclude(await system.launch(), (await system.stack()).loaded[0].source));
    expect(loadedPaths(await system.stack())).toEqual(['.claude/rules/z.md']);
    await apply(system, await planInclude(await system.launch(), (await system.stack()).notLoaded[0]));
    expect(system.read(LOCAL)).toBe(settings);
  });

  test("a team's exclude is not taken back", async () => {
    const system = machine({ 'CLAUDE.md': 'x', '.claude/settings.json': '{"claudeMdExcludes": ["**"]}' });
    await expect(planInclude(await system.launch(), (await system.stack()).notLoaded[0])).rejects.toThrow(
      'for everyone',
    );
  });
});

test('a move updates the imports and patterns that named it', async () => {
  const system = machine({
    'CLAUDE.md': '@./docs/a.md#top, @src/api/notes.md. @team',
    'docs/a.md': '@b.md',
    'docs/b.md': 'b',
    'src/api/notes.md': '@../../docs/b.md @c.md',
    'src/api/c.md': 'c',
    '.claude/rules/r.md': "---\npaths: 'src/api/**, src/apis/**, !src/api/*.md'\n---\nx",
    '~/.claude/rules/r.md': scoped('src/api/**'),
  });
  const moves = [
    { from: absolute('src/api'), to: absolute('server') },
    { from: absolute('docs/a.md'), to: absolute('my a.md') },
  ];
  const { changes } = await planFollowMove((await survey(system)).inventory, moves);
  expect(Object.fromEntries(changes.map(({ path, after }) => [path, after]))).toEqual({
    [absolute('CLAUDE.md')]: '@./my\\ a.md#top, @server/notes.md. @team',
    [absolute('my a.md')]: '@docs/b.md',
    [absolute('server/notes.md')]: '@../docs/b.md @c.md',
    [absolute('.claude/rules/r.md')]: "---\npaths: '/server/**, src/apis/**, !server/*.md'\n---\nx",
  });
});

describe('moves lose no text, and undo restores every byte', () => {
  const line = fc.oneof(
    fc.constantFrom('', '# Title', '## Part', '---', '```', '- item', '    indented', '<!-- c -->', 'key: value'),
    fc.stringMatching(/^[a-zé文😀 :*"'\t]{1,20}$/u),
  );
  const text = fc
    .record({
      lines: fc.array(line, { minLength: 1, maxLength: 12 }),
      ending: fc.constantFrom('\n', '\r\n'),
      bom: fc.constantFrom('', '\uFEFF'),
    })
    .map(({ lines, ending, bom }) => bom + ['first', ...lines].join(ending));
  const linesOf = (it) =>
    it
      .replaceAll('\uFEFF', '')
      .split(/\r?\n/)
      .map((each) => each.trim())
      .filter(Boolean);
  const holds = (property) => fc.assert(property, { seed: 20261231, numRuns: 150 });

  async function expectSafe(system, plan, texts) {
    const before = snapshot(system);
    const shrinks = plan.changes.map(({ before: old = '', after = '' }) => after.length < old.length);
    expect(shrinks).toEqual(shrinks.toSorted());
    await apply(system, plan);
    const left = Object.values(snapshot(system)).flatMap(linesOf);
    for (const each of texts.flatMap(linesOf))
      expect(left.splice(left.includes(each) ? left.indexOf(each) : left.length, 1)).toEqual([each]);
    await apply(system, inverseOf(plan));
    expect(snapshot(system)).toEqual(before);
  }

  test('promote', () =>
    holds(
      fc.asyncProperty(
        text,
        text,
        fc.boolean(),
        fc.constantFrom('project', 'user', { name: 'r', patterns: ['*.ts'] }, { name: 'r', patterns: [] }),
        async (body, claude, bare, target) => {
          const system = await withNotes(
            { 'MEMORY.md': '- [A](a.md)\n', 'a.md': bare ? body : note('a', body) },
            { 'CLAUDE.md': claude },
          );
          await expectSafe(system, await planPromote(await system.launch(), system.store, system.noteOf('a'), target), [
            body,
            claude,
            bare ? '' : 'about a',
          ]);
        },
      ),
    ));

  test('extract', () =>
    holds(
      fc.asyncProperty(text, fc.nat(), fc.nat(60), async (claude, at, length) => {
        const system = machine({ 'CLAUDE.md': claude });
        const launch = await system.launch();
        const span = { start: at % claude.length, end: Math.min(claude.length, (at % claude.length) + length) };
        const plan = await planExtract(launch, launch.loaded[0].source, launch.loaded[0].document, span, {
          name: 'r',
          patterns: ['*.ts'],
        }).catch((error) => fc.pre(!/no text|comment/.test(error.message)));
        await expectSafe(system, plan, [claude]);
      }),
    ));

  test('rename', () =>
    holds(
      fc.asyncProperty(text, async (body) => {
        const system = await withNotes({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': note('a', body) });
        await expectSafe(system, await planRename(system.disk, system.store, system.noteOf('a'), 'bb'), [body]);
      }),
    ));

  test('remember', () =>
    holds(
      fc.asyncProperty(text, async (body) => {
        const system = await withNotes({});
        await apply(system, await planRemember(system.disk, system.store, { name: 'a', type: 'user', text: body }));
        expect((await loadStore(system.disk, MEMORY)).notes).toMatchObject([
          { type: 'user', reach: 'indexed', description: body.replace(/\s+/g, ' ').trim() },
        ]);
      }),
    ));
});
