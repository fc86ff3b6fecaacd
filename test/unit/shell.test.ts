import { expect, test } from 'vitest';
import { LIMITS } from '../../src/base/limits';
import { readShell } from '../../src/formats/shell';

const summary = async (text) =>
  (await readShell(text)).map(({ words, folders }) =>
    [folders.join('/'), ...words.map(({ value }) => value)].join(' '),
  );

test('a cd holds for the commands after it, and ends with its subshell', async () => {
  expect(await summary('cd a && A=1 make "b c" # d\n(cd e; ls) | wc\necho $(pwd)')).toEqual([
    ' cd a',
    'a make b c',
    'a cd e',
    'a/e ls',
    'a wc',
    'a echo $(pwd)',
    'a pwd',
  ]);
});

test('tells outputs and variables from plain words, and keeps offsets with CRLF', async () => {
  const text = "cat \\\r\n  $A '$b' > out\r\n";
  const [{ words, outputs }] = await readShell(text);
  expect(words.map(({ isLiteral }) => isLiteral)).toEqual([true, false, true]);
  expect(outputs.map(({ start, end }) => text.slice(start, end))).toEqual(['out']);
});

test('refuses what is past the limits', async () => {
  expect(await readShell('a'.repeat(LIMITS.shellCharacters + 1))).toBeUndefined();
  expect(await readShell(`${'$('.repeat(5000)}a${')'.repeat(5000)}`)).toBeUndefined();
});
