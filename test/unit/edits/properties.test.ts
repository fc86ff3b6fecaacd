import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/base/refusal';
import { absolute, APP, GIT, machine, MEMORY, short } from '../../support/machine';
import { apply, editing, inMemory, judged, note, snapshot, undo } from '../../support/plans';

const SEED = 20261231;
const A = `${MEMORY}/a.md`;

describe('a random command in a random project', () => {
  // Each statement is one word, so that what a stack says can be compared whichever file says it.
  const CODE = ['src/api/a.ts', 'src/web/b.ts', 'lib/api/c.js'];
  const ruleOf = (pattern, text) => `---\npaths:\n  - "${pattern}"\n---\n${text}`;
  const patterns = fc.constantFrom('src/api/**', 'src/{api,web}/**', '**/api/**', 'api/**', '*.ts', 'src/**');
  const maybe = (...texts) => fc.constantFrom(undefined, ...texts);
  const PRIVATE = /^~|\.local\./;
  const projects = fc.record({
    'CLAUDE.md': maybe(
      '',
      '# One\nFACT1\n\n# Two\nFACT2\n',
      '@AGENTS.md\n\n# Two\nFACT2 @src/api/doc.md\n',
      '---\nFACT1\n',
    ),
    'CLAUDE.local.md': maybe('# Two\nMINE1\n', '@AGENTS.md\n'),
    'AGENTS.md': maybe('FACT3\n\nTwo\n---\nFACT4\n'),
    'src/api/AGENTS.md': maybe('FACT5\n'),
    'src/api/CLAUDE.md': maybe(undefined, 'FACT6\n'),
    'src/api/doc.md': fc.constant('FACT7\n'),
    '.claude/rules/r.md': fc.option(
      patterns.map((it) => ruleOf(it, 'FACT8\n')),
      { nil: undefined },
    ),
    '~/.claude/rules/u.md': maybe(undefined, ruleOf('src/api/**', 'MINE2\n')),
    '.claude/settings.local.json': maybe('{"claudeMdExcludes": ["**/r.md"]}', '{"claudeMdExcludes": ["**/api/*.md"]}'),
    [`${MEMORY}/MEMORY.md`]: fc.constantFrom(
      '- [A](a.md) — HOOK1\n- [B](b.md) — MINE3\n',
      '- b.md: MINE3\n- See `a.md`,\n  HOOK1',
    ),
    [A]: fc.constantFrom(note('a', 'NOTE1 [[b]]'), 'NOTE1\n\n---\n\nnot @src/api/doc.md'),
    [`${MEMORY}/b.md`]: fc.constant('b'),
    '~/.codex/config.toml': maybe(undefined, ''),
  });
  const savedAs = fc.constantFrom(
    (text) => text,
    (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  );

  const factsIn = (text) => text.match(/\b(?:FACT|MINE|HOOK|NOTE)\d/g) ?? [];
  const asked = (name, params) => (system) => system.ask(`edits/${name}`, params);
  const prepare = (name) => async (system) => {
    const { plan } = await system.ask('edits/prepare', { path: absolute(name) });
    const typed = ({ path, after }) => (path === absolute(name) ? `${after}typed` : after);
    // The typing counts as part of the change, and makes the file load.
    const changes = plan?.changes.map((change) => ({ ...change, after: typed(change) }));
    return plan && { ...plan, changes, shifted: [...plan.shifted, absolute(name)] };
  };
  const extract = (name) => async (system) => {
    const part = (await system.ask('edits/parts', { path: absolute(name) })).find(({ title }) => title === 'Two');
    return part && system.ask('edits/extractToRule', { part, rule: { name: 'new', patterns: ['src/**'] } });
  };
  const MOVE = { from: absolute('src/api'), to: absolute('src/server') };

  // `gains` and `loses` are the facts that the user's stack, with the given file, is meant to gain and lose.
  const outsideSource = (fact) => (file) => (file.startsWith('src/') ? [] : [fact]);
  const promote = (target) => ({
    plan: asked('promote', { note: A, target }),
    gains: () => ['NOTE1'],
    shares: target === 'project' ? ['NOTE1', 'HOOK1'] : [],
  });
  const COMMANDS = {
    'edit CLAUDE.md': { plan: prepare('CLAUDE.md') },
    'edit CLAUDE.local.md': { plan: prepare('CLAUDE.local.md') },
    'extract from CLAUDE.md': { plan: extract('CLAUDE.md'), loses: outsideSource('FACT2'), forAll: true },
    'extract from AGENTS.md': { plan: extract('AGENTS.md'), loses: outsideSource('FACT4'), forAll: true },
    'extract from CLAUDE.local.md': { plan: extract('CLAUDE.local.md'), loses: outsideSource('MINE1') },
    'promote to the project': promote('project'),
    'promote to local memory': promote('local'),
    'promote to user memory': promote('user'),
    forget: { plan: asked('forget', { note: A }), loses: () => ['HOOK1'], deletes: ['HOOK1', 'NOTE1'] },
    'rename a note': { plan: asked('renameNote', { note: A, name: 'z' }) },
    exclude: { plan: asked('exclude', { path: absolute('.claude/rules/r.md') }), loses: () => ['FACT8'] },
    'turn auto memory off': {
      plan: asked('setAutoMemory', { scope: 'local', enabled: false }),
      loses: () => ['HOOK1', 'MINE3'],
    },
    'rename a folder': {
      moves: true,
      plan: async (system) =>
        (await system.ask('edits/followMoves', { moves: [MOVE] })) ?? { changes: [], sideEffects: [] },
    },
  };

  /** Another machine, with the files that git would give it. */
  function cloneOf(system) {
    const ignored = (system.read('.gitignore') ?? '').split('\n').map((line) => `${APP}/${line}`);
    const isShared = ([path]) => path.startsWith(`${APP}/`) && !PRIVATE.test(short(path)) && !ignored.includes(path);
    return Object.fromEntries(Object.entries(snapshot(system)).filter(isShared));
  }

  async function factsByFile(files, rename = (file) => file) {
    const system = machine(files);
    const factsWith = async (file) => (await system.stack(rename(file))).loaded.flatMap(({ text }) => factsIn(text));
    return Promise.all(CODE.map(factsWith));
  }

  const sorted = (facts, without = []) => [...new Set(facts)].filter((fact) => !without.includes(fact)).sort();
  const factsOnDisk = (files) => Object.values(files).flatMap(factsIn);

  /** Each fact that a file states, with the heading that it stands under. */
  function headingsByFact(files) {
    const underHeadings = Object.values(files).flatMap((text) => {
      const sections = text
        .replaceAll('\r', '')
        .replace(/^Two\n---/m, '# Two')
        .split(/^\uFEFF?#+ /m);
      return sections.flatMap((section, index) =>
        factsIn(section).map((fact) => [fact, index ? section.split('\n')[0] : '']),
      );
    });
    return Object.fromEntries(underHeadings.filter(([fact]) => /FACT|MINE/.test(fact)));
  }

  async function factsOfCodex(files, folders) {
    const system = editing(files);
    const stackIn = (from) => system.ask('stack/get', { from, assistant: 'codex' });
    const stacks = await Promise.all(folders.map(stackIn));
    return stacks.map(({ loaded }) => sorted(loaded.flatMap(({ text }) => factsIn(text))));
  }

  async function check(project, save, command) {
    const { gains = () => [], loses = () => [], shares = [], deletes = [], forAll, moves } = command;
    const present = Object.entries(project).filter(([, text]) => text !== undefined);
    const system = editing({
      ...GIT,
      '.gitignore': '*.local.*\n',
      ...Object.fromEntries(CODE.map((file) => [file, ''])),
      ...Object.fromEntries(present.map(([name, text]) => [name, text && name.endsWith('.md') ? save(text) : text])),
    });
    const start = { own: snapshot(system), clone: cloneOf(system) };
    if (moves) system.volume.renameSync(MOVE.from, MOVE.to);
    const unchanged = snapshot(system);
    const plan = await command.plan(system).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    expect(snapshot(system)).toEqual(unchanged);
    if (!plan) return 'refused';

    await apply(system, plan);
    expect(sorted(factsOnDisk(snapshot(system)))).toEqual(sorted(factsOnDisk(start.own), deletes));
    expect(sorted(factsOnDisk(cloneOf(system)))).toEqual(sorted([...factsOnDisk(start.clone), ...shares]));
    for (const { path } of plan.changes) expect(plan.outcome).toContain(path.split('/').at(-1));
    if (!plan.sideEffects.length) {
      const rename = (file) => (moves ? file.replace('src/api', 'src/server') : file);
      const own = await factsByFile(start.own);
      const theirs = await factsByFile(start.clone);
      expect((await factsByFile(snapshot(system), rename)).map((facts) => sorted(facts))).toEqual(
        CODE.map((file, index) => sorted([...own[index], ...gains(file)], loses(file))),
      );
      expect((await factsByFile(cloneOf(system), rename)).map((facts) => sorted(facts))).toEqual(
        CODE.map((file, index) => sorted([...theirs[index], ...shares], forAll ? loses(file) : [])),
      );
      expect(headingsByFact(snapshot(system))).toEqual(headingsByFact(start.own));
      if (project['~/.codex/config.toml'] !== undefined) {
        const folders = [APP, 'src/api'];
        expect(await factsOfCodex(snapshot(system), folders.map(rename))).toEqual(
          await factsOfCodex(start.own, folders),
        );
      }
    }
    const undone = await undo(system, plan);
    if (!moves && !plan.sideEffects.length) expect(undone.plan?.sideEffects ?? []).toEqual([]);
    expect(snapshot(system)).toEqual(unchanged);
    return plan.sideEffects.length ? 'asked' : 'applied';
  }

  test.each(Object.keys(COMMANDS))(
    '%s changes only what it is meant to, or asks, and is undone to the byte',
    async (name) => {
      const ends = [];
      const property = fc.asyncProperty(projects, savedAs, async (project, save) => {
        ends.push(await check(project, save, COMMANDS[name]));
      });
      await fc.assert(property, { seed: SEED, numRuns: 15 });
      expect(ends).toContain('applied');
    },
  );
});

describe('moving random text loses none, and undo restores every byte', () => {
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
  const holds = (property) => fc.assert(property, { seed: SEED, numRuns: 40 });

  async function expectSafe(system, plan, texts) {
    const before = snapshot(system);
    const shrinks = plan.changes.map(({ before: old = '', after = '' }) => after.length < old.length);
    expect(shrinks).toEqual(shrinks.toSorted());
    await apply(system, plan);
    const left = Object.values(snapshot(system)).flatMap(linesOf);
    for (const each of texts.flatMap(linesOf))
      expect(left.splice(left.includes(each) ? left.indexOf(each) : left.length, 1)).toEqual([each]);
    await undo(system, plan);
    expect(snapshot(system)).toEqual(before);
  }

  test('promote', () => {
    const targets = fc.constantFrom('project', 'user', { name: 'r', patterns: ['*.ts'] }, { name: 'r', patterns: [] });
    return holds(
      fc.asyncProperty(text, text, fc.boolean(), targets, async (body, claude, bare, target) => {
        const notes = inMemory({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': bare ? body : note('a', body) });
        const system = editing({ ...notes, 'CLAUDE.md': claude, 'a.ts': '' });
        const plan = await system.ask('edits/promote', { note: A, target });
        await expectSafe(system, plan, [claude, bare ? '' : 'about a']);
        // The note's headings get other marks. All else arrives, in order.
        const unmarked = (it) => it.replace(/^#+ |^---\r?$/gm, '').replace(/\s/g, '');
        expect(plan.changes.map(({ after = '' }) => unmarked(after)).join()).toContain(unmarked(body));
      }),
    );
  });

  test('extract', () =>
    holds(
      fc.asyncProperty(text, fc.nat(), fc.nat(60), async (claude, at, length) => {
        const system = editing({ 'CLAUDE.md': claude, 'a.ts': '' });
        const start = at % claude.length;
        const part = { path: absolute('CLAUDE.md'), start, text: claude.slice(start, start + length) };
        const plan = await system
          .ask('edits/extractToRule', { part, rule: { name: 'r', patterns: ['*.ts'] } })
          .catch((error) => fc.pre(!/no text|comment/.test(error.message)) ?? Promise.reject(error));
        await expectSafe(system, plan, [claude]);
      }),
    ));

  test('the judge asks about a random edit exactly if it loses a line, or puts one under another heading', () => {
    const LINES = ['# Always', '- one', '- two', '# Never', '- three', '- four'];
    const filed = (lines) =>
      lines.flatMap((it, index) =>
        it.startsWith('-') ? `${lines.slice(0, index).findLast((above) => above.startsWith('#'))} ${it}` : [],
      );
    return holds(
      fc.asyncProperty(fc.shuffledSubarray(LINES, { minLength: 5 }), async (lines) => {
        const system = editing({ 'CLAUDE.md': LINES.join('\n') });
        const changes = [{ path: absolute('CLAUDE.md'), before: LINES.join('\n'), after: lines.join('\n') }];
        const { sideEffects } = await judged(system, { title: 'Try', changes });
        expect(sideEffects.length > 0).toBe(filed(LINES).some((it) => !filed(lines).includes(it)));
      }),
    );
  });

  test('rename', () =>
    holds(
      fc.asyncProperty(text, async (body) => {
        const system = editing(inMemory({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': note('a', body) }));
        await expectSafe(system, await system.ask('edits/renameNote', { note: A, name: 'bbb' }), [body]);
      }),
    ));

  test('remember', () =>
    holds(
      fc.asyncProperty(text, async (body) => {
        const system = editing();
        await system.run('remember', { name: 'a', type: 'user', text: body });
        expect((await system.ask('notes/stores'))[0].notes).toMatchObject([
          { type: 'user', reach: 'indexed', description: body.replace(/\s+/g, ' ').trim() },
        ]);
      }),
    ));
});
