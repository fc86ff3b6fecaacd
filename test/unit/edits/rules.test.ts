import { describe, expect, test } from 'vitest';
import { proposePatterns } from '../../../src/features/claude-code/edits/new-rule';
import { CODE, RULE } from '../../support/findings';
import { tracked } from '../../support/git';
import { absolute, APP, GIT } from '../../support/machine';
import { editing } from '../../support/plans';

describe('a new rule', () => {
  test.each(['src/api/a.test.ts', 'Makefile', 'app/[id]/(x), {y}/page.tsx', '#a/!b/---/文档.md', 'a b/.env'])(
    'matches %s with each pattern proposed for it',
    async (file) => {
      for (const pattern of proposePatterns(file)) {
        const system = editing();
        await system.run('newRule', { rule: { name: 'r', patterns: [pattern] } });
        expect([pattern, await system.loads(file)]).toEqual([pattern, [RULE]]);
      }
    },
  );

  test('has its typed patterns counted from its base folder', async () => {
    const system = editing({ ...GIT, ...CODE });
    const setting = await system.ask('edits/ruleSetting', { from: 'src', origin: { file: absolute('src/a.ts') } });
    expect(setting.shownBase).toBe('app/src/');
    const typed = (text) => system.ask('edits/tryPatterns', { from: 'src', base: setting.base, text });
    expect(await typed('gen/**, *.test.ts')).toMatchObject({ patterns: ['gen/**', '*.test.ts'], files: 2 });
    expect(await typed('src/**')).toMatchObject({ files: 0 });
    expect((await typed('./gen')).problem).toContain('never matches');
    expect((await typed('**')).problem).toContain('every launch');
  });

  test('has its name checked in the box', async () => {
    const system = editing({ [RULE]: 'x' });
    const problemOf = (name) => system.ask('edits/ruleNameProblem', { rulesFolder: `${APP}/.claude/rules`, name });
    expect([await problemOf('r'), await problemOf('s')]).toEqual([expect.stringContaining('exists'), undefined]);
  });
});

describe('extracting', () => {
  const sectionsOf = (system, name = 'CLAUDE.md') => system.ask('edits/parts', { path: absolute(name) });

  /** `chosen` is a section's title, or selected text. */
  async function extracted(files, chosen, { name = 'CLAUDE.md', patterns = ['src/**'] } = {}) {
    const system = editing({ ...CODE, ...files });
    const selected = { path: absolute(name), start: files[name].indexOf(chosen), text: chosen };
    const part = (await sectionsOf(system, name)).find(({ title }) => title === chosen) ?? selected;
    const plan = await system.run('extractToRule', { part, rule: { name: 'r', patterns } });
    return { system, plan, rest: system.read(name), moved: system.read(RULE)?.replace(/^---[^]*?---\s*/, '') };
  }

  test('moves a section, proposes what it names, and keeps its imports resolving', async () => {
    const files = {
      'CLAUDE.md': '# App\r\n\r\n## Data\r\n\r\nIn src/gen, see @docs/my\\ db.md. Ask @team.\r\n\r\n## Rest\r\n',
      'docs/my db.md': 'db',
    };
    const before = editing({ ...CODE, ...files });
    const origin = { part: (await sectionsOf(before))[1] };
    expect((await before.ask('edits/ruleSetting', { origin })).proposals).toEqual(['src/gen/**']);
    const { system, plan, rest, moved } = await extracted(files, 'Data');
    expect(rest).toBe('# App\r\n\r\n## Rest\r\n');
    expect(moved).toContain('see @../../docs/my\\ db.md. Ask @team.\r\n');
    expect(await system.loads('src/a.ts')).toEqual(['CLAUDE.md', 'docs/my db.md', RULE]);
    expect(plan).toMatchObject({
      sideEffects: [],
      remarks: [
        expect.stringContaining('imports load as before'),
        expect.stringContaining('adds the warning import-escapes-scope'),
      ],
    });
  });

  test('finds setext headings, and none in a fence', async () => {
    const system = editing({
      'CLAUDE.md': 'A\n===\n1. Run\n\n    ```sh\n    x\n    ```\n\n~~~\n~~~ x\n# no\n~~~\n\nB\n---\n',
    });
    expect((await sectionsOf(system)).map(({ title, line }) => [title, line])).toEqual([
      ['A', 1],
      ['B', 14],
    ]);
  });

  test.each(['Build\n```sh\none', 'two\n```\nDone'])(
    'takes the whole fence that the selection %j cuts',
    async (text) => {
      const { plan, rest, moved } = await extracted(
        { 'CLAUDE.md': 'Top\n\nBuild\n```sh\none\ntwo\n```\nDone\n' },
        text,
      );
      expect(moved).toContain('```sh\none\ntwo\n```');
      expect(rest).not.toContain('```');
      expect(plan.remarks).toEqual([expect.stringContaining('widened')]);
    },
  );

  test('keeps relative, reference and heading links right on both sides', async () => {
    const { rest, moved } = await extracted(
      {
        'CLAUDE.md': [
          '# Top\n[down](#data) [both][b]\n',
          '# Data\n[a](./docs/a.md#x) ![i](i.png) [w](https://example.com) [up](#top) [r][guide] `[c](c.md)`\n\n[b]: b.md\n',
          '# End\n\n[guide]: <docs/the guide.md> "Title"\n',
        ].join('\n'),
      },
      'Data',
    );
    expect(moved).toBe(
      '# Data\n[a](../../docs/a.md#x) ![i](../../i.png) [w](https://example.com) [up](../../CLAUDE.md#top) [r][guide] `[c](c.md)`\n\n' +
        '[b]: ../../b.md\n\n[guide]: <../../docs/the guide.md> "Title"\n',
    );
    expect(rest).toBe(
      '# Top\n[down](.claude/rules/r.md#data) [both][b]\n\n\n[b]: b.md\n\n# End\n\n[guide]: <docs/the guide.md> "Title"\n',
    );
  });

  test('keeps HTML links, footnotes and the import of a file that only teammates have', async () => {
    const text = '# Top\n\n# Data\n<img src="i.png"> Why[^a] @local.md\n\n# End\n\n[^a]: Because it is so.\n';
    const { moved } = await extracted({ 'CLAUDE.md': text }, 'Data');
    expect(moved).toContain('<img src="../../i.png"> Why[^a] @../../local.md\n');
    expect(moved).toContain('[^a]: Because it is so.');
  });

  test('refuses a pattern that matches nothing, except for a rule of the user', async () => {
    const options = { patterns: ['**/*.py'] };
    await expect(extracted({ 'CLAUDE.md': 'a\n# B\nb' }, 'B', options)).rejects.toThrow('match no file');
    const name = '~/.claude/CLAUDE.md';
    const { system } = await extracted({ [name]: 'a\n# B\nb' }, 'B', { ...options, name });
    expect(await system.loads('x.py')).toEqual([name, '~/.claude/rules/r.md']);
  });

  test('reports the measured cost, also where it grows', async () => {
    const { plan } = await extracted({ 'CLAUDE.md': `a\n# B\n${'word '.repeat(50)}` }, 'B');
    const [, before, after] = /launch goes from ~(\d+) to ~(\d+) token/.exec(plan.outcome).map(Number);
    expect(before - after).toBeGreaterThan(40);
    const grown = await extracted({ 'CLAUDE.md': 'x\n', 'AGENTS.md': 'word '.repeat(50) }, 'x');
    expect(grown.plan.outcome).toMatch(/launch goes from ~\d to ~\d\d tokens/);
    expect(grown.plan.sideEffects).toEqual([expect.stringMatching(/^AGENTS.md now loads at launch/)]);
  });

  test('does not turn what is left into front matter', async () => {
    const { system } = await extracted({ 'CLAUDE.md': 'Go\n\n---\nkeep: this\n\n---\nand this' }, 'Go\n\n');
    expect((await system.stack()).loaded[0].text).toContain('keep: this');
  });

  test.each([
    ['CLAUDE.local.md', GIT],
    ['CLAUDE.md', { ...GIT, '.git/info/exclude': 'CLAUDE.md' }],
  ])('from a private %s keeps the rule out of git', async (name, git) => {
    const { system } = await extracted({ ...git, [name]: 'a\nprivate\n' }, 'private', { name });
    expect(system.read('.gitignore')).toBe('.claude/rules/r.md\n');
  });

  test('does not take shared text to where teammates would lose it', async () => {
    const files = { ...tracked('CLAUDE.md'), '.gitignore': '.claude/', 'CLAUDE.md': 'a\nshared\n' };
    await expect(extracted(files, 'shared')).rejects.toThrow('For teammates');
  });

  test('from AGENTS.md asks if Codex would lose the text', async () => {
    const files = { ...GIT, 'AGENTS.md': 'a\nshared\n', '~/.codex/config.toml': '' };
    const { plan } = await extracted(files, 'shared', { name: 'AGENTS.md' });
    expect(plan.sideEffects).toEqual([expect.stringMatching(/^Codex reads AGENTS.md too/)]);
  });

  test('finds its text again after Claude wrote above it, and refuses if the text itself changed', async () => {
    const system = editing({ ...CODE, 'CLAUDE.md': '# A\na\n# B\nb\n' });
    const [first, second] = await sectionsOf(system);
    system.write('CLAUDE.md', '# A\nClaude wrote this\n# B\nb\n');
    const extract = (part) => system.run('extractToRule', { part, rule: { name: 'r', patterns: ['*.ts'] } });
    await expect(extract(first)).rejects.toThrow('has changed');
    await extract(second);
    expect(system.read('CLAUDE.md')).toBe('# A\nClaude wrote this\n');
  });
});
