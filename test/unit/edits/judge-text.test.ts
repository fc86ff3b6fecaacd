import { describe, expect, test } from 'vitest';
import { findGeneratedText } from '../../../src/formats/generated';
import { CODE, INDEX, lines, RULE } from '../../support/findings';
import { absolute, GIT, MEMORY, scoped } from '../../support/machine';
import { editing, judged } from '../../support/plans';

async function sideEffectsOf(files, written, intent) {
  const system = editing({ ...CODE, ...files });
  const changes = Object.entries(written).map(([name, after]) => ({
    path: absolute(name),
    before: system.read(name),
    after,
  }));
  return (await judged(system, { title: 'Try', changes, intent })).sideEffects;
}

const CODEX = { ...GIT, '~/.codex/config.toml': '' };
const ORDERS = '## Always do\n- run the tests\n\n## Never do\n- drop the staging database\n';

describe('the judge follows text', () => {
  test.each([
    ['drops', 'CLAUDE.md', ORDERS.replace('- run the tests', ''), '"run the tests" of CLAUDE.md would be lost.'],
    ['drops', `${MEMORY}/a.md`, ORDERS.replace('- run the tests', ''), '"run the tests" of a.md would be lost.'],
    [
      'rewords',
      'CLAUDE.md',
      ORDERS.replace(' database', ''),
      '"drop the staging database" of CLAUDE.md would be reworded.',
    ],
    [
      'refiles',
      INDEX,
      ORDERS.replace('## Never do', ''),
      '"drop the staging database" of MEMORY.md would stand under "Always do" instead of "Never do".',
    ],
  ])('and asks, unless the plan %s it in %s', async (field, name, after, question) => {
    const ask = (intent) => sideEffectsOf({ [name]: ORDERS }, { [name]: after }, intent);
    const path = absolute(name);
    expect(await ask({})).toEqual([question]);
    expect(await ask({ [field]: [{ path, span: { start: 0, end: 5 } }] })).toEqual([question]);
    expect(await ask({ [field]: [{ path }] })).toEqual([]);
  });

  test('through other wrapping and list marks', async () => {
    const after = ORDERS.replace('- drop the ', '1. drop the\n   ').replaceAll('\n', '\r\n');
    expect(await sideEffectsOf({ 'CLAUDE.md': ORDERS }, { 'CLAUDE.md': after })).toEqual([]);
  });

  test('to a file that teammates do not have', async () => {
    const files = { ...GIT, '.gitignore': '*.local.md', 'CLAUDE.md': 'a\n\nb', 'CLAUDE.local.md': 'l' };
    const written = { 'CLAUDE.md': 'a', 'CLAUDE.local.md': 'l\n\nb' };
    expect(await sideEffectsOf(files, written)).toEqual([
      'For teammates, "b" of CLAUDE.md would go to CLAUDE.local.md, which loads less widely.',
    ]);
    expect(await sideEffectsOf(files, written, { redirects: [{ path: absolute('CLAUDE.md') }] })).toEqual([]);
  });

  test('past the end of what loads of an index', async () => {
    const index = `${lines(199, '- entry\n')}- the last\n`;
    expect(await sideEffectsOf({ [INDEX]: index }, { [INDEX]: `- new\n${index}` })).toEqual([
      '"the last" of MEMORY.md would be cut off.',
    ]);
  });

  test('out of a nested file that another assistant reads', async () => {
    const files = { ...CODEX, 'src/AGENTS.md': 'a\n\nb' };
    const written = { [RULE]: `${scoped('src/**')}\nb`, 'src/AGENTS.md': 'a' };
    expect(await sideEffectsOf(files, written)).toEqual([
      'Codex reads src/AGENTS.md too, and does not get the text in .claude/rules/r.md.',
    ]);
  });

  test("past another assistant's budget", async () => {
    const files = { ...CODEX, '~/.codex/config.toml': 'project_doc_max_bytes = 12', 'AGENTS.md': 'one\n\ntwo' };
    expect(await sideEffectsOf(files, { 'AGENTS.md': 'zero\n\none\n\ntwo' })).toEqual([
      '"two" of AGENTS.md would be cut off for Codex.',
    ]);
  });
});

describe('Extract', () => {
  function extract(files, text) {
    const part = { path: absolute('CLAUDE.md'), start: files['CLAUDE.md'].indexOf(text), text };
    return editing({ ...CODE, ...files }).ask('edits/extractToRule', {
      part,
      rule: { name: 'r', patterns: ['src/**'] },
    });
  }

  test('asks before it takes an order from under its heading', async () => {
    expect((await extract({ 'CLAUDE.md': ORDERS }, '- drop the staging database')).sideEffects).toEqual([
      '"drop the staging database" of CLAUDE.md would stand under no heading instead of "Never do".',
    ]);
  });

  test("does not ask about leaving the file's title behind", async () => {
    expect((await extract({ 'CLAUDE.md': '# Shop\n- one\n- two\n' }, '- two')).sideEffects).toEqual([]);
  });

  test('names a warning that it adds, and none that was there', async () => {
    const files = { 'CLAUDE.md': 'See @gone.md\n\n# API\n@api.md\n', 'api.md': 'api' };
    const { remarks } = await extract(files, '# API\n@api.md\n');
    expect(remarks.filter((it) => it.startsWith('This adds'))).toEqual([
      expect.stringMatching(/^This adds the warning import-escapes-scope to /),
    ]);
  });

  test('names a finding that only the project makes a warning', async () => {
    const files = {
      'CLAUDE.md': '# Shop\n\n# API\nBe brief.\n',
      'lib/src/b.ts': '',
      '.memory-stack.json': '{ "findings": { "pattern-wider-than-written": "warning" } }',
    };
    const { remarks } = await extract(files, '# API\nBe brief.\n');
    expect(remarks).toContainEqual(expect.stringMatching(/^This adds the warning pattern-wider-than-written to /));
  });
});

/** The verdicts of one round of `check --fix`. */
async function safeFixes(files) {
  const system = editing({ ...CODE, ...files });
  const { groups } = await system.ask('check/safeFixes', { files: [], tried: [] });
  const verdicts = await Promise.all(groups.map((group) => system.ask('check/judgeFixes', { group })));
  return { system, verdicts: verdicts.flat() };
}

describe("text that is not the project's to edit", () => {
  const BROKEN = '---\nglobs: "src/**"\n---\n';
  const block = (text) => `<!-- BEGIN GENERATED: api -->\n${text}\n<!-- END GENERATED: api -->\n`;

  test.each([
    [{ [RULE]: `${BROKEN}<!-- Generated. DO NOT EDIT -->\nx` }, 'r.md is marked as generated'],
    [
      { ...GIT, 'lib/.git': 'gitdir: ../.git/modules/lib', 'lib/src/a.ts': '', [`lib/${RULE}`]: `${BROKEN}x` },
      'is in the submodule lib',
    ],
  ])('is left alone by --fix: %j', async (files, why) => {
    expect((await safeFixes(files)).verdicts).toEqual([
      { finding: expect.anything(), whyNot: expect.stringContaining(why) },
    ]);
  });

  test('is a marked block, and not the text around it', async () => {
    const files = { 'CLAUDE.md': `mine\n\n${block('theirs')}` };
    expect(await sideEffectsOf(files, { 'CLAUDE.md': `mine\n\nmore\n\n${block('theirs')}` })).toEqual([]);
    expect(await sideEffectsOf(files, { 'CLAUDE.md': `mine\n\n${block('theirs\n\nmore')}` })).toEqual([
      expect.stringMatching(/^The block at line 3 of CLAUDE.md is marked as generated/),
    ]);
  });

  test.each([
    ['# Rules\n\nGenerated. DO NOT EDIT', ['file']],
    ['\uFEFF<!-- Code generated by rulesync; do not edit. -->\r\n', ['file']],
    ['---\n# @generated\npaths: src/**\n---\nx', ['file']],
    ['> **DO NOT EDIT** - generated from rules.yaml', ['file']],
    ['> Note: this file is auto-generated.', ['file']],
    ['<!-- OPENSPEC:START -->\r\n<!-- Generated. Do not edit -->\r\n<!-- OPENSPEC:END -->\r\nmine', ['block']],
    ['- Do not edit generated files.', []],
    ['Generated code is in gen/. Do not edit it.', []],
    ['Generated files: never edit them.', []],
    ['<!-- MANUAL ADDITIONS START -->\nx\n<!-- MANUAL ADDITIONS END -->', []],
    ['<!-- prettier-ignore-start -->\nx\n<!-- prettier-ignore-end -->', []],
  ])('is found in %j', (source, kinds) => {
    expect(findGeneratedText(source).map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe('Save as UTF-8', () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const appended = (bytes, text) => Buffer.concat([bytes, Buffer.from(text)]);
  const utf32 = (text) => Buffer.from(Uint32Array.from(`\uFEFF${text}`, (it) => it.codePointAt(0)).buffer);

  test.each([
    ['a plain line', appended(utf16('Use tabs.\r\n'), 'Never push.\n')],
    ['a plain line of odd length', appended(utf16('Use tabs.\r\n'), 'Never push\n')],
    ['a plain line without its end', appended(utf16('Use tabs.\r\n'), 'Never push')],
    ['a plain line in the middle', Buffer.concat([appended(utf16('a\r\n'), 'Never push\r\n'), utf16('b').subarray(2)])],
    ['a plain line after big-endian text', appended(utf16('Use tabs.\n').swap16(), 'Never push.\n')],
    ['UTF-32', utf32('Use tabs.\n')],
  ])('leaves a file with %s alone, and its finding stays', async (_name, bytes) => {
    const { system, verdicts } = await safeFixes({ 'CLAUDE.md': bytes });
    expect(verdicts).toEqual([]);
    expect((await system.ask('findings/check')).findings).toMatchObject([{ code: 'file-never-loads' }]);
  });

  test.each(['# 规则\r\n不要推送到主分支上\r\n日本語', '# Правила\nНе надо 😀', '# ਪੰਜਾਬੀ\nਸਤਿ ਸ੍ਰੀ ਅਕਾਲ\n'])(
    'converts %j',
    async (text) => {
      for (const bytes of [utf16(text), utf16(text).swap16()])
        expect((await safeFixes({ 'CLAUDE.md': bytes })).verdicts[0].plan.changes[0].after).toBe(text);
    },
  );
});

test.each([
  ['nowhere/**', false],
  ['src/**', true],
])('a fix is offered only if it would pass: %s', async (pattern, isOffered) => {
  const system = editing({ ...CODE, [RULE]: `---\nglobs: "${pattern}"\n---\nx` });
  const [finding] = (await system.ask('findings/check')).findings;
  const ids = (await system.ask('findings/fixes', { finding })).map(({ id }) => id);
  expect(ids.includes('repair-scope')).toBe(isOffered);
  expect(ids).toContain('turn-off');
});
