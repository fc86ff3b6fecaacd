// `stale-reference` for what only the history can show: a namesake, a pattern or a lost file of scripts hides that it is gone.
import { expect, test } from 'vitest';
import { removed, tracked, versions } from '../../support/git';
import { machine } from '../../support/machine';
import { ofCode } from '../../support/plans';

const FILES = {
  'packages/log/src/lib/logger.ts': '',
  'packages/log/src/index.ts': '',
  'packages/web/src/index.ts': '',
  'docs/guide.md': '',
  'schema/shop.graphql': '',
  '.changeset/config.json': '',
  '.claude/agents/bug-finder.md': '---\nname: bug-finder\ndescription: Finds them\n---\nFind them.',
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...removed({
    'src/lib/logger.ts': null,
    'src/index.ts': null,
    'docs/en/setup.md': null,
    'packages/web/src/a/b.test.ts': null,
    'packages/web-e2e/a.ts': null,
    '.changeset/blue-cats.md': null,
    '.ruby-version': null,
    '.claude/agents/pr-fixer.md': null,
    'contracts/Makefile': null,
    'node_modules/semver/Makefile': null,
  }),
  ...versions('contracts/Makefile', 'deploy:\n\tgo\nbuild:\n\tgo\n', 'early:\n\tgo\n'),
  ...versions('node_modules/semver/Makefile', 'bump:\n\tgo\n'),
};

const find = (files) => ofCode(machine({ ...PROJECT, ...files }), 'stale-reference');
const inGuide = (text) => find({ 'CLAUDE.md': text });
const SKILL = '.claude/skills/s/SKILL.md';

test.each([
  ['It is `src/lib/logger.ts`.', 'src/lib/logger.ts was removed. The project has packages/log/src/lib/logger.ts.'],
  ['Update `docs/*/setup.md`.', 'No file matches docs/*/setup.md any more.'],
  ['Tests are in `packages/*-e2e/`.', 'No file matches packages/*-e2e/ any more.'],
  [
    'Tests are `packages/web/**/*.test.ts`. Keep `packages/web/**/*.test.ts` green.',
    'No file matches packages/web/**/*.test.ts any more. This file names it 2 times.',
  ],
  ['The version is in `.ruby-version`.', '.ruby-version was removed.'],
  ['Types come from `schema/till.graphql`.', 'There is no schema/till.graphql.'],
  [
    '## Subagents\n\n- `bug-finder`: bugs\n- `doc-writer`: pages',
    'The project has no skill, command or subagent doc-writer.',
  ],
])('hints at %j', async (text, message) => {
  expect(await inGuide(text)).toMatchObject([{ severity: 'hint', message, fixes: undefined }]);
});

test.each([
  'Each package starts at `src/index.ts`.',
  '## In packages/log/\n\nIt is `src/lib/logger.ts`.',
  'Too many stars: `docs/*e*/setup.md`.',
  'Each change adds to `.changeset/*.md`.',
  'Update `docs/*/setup.md` if there is one.',
  'Entries are `packages/*/src/index.ts` and `packages/**/logger.ts`, and pages `docs/*/other.md`.',
  '## Labels\n\n- `bug-finder`: bugs\n- `doc-writer`: pages',
  '## Subagents\n\n- `test-writer`: tests\n- `doc-writer`: pages',
])('says nothing of %j', async (text) => {
  expect(await inGuide(text)).toEqual([]);
});

test('a skill for any project may shorten a path, and fills folders of its own', async () => {
  expect(await find({ [SKILL]: 'It is `src/lib/logger.ts`. Update `docs/*/setup.md`.' })).toEqual([]);
});

test.each(['CLAUDE.md', SKILL])('%s runs a target that left with its Makefile', async (path) => {
  expect(await find({ [path]: 'Run `make deploy`.' })).toMatchObject([
    { severity: 'information', message: 'The target deploy was removed with contracts/Makefile.' },
  ]);
});

test.each(['build', 'early', 'bump'])('a removed Makefile proves nothing about %s', async (target) => {
  expect(await find({ [SKILL]: `Run \`make ${target}\`.` })).toEqual([]);
});

test('only the Makefiles that left last are read', async () => {
  const behind = (count) => {
    const newer = Array.from({ length: count }, (_, index) => [`part${index}/Makefile`, null]);
    return { ...removed({ ...Object.fromEntries(newer), 'contracts/Makefile': null }), [SKILL]: 'Run `make deploy`.' };
  };
  expect([(await find(behind(4))).length, (await find(behind(5))).length]).toEqual([1, 0]);
});

test('a usual target counts if the Makefile lay beside the guide', async () => {
  expect(await find({ 'contracts/CLAUDE.md': 'Run `make build`.' })).toMatchObject([{ severity: 'information' }]);
  expect(await inGuide('Run `make build`.')).toEqual([]);
});

test('a target may have moved into a submodule that the Makefile includes', async () => {
  const makefile = 'include build/Makefile\n';
  const files = {
    Makefile: makefile,
    ...versions('Makefile', makefile, 'ship:\n\tgo\n'),
    'CLAUDE.md': 'Run `make ship`.',
  };
  expect(await find({ ...files, ...tracked('Makefile') })).toMatchObject([{ severity: 'hint' }]);
  expect(await find({ ...files, ...tracked('Makefile', 'build@') })).toEqual([]);
});

test('a target that another Makefile has today is not missing', async () => {
  const moved = { 'ops/Makefile': 'deploy:\n\tgo\n', ...tracked('ops/Makefile') };
  expect(await find({ ...moved, 'CLAUDE.md': 'Run `make deploy`.' })).toEqual([]);
});

test.each(['Delegate to the pr-fixer sub-agent.', 'Then spawn pr-fixer.'])('%j calls a subagent', async (text) => {
  expect(await inGuide(text)).toMatchObject([{ message: 'The subagent pr-fixer was removed.' }]);
});

test.each(['<!-- Generated by a tool. Do not edit. -->', 'This file is a merged representation of the codebase.'])(
  'the dead names under %j are one decision',
  async (notice) => {
    const names = '- `contracts/Makefile`\n- `docs/en/setup.md`';
    const gradesOf = async (text) => (await inGuide(text)).map(({ severity }) => severity);
    expect(await gradesOf(`${notice}\n\n${names}`)).toEqual(['information', 'hint']);
    expect(await gradesOf(names)).toEqual(['information', 'information']);
  },
);
