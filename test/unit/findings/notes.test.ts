import { expect, test } from 'vitest';
import { describeFindings, INDEX, lines } from '../../support/findings';
import { machine, MEMORY, short } from '../../support/machine';
import { ofCode } from '../../support/plans';

const FOUND = {
  'index-cut': [
    [{ [INDEX]: `${lines(100, '- entry\n\n')}- newest\n` }, '- newest', { gets: '- newest' }],
    [
      { [INDEX]: `# Index\n${lines(199, '- [A](a.md)\n')}- newest\n`, [`${MEMORY}/a.md`]: 'a' },
      '- newest',
      { gets: '- newest', remains: true },
    ],
  ],
  'note-not-indexed': [
    [
      { [INDEX]: '# Index', [`${MEMORY}/my note.md`]: '---\ndescription: the hook\n---\nx' },
      '---',
      { gets: '- [my note](my%20note.md) — the hook' },
    ],
  ],
  'index-link-broken': [
    [{ [INDEX]: '- ⚠️ [A](~/a.md) —\n  gone\n' }, '~/a.md', {}],
    [{ [INDEX]: '# Index\n- [A](a.md) — gone\n' }, 'a.md', { keeps: '# Index\n' }],
    [
      { [INDEX]: '- [A](my_note.md) see my-note.md\n', [`${MEMORY}/my-note.md`]: 'x' },
      'my_note.md',
      { gets: '(my-note.md)' },
    ],
  ],
};

const NEAR_MISSES = {
  'index-cut': [{ [INDEX]: `<!-- c -->\n${lines(200)}\n\n` }],
  'note-not-indexed': [
    { [`${MEMORY}/a.md`]: 'listed by Claude Code' },
    {
      [INDEX]: `- [A](${short(MEMORY)}/a.md)\n- ${short(MEMORY)}/b.md`,
      [`${MEMORY}/a.md`]: 'a',
      [`${MEMORY}/b.md`]: 'b',
    },
    { [INDEX]: 'See a.md.', [`${MEMORY}/a.md`]: 'see [[b]]', [`${MEMORY}/b.md`]: 'x' },
  ],
  'index-link-broken': [
    { [INDEX]: '- [[later]] [web](https://example.com/a.md) `[x](code.md)` [A](a.md#top)', [`${MEMORY}/a.md`]: 'x' },
  ],
};

describeFindings(FOUND, NEAR_MISSES);

test('notes that wait for a shorter index make one warning', async () => {
  const gradesWith = async (index) => {
    const system = machine({ [INDEX]: index, [`${MEMORY}/a.md`]: 'a', [`${MEMORY}/b.md`]: 'b' });
    return (await ofCode(system, 'note-not-indexed')).map(({ severity }) => severity);
  };
  expect(await gradesWith(lines(10))).toEqual(['warning', 'warning']);
  expect(await gradesWith(lines(210))).toEqual(['warning', 'hint']);
});

test.each([
  [110, []],
  [230, [expect.stringContaining('the last 30 lines would still not load')]],
])('removing the blank lines between %i entries says whether that is enough', async (entries, remarks) => {
  const [finding] = await ofCode(
    machine({ [INDEX]: lines(100, '- entry\n\n') + lines(entries - 100, '- new\n') }),
    'index-cut',
  );
  expect((await finding.fixes())[0]).toMatchObject({ id: 'remove-blank-lines', remarks });
});
