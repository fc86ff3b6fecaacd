import { describe, expect, test } from 'vitest';
import { CODE, INDEX, patterns, RULE, rule, SETTINGS, TOKEN } from '../../support/findings';
import { GIT, machine, MEMORY } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';

const CONFIGURATION = '.memory-stack.json';
const BASELINE = '.memory-stack-baseline.json';

/** Dismisses the finding at `index` in the first way offered, or with `id`. */
async function dismiss(files, { index = 0, id = undefined } = {}) {
  const system = machine({ ...GIT, ...CODE, ...files });
  const before = await findingsOf(system);
  const offered = await before[index].dismissals();
  const { sideEffects } = await carryOut(system, id ? offered.find((it) => it.id === id) : offered[0]);
  expect(sideEffects).toEqual([]);
  const after = await findingsOf(system);
  if (!id)
    expect(after.map(({ message }) => message)).toEqual(before.toSpliced(index, 1).map(({ message }) => message));
  return { system, after };
}

describe('a comment silences one finding', () => {
  const comment = '<!-- memory-stack-ignore import-not-loaded -->';

  test.each([
    ['in a list', '- @a.md\n  - @docs/b.md\n', 1, `- @a.md\n${comment}\n  - @docs/b.md\n`],
    ['in a paragraph', 'See @a.md\nand @b.md\n', 0, `${comment}\nSee @a.md\nand @b.md\n`],
    ['with CRLF', '\uFEFF# A\r\n@a.md\r\n', 0, `\uFEFF# A\r\n${comment}\r\n@a.md\r\n`],
    [
      'in a code fence, from above it',
      `\`\`\`\nok\n${TOKEN}\n\`\`\`\n`,
      0,
      `<!-- memory-stack-ignore private-content +3 -->\n\`\`\`\nok\n${TOKEN}\n\`\`\`\n`,
    ],
    [
      'of the whole file, at its end if a BOM is at its start',
      `\uFEFF${'x\n'.repeat(200)}x`,
      0,
      `\uFEFF${'x\n'.repeat(201)}<!-- memory-stack-ignore-file file-too-long -->\n`,
    ],
  ])('%s', async (_, before, index, after) => {
    const { system } = await dismiss({ 'CLAUDE.md': before }, { index });
    expect(system.read('CLAUDE.md')).toBe(after);
    expect((await system.stack()).loaded[0].text).not.toContain('memory-stack');
  });

  test('in front matter', async () => {
    const { system } = await dismiss(patterns('./a/**', './b/**'), { index: 1 });
    expect(system.read(RULE)).toContain('"./a/**"\n  # memory-stack-ignore pattern-never-matches\n  - "./b/**"');
  });

  test('in a YAML value of several lines, from above it', async () => {
    const { system } = await dismiss(rule('paths: >\n  src/**,\n  ./b/**'));
    expect(system.read(RULE)).toContain('---\n# memory-stack-ignore pattern-never-matches +3\npaths: >');
  });

  test('in MEMORY.md', async () => {
    const { system } = await dismiss({ [INDEX]: '- [A](a.md)\n- [B](b.md)\n' }, { index: 1 });
    expect(system.read(INDEX)).toContain('<!-- memory-stack-ignore index-link-broken -->\n- [B]');
    expect((await system.stack()).loaded[0].text).toBe('- [A](a.md)\n- [B](b.md)');
  });

  test('after a value, with a reason, and beside another comment', async () => {
    const system = machine({
      ...rule('paths:\n  - ./a/** # memory-stack-ignore pattern-never-matches: for another tool'),
      'CLAUDE.md': `<!-- memory-stack-ignore import-not-loaded: generated -->\n<!-- memory-stack-ignore other -->\n@a.md\n@b.md`,
    });
    expect(await findingsOf(system)).toMatchObject([{ message: expect.stringContaining('b.md') }]);
  });
});

describe('where Claude would get a comment, or choke on it, the baseline takes the finding', () => {
  test.each([
    [SETTINGS, '{"claudeMdExcludes": ["docs/CLAUDE.md"]}'],
    ['.claude/agent-memory/r/MEMORY.md', '- [A](a.md)\n'],
    ['CLAUDE.md', '\uFEFF@gone.md\n'],
  ])('%s', async (name, text) => {
    const agent = { '.claude/agents/r.md': '---\nname: r\ndescription: d\nmemory: project\n---\nx' };
    const { system } = await dismiss({ ...agent, [name]: text });
    expect([system.read(name), JSON.parse(system.read(BASELINE)).findings]).toMatchObject([text, [{ path: name }]]);
  });

  test('but never that of a personal note', async () => {
    const [finding] = await findingsOf(machine({ ...GIT, [INDEX]: '# Notes\n', [`${MEMORY}/a.md`]: 'x' }));
    expect((await finding.dismissals()).map(({ id }) => id)).toEqual(['turn-off']);
  });
});

test.each([
  [undefined, '{\n  "findings": {\n    "import-not-loaded": "off"\n  }\n}\n'],
  ['{ "ignore": [] }', '{ "ignore": [], "findings": {"import-not-loaded":"off"} }'],
  [
    '\uFEFF{\r\n\t"findings": {\r\n\t\t"undetermined": "error"\r\n\t}\r\n}',
    '\uFEFF{\r\n\t"findings": {\r\n\t\t"undetermined": "error",\r\n\t\t"import-not-loaded": "off"\r\n\t}\r\n}',
  ],
  ['{"findings": {"import-not-loaded": "error"}}', '{"findings": {"import-not-loaded": "off"}}'],
])('turning a code off keeps the rest of %j', async (before, expected) => {
  const files = { 'CLAUDE.md': '@a.md\n@b.md', ...(before && { [CONFIGURATION]: before }) };
  const { system, after } = await dismiss(files, { id: 'turn-off' });
  expect([system.read(CONFIGURATION), after]).toEqual([expected, []]);
});
