import { describe, expect, test } from 'vitest';
import { tracked } from '../../support/git';
import { GIT, MEMORY } from '../../support/machine';
import { editing, inMemory, note, snapshot, undo } from '../../support/plans';
import { asLines } from '../../support/transcripts';

const PROJECTS = '/home/dev/.claude/projects';
const memoryOf = (name, files = { 'a.md': note('a') }) => inMemory(files, `${PROJECTS}/-home-dev-${name}/memory`);
const knowing = (...paths) => ({
  '~/.claude.json': JSON.stringify({ projects: Object.fromEntries(paths.map((it) => [it, {}])) }),
});
const startedIn = (name, cwd) => ({ [`${PROJECTS}/-home-dev-${name}/1.jsonl`]: asLines([{ type: 'x' }, { cwd }]) });

test('a project is gone only if Claude Code wrote its path down, and no path of that name is there', async () => {
  const system = editing({
    ...Object.assign({}, ...['app', 'my-blog', 'old', 'moved', 'a-b', 'unknown'].map((name) => memoryOf(name))),
    ...knowing('/home/dev/my.blog', '/home/dev/old', '/home/dev/a-b', '/home/dev/synced'),
    ...startedIn('moved', '/home/dev/moved'),
    ...startedIn('a-b', '/home/dev/a/b'),
    ...startedIn('unknown', '/somewhere/else'),
    '~/my.blog/x': '',
    '~/a/b/x': '',
    '~/synced/.claude/settings.local.json': '{"autoMemoryDirectory":"~/sync"}',
    '~/sync/a.md': 'x',
  });
  const projects = await system.ask('notes/otherProjects');
  expect(Object.fromEntries(projects.map((it) => [it.shownName, [it.isGone, it.mayBeThisOne]]))).toEqual({
    '~/my.blog': [false, false],
    '~/a/b': [false, false],
    '~/synced': [false, false],
    '~/old': [true, true],
    '~/moved': [true, true],
    '-home-dev-unknown': [false, true],
  });
});

test('the search takes in other projects only when asked', async () => {
  const system = editing({
    'CLAUDE.md': 'port 8443',
    ...memoryOf('blog', { 'a.md': 'port 8443' }),
    '~/blog/x': '',
    ...knowing('/home/dev/blog'),
  });
  const search = async (allProjects) =>
    (await system.ask('search/find', { within: 'all', phrase: 'port 8443', most: 9, allProjects })).hits;
  expect(await search(false)).toHaveLength(1);
  expect(await search(true)).toMatchObject([
    { name: 'CLAUDE.md' },
    { name: '~/blog: a.md', seen: 'only in that project' },
  ]);
});

describe('the same note in several projects', () => {
  const files = {
    ...memoryOf('app', { 'MEMORY.md': '- [tabs](tabs.md) — indent\n', 'tabs.md': 'Use tabs.\n' }),
    ...memoryOf('blog', {
      'MEMORY.md': '- [t](t.md) — even in YAML\n- keep\n',
      't.md': '---\nname: t\n---\nUse\r\ntabs.',
    }),
    ...memoryOf('site', { 'tabs.md': 'Use no tabs.\n' }),
  };

  test("goes to the user's CLAUDE.md once, with what each copy's entry says", async () => {
    const system = editing(files);
    const before = snapshot(system);
    const plan = await system.run('promoteCopies', { note: `${MEMORY}/tabs.md` });
    expect(plan.sideEffects).toEqual([]);
    expect(system.read('/home/dev/.claude/CLAUDE.md')).toBe('## tabs\n\neven in YAML\n\nindent\n\nUse tabs.\n');
    expect(Object.keys(snapshot(system)).filter((path) => /\/t(abs)?\.md/.test(path))).toEqual([
      `${PROJECTS}/-home-dev-site/memory/tabs.md`,
    ]);
    expect(system.read(`${PROJECTS}/-home-dev-blog/memory/MEMORY.md`)).toBe('- keep\n');
    await undo(system, plan);
    expect(snapshot(system)).toEqual(before);
  });

  test('is not added where it stands already', async () => {
    const text = 'indent\n\neven in YAML\n\nUse tabs.\n';
    const system = editing({ ...files, '~/.claude/CLAUDE.md': text });
    await system.run('promoteCopies', { note: `${MEMORY}/tabs.md` });
    expect(system.read('/home/dev/.claude/CLAUDE.md')).toBe(text);
  });
});

describe('Move Auto Memory', () => {
  const SYNC = '/home/dev/sync/app';
  const own = {
    'MEMORY.md': '\uFEFF# Index\r\n\r\n- [a](a.md) — one\r\n- [b](b.md) — two',
    'a.md': note('a', 'A'),
    'b.md': note('b', 'B here'),
  };
  const filesIn = (system, folder) =>
    Object.fromEntries(
      Object.entries(snapshot(system)).flatMap(([path, text]) =>
        path.startsWith(`${folder}/`) ? [[path.slice(folder.length + 1), text]] : [],
      ),
    );
  const move = (system, folder = SYNC) => system.run('moveMemory', { folder });

  test('moves every file as it is, sets the local setting, and can be undone', async () => {
    const all = { ...own, 'pictures/plan.svg': '<svg/>' };
    const system = editing({ ...GIT, ...inMemory(all) });
    const before = snapshot(system);
    const plan = await move(system);
    expect(plan.sideEffects).toEqual([]);
    expect([filesIn(system, SYNC), filesIn(system, MEMORY)]).toEqual([all, {}]);
    expect(JSON.parse(system.read('/home/dev/app/.claude/settings.local.json'))).toEqual({
      autoMemoryDirectory: '~/sync/app',
    });
    expect(await system.loads()).toEqual(['~/sync/app/MEMORY.md']);
    expect((await undo(system, plan)).plan.sideEffects).toEqual([]);
    expect(snapshot(system)).toEqual(before);
  });

  test('on a second machine it merges, losing nothing', async () => {
    const there = {
      'MEMORY.md': '# Index\n\n- [a](a.md) — one\n- [b](b.md) — other\n',
      'a.md': own['a.md'],
      'b.md': note('b', 'B there'),
      'x.txt': 'there',
    };
    const system = editing({
      ...inMemory({ ...own, 'x.txt': 'here', '.kept.json': '{"a.md":"1"}' }),
      ...inMemory({ ...there, '.kept.json': '{"b.md":"2"}' }, SYNC),
    });
    expect((await move(system)).sideEffects).toEqual([]);
    expect(filesIn(system, SYNC)).toEqual({
      ...there,
      'MEMORY.md': `${there['MEMORY.md']}- [b](b-recovered.md) — two\n`,
      'b-recovered.md': own['b.md'].replace('name: b', 'name: b-recovered'),
      'x-recovered.txt': 'here',
      '.kept.json': '{\n  "b.md": "2",\n  "a.md": "1"\n}\n',
    });
    expect(filesIn(system, MEMORY)).toEqual({});
  });

  test.each(['https://$.example.com/board', '../$/guide.md'])(
    'a note that differs only in %s is kept',
    async (link) => {
      const linking = (place) => ({ 'a.md': note('a', `See [it](${link.replace('$', place)}).`) });
      const system = editing({ ...inMemory(linking('here')), ...inMemory(linking('there'), SYNC) });
      await move(system);
      expect(filesIn(system, SYNC)['a-recovered.md']).toMatch(/\bhere\b/);
    },
  );

  test('a machine without notes only gets the setting', async () => {
    const system = editing(inMemory(own, SYNC));
    expect(await move(system)).toMatchObject({
      changes: [{ path: '/home/dev/app/.claude/settings.local.json' }],
      sideEffects: [],
    });
    expect(await system.loads()).toEqual(['~/sync/app/MEMORY.md']);
  });

  test('a folder that all projects use is copied, not emptied', async () => {
    const system = editing({
      '~/.claude/settings.json': '{"autoMemoryDirectory":"~/all"}',
      ...inMemory(own, '/home/dev/all'),
    });
    await move(system);
    expect([filesIn(system, SYNC), filesIn(system, '/home/dev/all')]).toEqual([own, own]);
  });

  test('asks before other Markdown becomes memory', async () => {
    const system = editing({ ...inMemory(own), [`${SYNC}/diary.md`]: 'Dear diary' });
    expect((await system.ask('edits/moveMemory', { folder: SYNC })).sideEffects).toEqual([
      expect.stringContaining('would take them for notes'),
    ]);
  });

  test.each([
    ['/home/dev/app/notes', /shared through the project's git/],
    ['/home/dev/link/notes', /shared through the project's git/],
    ['/home/dev/app/half', /shared through the project's git/],
    ['/home/dev', /no folder that Claude Code takes/],
    [MEMORY, /already/],
    [`${MEMORY}/inner`, /overlaps/],
    ['/home/dev/.claude', /overlaps/],
  ])('refuses %s', async (folder, reason) => {
    const system = editing({
      ...tracked('.gitignore'),
      '.gitignore': 'half/MEMORY.md\n',
      '~/link': { symlink: '/home/dev/app' },
      ...inMemory(own),
    });
    await expect(move(system, folder)).rejects.toThrow(reason);
  });

  test('takes a folder of the project that git ignores', async () => {
    const system = editing({ ...tracked('.gitignore'), '.gitignore': 'notes/\n', ...inMemory(own) });
    await move(system, '/home/dev/app/notes');
    expect(await system.loads()).toEqual(['notes/MEMORY.md']);
  });
});
