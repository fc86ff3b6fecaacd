// Our reading of ignore files, held to git's own on random lines.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../scripts/editor/sandbox.mjs';
import { gitExpressionOf } from '../../src/workspace/patterns/git-line';
import { GitignoreList, isMatch } from '../../src/workspace/patterns/gitignore-list';

const PIECES = [
  ...'a a b B d 1 . - ! ^ ] [ * * ? / / \\ \\d \\* ( + $ { /**/ **/ /**'.split(' '),
  ...'[ab] [!a] [^b] [a-d] [d-a] [!]] []a] [a-] [\\]] [[:digit:]] [![:upper:]] [[:no:]] [/]'.split(' '),
  ' ',
  '\\ ',
];
const NAMES = ['a', 'b', 'B', 'd', '1', 'ab', 'a.b', '!', ']', '-', 'a b', '(+$'];
const FILES = [...NAMES.map((name) => `${name}b`), ...['a', 'b/a', '1/a/b'].flatMap((at) => [`${at}/d`, `${at}/]a`])];

const line = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 })
  .map((pieces) => pieces.join(''))
  // Two slips of git's own: two stars after the plain start of a name, and an escaped capital where case is ignored.
  .filter((text) => !/[^/]\*\*|\\B/.test(text));

test.each([false, true])('a file is ignored exactly when git says so (ignoreCase: %s)', (ignoreCase) => {
  const sandbox = createSandbox();
  onTestFinished(sandbox.remove);
  sandbox.git('init');
  const lists = fc.sample(fc.array(line, { minLength: 1, maxLength: 3 }), { numRuns: 1500, seed: 20270101 });
  const files = [...NAMES, ...FILES];
  for (const [index, lines] of lists.entries()) sandbox.write({ [`${index}/.gitignore`]: `${lines.join('\n')}\n` });
  const input = lists.flatMap((_, index) => files.map((file) => `${index}/${file}\0`)).join('');
  const args = ['-c', `core.ignoreCase=${ignoreCase}`, 'check-ignore', '--no-index', '--stdin', '-z'];
  const { stdout } = spawnSync('git', args, { cwd: sandbox.project, env: sandbox.env, input, encoding: 'utf8' });
  const ignored = new Set(stdout.split('\0'));

  const differences = lists.flatMap((lines, index) => {
    const list = new GitignoreList(
      lines.map((text) => ({ text, owner: undefined })),
      ignoreCase,
      gitExpressionOf,
    );
    const wrong = files.filter((file) => isMatch(list.decide(file)) !== ignored.has(`${index}/${file}`));
    return wrong.length ? [JSON.stringify({ lines, wrong })] : [];
  });
  expect(ignored.size).toBeGreaterThan(1000);
  expect(differences).toEqual([]);
});
