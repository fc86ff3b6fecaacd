import { describeFindings, INDEX, lines } from '../../support/findings';
import { MEMORY, short } from '../../support/machine';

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
