import { describe, expect, test } from 'vitest';
import { describeFindings, RULE } from '../../support/findings';
import { machine } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';

const LONG =
  'Every handler checks its input with a schema before it touches the database, and answers a wrong input with status 422 and the name of the wrong field.';
const WRAPPED = LONG.replace(' and answers', '\nand answers');
const ITEMS = [
  '- Run the whole test suite before every commit that you make.',
  '- Keep each migration reversible, and test both directions.',
  '- Name a branch after the ticket that it is meant to close.',
  '- Never log a request body, since it may hold personal data.',
];
const EXTRA = '- Put every new endpoint behind a feature flag at first.';
const list = (...items) => `# Rules\n\n${items.join('\n')}\n`;
const scopedTo = (pattern, text) => `---\npaths:\n  - "${pattern}"\n---\n${text}\n`;
const ofCode = async (system, code) => (await findingsOf(system)).filter((finding) => finding.code === code);

describeFindings(
  {
    'duplicate-text': [
      [
        { 'CLAUDE.md': `${WRAPPED}\n`, [RULE]: scopedTo('src/**', `Own.\n\n- ${LONG}`) },
        `- ${LONG}`,
        { keeps: 'Own.' },
      ],
      [{ 'CLAUDE.md': `${LONG}\n`, 'src/CLAUDE.md': `Own.\n\n${LONG}\n` }, LONG, { keeps: 'Own.' }],
      [
        { '.claude/rules/wide.md': scopedTo('src/**', LONG), [RULE]: scopedTo('src/gen/**', `Own.\n\n${LONG}`) },
        LONG,
        { keeps: 'Own.' },
      ],
      [{ 'CLAUDE.md': `@AGENTS.md\n\n${LONG}\n`, 'AGENTS.md': `${LONG}\n` }, LONG, { keeps: '@AGENTS.md' }],
    ],
    'copies-differ': [
      [{ 'CLAUDE.md': list(...ITEMS), '.cursorrules': list(...ITEMS, EXTRA) }, EXTRA],
      [
        { 'CLAUDE.md': list(...ITEMS), 'AGENTS.md': list(...ITEMS, EXTRA) },
        '# Rules',
        { keeps: '@AGENTS.md', loads: { 'src/a.ts': 'AGENTS.md' } },
      ],
    ],
  },
  {
    'duplicate-text': [
      { 'src/CLAUDE.md': LONG, 'lib/CLAUDE.md': LONG },
      { 'CLAUDE.md': LONG, '~/.claude/CLAUDE.md': LONG },
      { 'CLAUDE.md': ITEMS[0], [RULE]: ITEMS[0] },
      { '.claude/rules/other.md': scopedTo('lib/**', LONG), [RULE]: scopedTo('src/**', LONG) },
      { 'CLAUDE.md': LONG, 'src/CLAUDE.md': '@AGENTS.md', 'src/AGENTS.md': LONG },
      { 'CLAUDE.md': LONG, [RULE]: `${LONG}\n\nIn tests, use a stub instead.\n` },
      { 'CLAUDE.md': LONG, [RULE]: `1. First this.\n2. ${LONG}\n3. Then that.\n` },
      { 'CLAUDE.md': LONG, [RULE]: `<!-- BEGIN tool -->\n\n${LONG}\n\n<!-- END tool -->\n` },
    ],
    'copies-differ': [
      { 'CLAUDE.md': list(...ITEMS), 'GEMINI.md': list(...ITEMS).replaceAll('- ', '* ') },
      { 'CLAUDE.md': list('- This is for Claude.', ...ITEMS), 'GEMINI.md': list('- This is for Gemini.', ...ITEMS) },
      {
        'CLAUDE.md': list(...ITEMS, '- Keep **it** short: always.'),
        'GEMINI.md': list(...ITEMS, '- • keep it Short, always'),
      },
      { 'CLAUDE.md': list(...ITEMS), 'src/GEMINI.md': list(...ITEMS, EXTRA) },
      { 'CLAUDE.md': list(...ITEMS), 'GEMINI.md': list(ITEMS[0], EXTRA) },
    ],
  },
);

test.each([
  [
    'a section with its heading',
    `## A\n\nOwn.\n\n## B\n\n${LONG}\n\n## C\n\nOwn too.\n`,
    '## A\n\nOwn.\n\n## C\n\nOwn too.\n',
  ],
  ['an item between others', `- One.\n- ${LONG}\n- Three.\n`, '- One.\n- Three.\n'],
  ['a paragraph, and no comment', `One.\n\n${LONG}\n\n<!-- mine -->\nThree.\n`, 'One.\n\n<!-- mine -->\nThree.\n'],
  ['text above a subsection', `# A\n\n${LONG}\n\n## B\n\nOwn.\n`, '# A\n\n## B\n\nOwn.\n'],
])('the fix for a duplicate removes %s', async (_, before, after) => {
  const system = machine({ 'CLAUDE.md': LONG, [RULE]: before });
  const [finding] = await ofCode(system, 'duplicate-text');
  expect(finding.message).toMatch(/also in CLAUDE\.md.*~\d+ tokens wasted/);
  await carryOut(system, (await finding.fixes())[0]);
  expect([system.read('CLAUDE.md'), system.read(RULE)]).toEqual([LONG, after]);
});

describe('copies that differ', () => {
  const reworded = ITEMS.with(1, '- Keep each migration reversible, and test one direction.');

  test.each(['GEMINI.md', '.github/copilot-instructions.md', '.cursor/rules/all.mdc'])('in %s', async (name) => {
    const system = machine({ 'AGENTS.md': list(...ITEMS, EXTRA), [name]: list(...reworded) });
    expect((await ofCode(system, 'copies-differ')).map(({ message }) => message)).toEqual([
      'This file shares 3 passages with AGENTS.md, and they have drifted. Worded differently: line 4 (there line 4). Only there: line 7.',
    ]);
  });

  test('an addition alone may be meant, and is a hint', async () => {
    const gradeOf = async (items) =>
      (await ofCode(machine({ 'AGENTS.md': list(...ITEMS), 'GEMINI.md': list(...items) }), 'copies-differ'))[0]
        .severity;
    expect([await gradeOf([...ITEMS, EXTRA]), await gradeOf(reworded)]).toEqual(['hint', 'information']);
  });

  test('in a skill that two assistants have', async () => {
    const system = machine({
      '.claude/skills/a/SKILL.md': list(...ITEMS),
      '.agents/skills/a/SKILL.md': list(...reworded),
    });
    expect(await ofCode(system, 'copies-differ')).toMatchObject([{ path: expect.stringContaining('.agents') }]);
  });

  test('an excerpt counts once a passage has two wordings', async () => {
    const whole = list(...ITEMS, ...'abcde'.split('').map((letter) => `- ${letter}`));
    const countFor = async (items) =>
      (await ofCode(machine({ 'AGENTS.md': whole, 'GEMINI.md': list(...items) }), 'copies-differ')).length;
    expect([await countFor(ITEMS), await countFor(reworded)]).toEqual([0, 1]);
    expect(await countFor(ITEMS.with(0, ITEMS[0].slice(0, -1)))).toBe(0);
  });

  test('two equal copies of an old text are one finding', async () => {
    const old = list(...ITEMS);
    const system = machine({ 'AGENTS.md': list(...ITEMS, EXTRA), 'GEMINI.md': old, '.cursorrules': old });
    expect(await ofCode(system, 'copies-differ')).toHaveLength(1);
  });

  test('no import is offered where it would bring a second wording', async () => {
    const system = machine({ 'AGENTS.md': list(...ITEMS), 'CLAUDE.md': list(...reworded) });
    expect(await (await ofCode(system, 'copies-differ'))[0].fixes()).toEqual([]);
  });
});
