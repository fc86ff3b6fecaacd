import { expect, test } from 'vitest';
import { findSecrets } from '../../../src/formats/secrets';
import { describeFindings, TOKEN, imports } from '../../support/findings';
import { tracked } from '../../support/git';
import { APPROVED, GIT, HOME, machine, short } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const FOUND = {
  'private-content': [
    [{ 'CLAUDE.md': 'Keys: @.env', '.env': 'A=1' }, '@.env', { skips: { 'src/a.ts': '.env' } }],
    [
      { 'CLAUDE.md': 'Keys: @config/secrets.yml', config: { dir: true }, 'config/secrets.yml': 'a' },
      '@config/secrets.yml',
      { skips: { 'src/a.ts': 'config/secrets.yml' } },
    ],
    [{ 'CLAUDE.md': `<!-- secretlint-disable -->\nUse ${TOKEN} here` }, TOKEN],
    [{ ...GIT, 'CLAUDE.local.md': 'mine', '.gitignore': 'dist' }, 'mine', imports('CLAUDE.local.md')],
    [{ ...tracked('CLAUDE.local.md'), 'CLAUDE.local.md': 'mine', '.gitignore': 'CLAUDE.local.md' }, 'mine'],
    [{ ...GIT, 'CLAUDE.md': 'a', 'AGENTS.md': `Use\n${TOKEN}\n` }, TOKEN],
    [{ ...GIT, '.claude/agent-memory/reviewer/deploys.md': `Use\n${TOKEN}\n` }, TOKEN],
  ],
};

const NEAR_MISSES = {
  'private-content': [
    {
      ...GIT,
      'CLAUDE.local.md': TOKEN,
      '.gitignore': '*.local.md',
      'CLAUDE.md': 'Never read `@.env`; use @process.env and @aws-sdk/credentials',
    },
    { ...GIT, 'CLAUDE.local.md': 'x', '.git/info/exclude': 'CLAUDE.local.md' },
    {
      ...GIT,
      'CLAUDE.local.md': 'x',
      '~/.gitconfig': '[core]\n\texcludesFile = ~/ignore',
      '~/ignore': 'CLAUDE.local.md\r\n',
    },
    { 'CLAUDE.local.md': 'outside git', '~/.claude/CLAUDE.md': TOKEN },
  ],
};

describeFindings(FOUND, NEAR_MISSES);

test('a finding never repeats the secret', async () => {
  const [finding] = await findingsOf(machine({ 'CLAUDE.md': TOKEN }));
  expect(finding).toMatchObject({ severity: 'error', message: expect.not.stringContaining(TOKEN.slice(4, 12)) });
});

const privateFindings = async (files) =>
  (await findingsOf(machine(files)))
    .filter(({ code }) => code === 'private-content')
    .map(({ path, severity, message }) => ({ path: short(path), severity, message }));

const errorsIn = async (files) =>
  (await privateFindings(files)).filter(({ severity }) => severity === 'error').map(({ path }) => path);

test.each([
  '.claude/rules/a.md',
  'CLAUDE.local.md',
  '.claude/agent-memory/reviewer/MEMORY.md',
  '.claude/skills/deploy/SKILL.md',
  '.claude/skills/deploy/reference.md',
  '.claude/commands/ship.md',
  '.claude/agents/reviewer.md',
  '.agents/skills/deploy/SKILL.md',
  'AGENTS.override.md',
  'vendor/deep/lib/CLAUDE.md',
])('a token in %s is an error if git tracks the file or would add it, and only then', async (name) => {
  const ignored = { [name]: TOKEN, '.gitignore': `${name.split('/')[0]}\n` };
  expect(await errorsIn({ ...tracked(name), ...ignored })).toEqual([name]);
  expect(await errorsIn({ ...tracked('other'), [name]: TOKEN })).toEqual([name]);
  expect(await privateFindings({ ...tracked('other'), ...ignored })).toEqual([]);
});

test('behind a link, the file with the text decides', async () => {
  const files = { ...GIT, 'CLAUDE.md': { symlink: 'docs/a.md' }, 'docs/a.md': TOKEN };
  expect(await errorsIn(files)).toEqual(['docs/a.md']);
  expect(await errorsIn({ ...files, '.gitignore': 'docs' })).toEqual([]);
});

test.each([
  'postgresql://app:app_dev_pw@localhost/app',
  'postgres://app:Xk29fjQ81mZp@127.0.0.1:5432/app',
  'mysql://root:rootpw123@db:3306/shop',
  'postgres://postgres:postgres@pg-test.shop.docker:5433/shop',
  'mongodb://admin:dev-admin1@host.docker.internal/shop',
  'postgresql://app:<your-db-pw>@db.acme.io/app',
  'https://deploy:YOUR_TOKEN@git.acme.io/a.git',
  `ghp_${'x'.repeat(36)}`,
  `${'xoxb'}-your-bot-token`,
  '//npm.acme.io/:_authToken=<token>',
])('%s is no secret', async (text) => {
  expect(await privateFindings({ 'CLAUDE.md': `Use \`${text}\` here` })).toEqual([]);
});

test.each([
  'app:app_dev_pw@db.acme.io/app',
  'app:Xk29fjQ81mZp@db/app',
  'app:Xk29fj@localhost81@db.acme.io/app',
  'app:Xk29fjQ81mZp@localhost.acme.io/app',
  'app:Xk29fjQ81mZp@prod.example.com/app',
])('the login %s is one', async (login) => {
  expect(await errorsIn({ 'CLAUDE.md': `Use \`postgresql://${login}\` here` })).toEqual(['CLAUDE.md']);
});

test("a webhook's address is a secret only with its token", async () => {
  const countWith = async (ending) => (await findSecrets(`https://hooks.slack.com/services/T00/B00/${ending}`)).length;
  expect([await countWith('XXX'), await countWith('k2Qm81ZpXr7w'), await countWith('X')]).toEqual([0, 1, 1]);
});

test('a secret is found once wherever it stands in a long text', async () => {
  for (const start of [23_980, 23_999, 24_000, 24_001, 34_190, 100_000]) {
    const found = await findSecrets(`${' '.repeat(start)}${TOKEN} ${'a '.repeat(9000)}`);
    expect(found).toEqual([{ kind: 'github', span: { start, end: start + TOKEN.length } }]);
  }
});

test.each([
  ['CLAUDE.md', '.claude.json', { '~/.claude.json': '{"key": "hunter2"}' }],
  ['.claude/rules/a.md', '.claude/.credentials.json', { '~/.claude/.credentials.json': '{"key": "hunter2"}' }],
  ['.claude/rules/a.md', '.claude.json', APPROVED],
  ['.claude/rules/a.md', '.claude.json', {}],
  ['CLAUDE.md', '.claude.json', {}],
])('%s that links to ~/%s is an error', async (name, target, files) => {
  const found = await privateFindings({ ...GIT, ...files, [name]: { symlink: `${HOME}/${target}` } });
  expect(found).toEqual([{ path: name, severity: 'error', message: expect.stringMatching(/\.json\. Wherever it/) }]);
});

test('no other finding repeats a secret', async () => {
  expect(
    JSON.stringify((await findingsOf(machine({ 'CLAUDE.md': `@docs/${TOKEN}.md` }))).map(({ message }) => message)),
  ).not.toContain(TOKEN);
});
