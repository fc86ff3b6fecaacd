import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { createDemo } from '../../scripts/editor/sandbox.mjs';
import { project } from '../support/cli';
import { RULE, TOKEN } from '../support/findings';
import { scoped } from '../support/machine';

const BASELINE = '.memory-stack-baseline.json';
const hasLinks = process.platform !== 'win32';

function repository(files) {
  const it = project(files);
  const commit = () => {
    it.git('add', '--all');
    it.git('commit', '--message=Work');
  };
  it.git('init', '--initial-branch=main');
  commit();
  const found = (...args) => it.json('check', ...args).findings.map(({ path, code }) => `${it.relative(path)} ${code}`);
  return { ...it, commit, found };
}

test.each([
  '--format xml',
  '--format text --json',
  '--fail-on grave',
  '--since main --write-baseline',
  '--since nowhere',
  '--assistant nobody',
  'gone.md',
])('wrong use exits 2: %s', (line) => {
  expect(project().run('check', ...line.split(' '))).toMatchObject({ status: 2, stdout: '' });
});

test('three commands take the demo from failing to green', () => {
  const { run, read } = project({}, createDemo());
  expect(run('check')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^\.claude\/rules\/testing\.md:4:6: warning: .*\[pattern-never-matches\]$/m),
  });
  expect(run('check', '--fix').stdout).toMatch(/^\.claude\/rules\/components\.md:2:1: fixed: /m);
  expect(read('.claude/rules/components.md')).toContain('paths:');
  expect(run('check', '--write-baseline').stdout).toMatch(/^Stored \d+ findings? in \.memory-stack-baseline\.json\./);
  expect(run('check')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No findings\./) });
});

test('the grade decides what is printed and what fails', () => {
  const { run, json } = project({ 'CLAUDE.md': 'x\n'.repeat(201), [RULE]: scoped('*.py') });
  const summary = (...args) => {
    const { status, stdout } = run('check', ...args);
    return [status, stdout.split('\n').filter((line) => !line.endsWith(']'))];
  };
  expect(summary()).toEqual([0, ['1 finding, 0 at warning or above.', 'Not shown: 1 hint (see --hints).', '']]);
  expect(summary('--hints')).toEqual([0, ['2 findings, 0 at warning or above.', '']]);
  expect(summary('--fail-on', 'hint')).toEqual([1, ['2 findings, 0 at warning or above.', '']]);
  expect(summary('--quiet')).toEqual([0, ['']]);
  expect(summary('--quiet', '--max-launch-tokens', '1')[0]).toBe(1);
  expect(summary('--max-launch-tokens', '1', '--fail-on', 'never')[0]).toBe(0);
  expect(json('check').findings).toMatchObject([
    { code: 'pattern-matches-no-file', severity: 'information', line: 3, column: 6 },
    { code: 'file-too-long', severity: 'hint', line: 201 },
  ]);
});

test('--fix goes on until no safe fix is left, and keeps JSON apart from its words', () => {
  const it = repository({
    'src/a.ts': '',
    [RULE]: '\uFEFF---\r\nglobs: ./src/**, ./src/*.ts, src/**\r\n---\r\nbody\r\n',
    '.claude/rules/none.md': '---\nglobs: "*.py"\n---\nbody\n',
    'CLAUDE.md': 'a\u202Eb',
  });
  const { stdout, stderr } = it.run('check', '--fix', '--json');
  expect(it.read(RULE)).toContain('\r\npaths:\r\n  - "/src/**, src/*.ts, src/**"\r\n---\r\nbody\r\n');
  expect(stderr.match(/: (not )?fixed: /g).sort()).toEqual([...Array(3).fill(': fixed: '), ': not fixed: ']);
  expect(JSON.parse(stdout).findings.map(({ code }) => code)).toEqual(['rule-always-loads', 'hidden-characters']);
  expect(it.git('diff', '--name-only').trim()).toBe(RULE);
});

test.runIf(hasLinks)('--fix and --write-baseline write nothing through a link out of the project', () => {
  const rule = scoped('./src/**');
  const it = repository({
    'src/a.ts': '',
    '~/theirs/r.md': rule,
    '~/theirs/data.json': '{}',
    '.claude/rules': { symlink: '../../theirs' },
    [BASELINE]: { symlink: '../theirs/data.json' },
  });
  it.run('check', '--fix', '--personal');
  expect(it.run('check', '--write-baseline')).toMatchObject({ status: 2, stderr: expect.stringContaining('outside') });
  expect([it.read('~/theirs/r.md'), it.read('~/theirs/data.json')]).toEqual([rule, '{}']);
});

describe('--since', () => {
  test('reports what the branch brought, from the merge base', () => {
    const it = repository({
      'CLAUDE.md': '@old.md\n',
      'a/CLAUDE.md': 'Some words.\n@old.md\n',
      'b/CLAUDE.md': '@old.md',
    });
    it.git('branch', 'work');
    it.write({ 'b/CLAUDE.md': 'mended on main' });
    it.commit();
    it.git('switch', 'work');
    it.git('mv', 'a', 'moved');
    it.write({ 'CLAUDE.md': '# Title\n\n@new.md\n\n@old.md\n' });
    expect(it.json('check', '--since', 'main').findings).toMatchObject([{ path: it.at('CLAUDE.md'), line: 3 }]);
  });

  test('blames the branch that renamed a script', () => {
    const it = repository({
      'CLAUDE.md': 'Run `npm run types`, then `npm run lost`.\n',
      'package.json': '{ "scripts": { "types": "tsc" } }',
    });
    it.git('switch', '--create', 'work');
    it.write({ 'package.json': '{ "scripts": { "check": "tsc" } }' });
    it.commit();
    expect(it.json('check', '--since', 'main').findings).toMatchObject([
      { message: 'The script types was renamed to check in package.json.' },
    ]);
  });

  test('reports a git mv that leaves an untouched rule matching nothing', () => {
    const it = repository({ [RULE]: scoped('src/api/**'), 'src/api/a.ts': 'export const a = 1;' });
    it.git('switch', '--create', 'work');
    it.git('mv', 'src/api', 'src/server');
    it.commit();
    expect(it.run('check', '--since', 'main')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        'warning: No file matches these paths, so this never loads. src/api was moved to src/server.',
      ),
    });
    expect(it.found('--since', 'HEAD')).toEqual([]);
  });

  test('reports a budget that was passed before only if the total grew, and a secret that was replaced', () => {
    const it = repository({
      'CLAUDE.md': `Some words here.\n${TOKEN}\n`,
      '.memory-stack.json': '{"maxLaunchTokens": 1}',
    });
    it.write({ 'CLAUDE.md': `${TOKEN}\n` });
    expect(it.found('--since', 'main')).toEqual([]);
    it.write({ 'CLAUDE.md': `Some more words than there were here.\n${TOKEN.replace('w', 'v')}\n` });
    expect(it.found('--since', 'main')).toEqual(['CLAUDE.md launch-over-budget', 'CLAUDE.md private-content']);
  });
});

test('a sparse checkout has no false "no file" finding', () => {
  const it = repository({ [RULE]: scoped('docs/**/*.md'), 'docs/a.md': '', 'src/a.ts': '' });
  it.git('sparse-checkout', 'set', 'src', '.claude');
  expect([it.read('docs/a.md'), it.found()]).toEqual([undefined, []]);
});

describe('SARIF', () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  const isValid = ajv.compile({ ...schema, $schema: undefined, id: undefined });

  function sarifOf(it, ...args) {
    const log = JSON.parse(it.run('check', '--sarif', ...args).stdout);
    isValid(log);
    expect(isValid.errors).toBeNull();
    expect(isValid({ ...log, runs: [{ ...log.runs[0], results: [{ level: 'grave' }] }] })).toBe(false);
    return log.runs[0];
  }
  const urisOf = ({ results }) => results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);

  test('has each rule, paths from the root, escaped braces and fingerprints that outlast moved lines', () => {
    const it = repository({ 'my pkg/CLAUDE.md': 'see @gone.md', [`my pkg/${RULE}`]: scoped('*.@(a|b)') });
    const before = sarifOf(it, '--cwd', 'my pkg');
    expect(before.results).toMatchObject([
      { message: { text: expect.stringContaining('only {{a,b}}') } },
      {
        level: 'warning',
        locations: [{ physicalLocation: { region: { startLine: 1, startColumn: 5, endColumn: 13 } } }],
      },
    ]);
    expect(urisOf(before)).toEqual([`my%20pkg/${RULE}`, 'my%20pkg/CLAUDE.md']);
    expect(before.tool.driver.rules[before.results[1].ruleIndex]).toMatchObject({
      id: 'import-not-loaded',
      shortDescription: { text: 'An import loads nothing.' },
      help: { text: expect.stringContaining('missing'), markdown: expect.stringContaining('`') },
    });
    it.write({ 'my pkg/CLAUDE.md': '# Title\r\n\r\nnow see @gone.md' });
    const fingerprintsOf = ({ results }) =>
      results.map(({ partialFingerprints }) => partialFingerprints['memoryStack/v1']);
    expect(fingerprintsOf(sarifOf(it))).toEqual(fingerprintsOf(before));
    expect(new Set(fingerprintsOf(before)).size).toBe(2);
  });

  test('gives GitHub the fingerprint that it reads, one of its own for each of two equal findings', () => {
    const text = 'see @gone.md\n\nsee @gone.md\n';
    const it = repository({ 'CLAUDE.md': text });
    const hashes = () => sarifOf(it).results.map((result) => result.partialFingerprints.primaryLocationLineHash);
    const before = hashes();
    expect(new Set(before).size).toBe(2);
    it.write({ 'CLAUDE.md': `# Title\n\n${text}` });
    expect(hashes()).toEqual(before);
  });

  test.runIf(hasLinks)('names the file behind a link, and no personal file', () => {
    const it = repository({
      '.gitignore': 'CLAUDE.local.md',
      'docs/shared.md': 'see @gone.md',
      'CLAUDE.md': { symlink: 'docs/shared.md' },
      'CLAUDE.local.md': '@gone.md',
      'memory/MEMORY.md': '# Notes',
      'memory/my-health.md': 'x',
      '~/via': { symlink: 'shop' },
    });
    expect(it.found('--personal')).toHaveLength(3);
    const run = sarifOf(it, '--personal', '--cwd', '../via');
    expect(urisOf(run)).toEqual(['docs/shared.md']);
    expect(JSON.stringify(run)).not.toMatch(/my-health|file:/);
  });
});

test('--format github writes workflow commands that a name cannot break out of', () => {
  const { run } = project({ '.git/HEAD': '', 'a,b 100%/CLAUDE.md': 'see @50%0A.md' });
  expect(run('check', '--format', 'github', '--cwd', 'a,b 100%').stdout.split('::')).toEqual([
    '',
    'warning file=a%2Cb 100%25/CLAUDE.md,line=1,endLine=1,col=5,endColumn=14,title=import-not-loaded',
    expect.stringContaining('does not load 50%250A.md'),
  ]);
});
