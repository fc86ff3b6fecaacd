import { expect, test } from 'vitest';
import { DOCUMENT } from '../../src/formats/document-reader';
import { absolute, machine } from '../support/machine';

test('an engine over another shares its parses, but for a file that differs', async () => {
  const { engine, write, calls } = machine({ 'same.md': 'Same.', 'saved.md': 'Old.', 'typed.md': 'Old.' });
  const parse = async ({ disk }, name) => (await disk.read(absolute(name), DOCUMENT)).value;
  const same = await parse(engine, 'same.md');
  await parse(engine, 'saved.md');
  await parse(engine, 'typed.md');

  write('saved.md', 'Saved since.');
  const above = engine.over({}).over({});
  await above.disk.setBuffer(absolute('typed.md'), 'Typed.');
  calls.length = 0;

  expect(await parse(above, 'same.md')).toBe(same);
  expect(calls).not.toContain('read same.md');
  expect((await parse(above, 'saved.md')).source).toBe('Saved since.');
  expect((await parse(above, 'typed.md')).source).toBe('Typed.');
});
