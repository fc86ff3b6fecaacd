// The short cuts that make a whole project quick must give the answers of the plain way.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesOfPattern, matchingFiles, searchOf } from '../../src/analysis/matching-files';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { typedPatternProblem } from '../../src/assistants/claude-code/patterns';
import { Pacer } from '../../src/base/pacer';
import { typedPatterns } from '../../src/formats/pattern-flaws';
import { describePattern } from '../../src/assistants/claude-code/words/patterns';
import { listOf } from '../../src/formats/scope';
import { isShared } from '../../src/workspace/git/sharing';
import { isMatch } from '../../src/workspace/patterns/gitignore-list';
import { KnownMatches } from '../../src/workspace/patterns/line-classes';
import { PathClasses } from '../../src/workspace/patterns/path-classes';
import { scanProject } from '../../src/workspace/scan';
import { APP, loadedPaths, machine, scoped } from '../support/machine';

const FOLDERS = ['', 'apps/', 'apps/web/', 'apps/web/test/', 'apps/Admin/', 'libs/', 'libs/test/', 'libs/apps/web/'];
const FILES = FOLDERS.flatMap((folder) => ['main.ts', 'page.tsx', 'test'].map((name) => folder + name)).filter(
  (file) => !FOLDERS.includes(`${file}/`),
);
const EMPTY_FILES = Object.fromEntries(FILES.map((file) => [file, '']));
const SEEDED = { seed: 20261231 };

const names = fc.constantFrom('apps', 'web', 'admin', 'test', 'test/', '*', '**', '*.ts', '*.tsx', 'main.*', 'app');
const pattern = fc
  .tuple(fc.constantFrom('', '', '/', '!'), fc.array(names, { minLength: 1, maxLength: 3 }))
  .map(([start, parts]) => start + parts.join('/'));
const patterns = fc.array(pattern, { minLength: 1, maxLength: 3 });
const imports = fc
  .subarray(['a.md', 'b.md', '.claude/rules/one.md'])
  .map((it) => it.map((name) => `@${APP}/${name}\n`).join(''));
const rule = fc.tuple(patterns, imports).map(([list, text]) => scoped(...list) + text);
const memory = imports.map((text) => `memory\n${text}`);

test('coverage says of each file what a fresh stack says', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        '.claude/rules/one.md': rule,
        '.claude/rules/two.md': rule,
        '~/.claude/rules/mine.md': rule,
        'apps/.claude/rules/nested.md': rule,
        'apps/web/CLAUDE.md': memory,
        'apps/Admin/CLAUDE.md': memory,
        'libs/CLAUDE.md': memory,
        'a.md': rule,
        'b.md': memory,
      }),
      async (instructions) => {
        const files = { ...EMPTY_FILES, ...instructions };
        const launch = await machine(files).launch();
        const coverage = claudeCode.coverage(launch);
        for (const folder of (await scanProject(launch, new Pacer())).folders) {
          const additions = await coverage.of(folder, new Pacer());
          const fresh = machine(files);
          for (const [index, name] of folder.files.entries()) {
            const { loaded } = await fresh.stack(folder.relative + name);
            const expected = loaded.filter(({ when }) => when === 'read').map(({ source }) => source.path);
            expect(additions[index].parts.map(({ path }) => path)).toEqual(expected);
          }
        }
      },
    ),
    { ...SEEDED, numRuns: 10 },
  ));

test('launches that share their matches get the coverage that each gets alone', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(pattern, { minLength: 2, maxLength: 5 }).chain((lines) => {
        const list = fc.shuffledSubarray(lines, { minLength: 1 }).map((it) => scoped(...it));
        const names = ['.claude/rules/one.md', '~/.claude/rules/mine.md', 'apps/.claude/rules/nested.md'];
        const files = Object.fromEntries([...names, '.claude/skills/ship/SKILL.md'].map((name) => [name, list]));
        return fc.array(fc.record(files, { requiredKeys: [] }), { minLength: 3, maxLength: 3 });
      }),
      async (variants) => {
        const known = new KnownMatches();
        for (const instructions of variants) {
          const launch = await machine({ ...EMPTY_FILES, ...instructions }).launch();
          const [sharing, alone] = [claudeCode.coverage(launch, known), claudeCode.coverage(launch)];
          for (const folder of (await scanProject(launch, new Pacer())).folders)
            expect(await sharing.of(folder, new Pacer())).toEqual(await alone.of(folder, new Pacer()));
        }
      },
    ),
    { ...SEEDED, numRuns: 25 },
  ));

test('a list gives one verdict for all paths of a class, whichever lists were matched before', () =>
  fc.assert(
    fc.property(fc.array(pattern, { minLength: 2, maxLength: 4 }), (lines) => {
      const known = new KnownMatches();
      for (let count = 1; count <= lines.length; count++) {
        const list = listOf(typedPatterns(lines.slice(0, count).join()));
        const classes = new PathClasses([list], (it) => it, APP, known);
        for (const file of FILES) {
          const nameStart = file.lastIndexOf('/') + 1;
          const { matches } = classes.ofFile(file.slice(0, nameStart), file.slice(nameStart));
          const verdict = list.decide(file);
          expect(matches).toEqual(isMatch(verdict) ? [{ item: list, verdict }] : []);
        }
      }
    }),
    { ...SEEDED, numRuns: 500, examples: [[['apps/*', '!test']], [['*/', '!test/', 'web']]] },
  ));

test('shared ignore chains give the answers of fresh ones', () => {
  const ignoreFile = patterns.map((lines) => lines.join('\n'));
  const names = ['.git/info/exclude', '.gitignore', 'apps/.gitignore', 'libs/apps/.gitignore'];
  return fc.assert(
    fc.asyncProperty(fc.record(Object.fromEntries(names.map((name) => [name, ignoreFile]))), async (ignoreFiles) => {
      const launch = await machine({ ...EMPTY_FILES, '.git/HEAD': '', ...ignoreFiles }).launch();
      const chains = new Map();
      for (const path of FILES.map((file) => `${APP}/${file}`))
        expect(await isShared(launch, path, false, chains)).toBe(await isShared(launch, path));
    }),
    { ...SEEDED, numRuns: 15 },
  );
});

test('a file that a package imports is no longer an import of the rule, for that package alone', async () => {
  const it = machine({
    '.claude/rules/r.md': `${scoped('*.ts')}@../../guide.md`,
    'guide.md': scoped('*.css'),
    'a/CLAUDE.md': '@../guide.md',
    'b/CLAUDE.md': 'b',
  });
  expect(loadedPaths(await it.stack('a/x.css'))).toEqual(['a/CLAUDE.md', 'guide.md']);
  expect(loadedPaths(await it.stack('b/x.css'))).toEqual(['b/CLAUDE.md', 'guide.md']);
  expect(loadedPaths(await it.stack('b/x.ts'))).toEqual(['b/CLAUDE.md', '.claude/rules/r.md']);
});

async function searchIn(files, launchFolder) {
  const launch = await machine(files).launch(launchFolder);
  return searchOf(launch, await scanProject(launch, new Pacer()), new Pacer());
}

test.each([
  ['', ''],
  ['', 'apps/'],
  ['apps/', ''],
])('a search launched in "%s" from the base "%s" finds every file that matches', async (launched, base) => {
  const search = await searchIn(EMPTY_FILES, `${APP}/${launched}`);
  const inReach = FILES.filter((file) => file.startsWith(launched) && file.startsWith(base));
  await fc.assert(
    fc.asyncProperty(patterns, async (lines) => {
      const list = listOf(typedPatterns(lines.join()));
      const { files } = await matchingFiles(search, search.paths.resolve(APP, base), list);
      const expected = inReach.map((file) => file.slice(base.length)).filter((file) => isMatch(list.decide(file)));
      expect(files.toSorted()).toEqual(expected.toSorted());
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test("a pattern's count leaves out files that Claude may not read", async () => {
  const settings = JSON.stringify({ permissions: { deny: ['Read(./secret/**)'] } });
  const search = await searchIn({ 'a.ts': '', 'secret/b.ts': '', '.claude/settings.json': settings });
  const written = typedPatterns('*.ts');
  expect((await filesOfPattern(search, APP, written, written[0])).files).toEqual(['a.ts']);
});

test.each([
  ['**/**/*.ts', 'at any depth under any subfolder of app/', 'x/a.ts', 'a.ts'],
  ['/**/**/*.ts', 'at any depth under any subfolder of app/', 'x/y/a.ts', 'a.ts'],
  ['**/**/test/*.ts', 'directly in any test/ below a subfolder of app/', 'x/test/a.ts', 'test/a.ts'],
  ['/**/test/*.ts', 'directly in any test/', 'x/test/a.ts', 'test/x/a.ts'],
])('the words for %s say what it matches', (text, place, matched, missed) => {
  const written = typedPatterns(text);
  expect(describePattern(written[0], 'app/').phrases).toEqual([`files whose name ends in ".ts", ${place}`]);
  expect([matched, missed].map((file) => isMatch(listOf(written).decide(file)))).toEqual([true, false]);
});

test('a typed pattern is judged as a written one is, and a match clears only what was a suspicion', () => {
  expect(typedPatternProblem('src/**, ./lib/*.ts', true)).toMatch(/cannot start with \.\/\. Write lib\/\*\.ts$/);
  expect(typedPatternProblem('*.ts *.tsx')).toMatch(/Write \*\.ts, \*\.tsx$/);
  expect(typedPatternProblem('*.ts *.tsx', true)).toBeUndefined();
  expect(typedPatternProblem('**')).toBe('That would load at every launch.');
});

test('coverage takes the file of a worktree for the same file of the checkout', async () => {
  const relative = '.claude/worktrees/fix/src/';
  const launch = await machine({
    '.claude/rules/source.md': scoped('src/*.ts'),
    '.claude/rules/config.md': scoped('.claude/**'),
    [`${relative}a.ts`]: '',
  }).launch();
  const path = `${APP}/${relative.slice(0, -1)}`;
  const folder = { path, relative, files: ['a.ts'], unscanned: [], instructionFolder: APP };
  const [{ parts }] = await claudeCode.coverage(launch).of(folder, new Pacer());
  expect(parts.map((part) => part.path)).toEqual([`${APP}/.claude/rules/source.md`]);
});
