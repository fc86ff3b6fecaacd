import { expect, test } from 'vitest';
import { estimateTokens } from '../../src/formats/tokens';
import { asking } from '../support/asking';
import { RULE, TOKEN } from '../support/findings';
import { absolute, APP, GIT, HOME, scoped, short } from '../support/machine';

/** No scanner knows it for a key. */
const VALUE = 'Zq7plainValue';
const AWS_KEY = `${'q8Zt3Lm0Vb7Xc2Nf9Kd4'}Rj6Hs1Wp5Ty8Ue3Ga0Bo`;
const KEY_BODY = `MII${'EvQIBADANBgkqhkiG9w0B'.repeat(3)}`;
const PRIVATE_KEY = [
  '-----BEGIN RSA PRIVATE',
  ` KEY-----\n${KEY_BODY}\n${KEY_BODY}\n-----END RSA PRIVATE KEY-----`,
].join('');

const search = (ask, phrase, within = 'all') => ask('search/find', { within, phrase, most: 1000 });

async function everythingShown(files) {
  const { ask } = asking({ ...GIT, ...files });
  return JSON.stringify([
    await ask('stack/get', { withText: true }),
    await ask('context/lines'),
    await ask('cost/rank', { most: 10 }),
    await ask('map/get'),
    await ask('findings/check'),
    await search(ask, '', 'context'),
    await search(ask, 'e'),
  ]);
}

const KEY_FILES = [
  ['.env', `# OLD=${VALUE}\nexport A="${VALUE}"\nB="one\n${VALUE}=x\n"\n`],
  ['.npmrc', `//registry.example.com/:_password=${VALUE}\n`],
  ['secrets.yml', `db:\n  password: ${VALUE}\n  list:\n    - ${VALUE}\n  block: |\n    ${VALUE}=x\n`],
  ['.mcp.json', JSON.stringify({ mcpServers: { a: { command: 'a', args: ['--key', VALUE] } } })],
  ['.claude/settings.local.json', JSON.stringify({ env: { A: VALUE } }, null, 2)],
];

test.each(KEY_FILES)('the values of an imported %s are not shown', async (name, text) => {
  const shown = await everythingShown({ 'CLAUDE.md': `@./${name}`, [name]: text });
  expect(shown).toContain('[redacted]');
  expect(shown).not.toContain(VALUE);
});

test.each([...KEY_FILES, ['.netrc', `machine a login b password ${VALUE}`], ['.env.local', `A=${VALUE}`]])(
  'the values of a linked %s are not shown',
  async (name, text) => {
    const shown = await everythingShown({ 'CLAUDE.md': { symlink: name }, [name]: text });
    expect(shown).toContain('[redacted]');
    expect(shown).not.toContain(VALUE);
  },
);

test.each([
  ['a token in a heading', `# Use ${TOKEN}\n\nAlways.`, TOKEN.slice(-8)],
  ['a key after its name', `aws_secret_access_key = ${AWS_KEY}`, AWS_KEY.slice(-8)],
  ['a key of several lines', PRIVATE_KEY, KEY_BODY],
  ['more tokens than are reported', `Use ${TOKEN}\n`.repeat(2000), TOKEN.slice(-8)],
  ['a token where an excerpt ends', `e${'.'.repeat(370)} ${TOKEN} and more`, TOKEN.slice(4, 12)],
])('%s is not shown', async (_title, text, part) => {
  expect(await everythingShown({ 'CLAUDE.md': text })).not.toContain(part);
});

test('a refusal does not repeat a key', async () => {
  const asked = asking({ [TOKEN]: { dir: true } }).ask('stack/get', { file: absolute(TOKEN), withText: true });
  await expect(asked).rejects.toThrow('/[redacted] is a folder');
});

test('names, other text and token counts stay', async () => {
  const env = `# Staging\nHOST=${VALUE.repeat(9)}`;
  const { ask } = asking({ 'CLAUDE.md': `A=1\r\nUse ${TOKEN} here.\r\n@.env`, '.env': env });
  expect((await ask('stack/get', { withText: true })).loaded).toMatchObject([
    { text: 'A=1\r\nUse [redacted] here.\r\n@.env' },
    { text: '# Staging\nHOST=[redacted]', tokens: estimateTokens(env) },
  ]);
});

test('a search does not confirm a key, and finds what stands beside it', async () => {
  const { ask } = asking({ 'CLAUDE.md': `${PRIVATE_KEY}\n${TOKEN} deploys\n\n@.env`, '.env': `A=${VALUE}` });
  for (const phrase of [TOKEN.slice(0, 9), `A=${VALUE[0]}`]) expect((await search(ask, phrase)).hits).toEqual([]);
  expect((await search(ask, 'deploys')).hits).toMatchObject([{ line: 5, text: '[redacted] deploys', column: 11 }]);
});

test('a search does not read the key file behind a link that Claude Code refuses', async () => {
  const { ask, calls } = asking({
    [RULE]: { symlink: `${HOME}/.aws/credentials` },
    '~/.aws/credentials': `[default]\nkey = ${VALUE}`,
  });
  expect((await search(ask, 'default')).hits).toEqual([]);
  expect(calls).not.toContain('read ~/.aws/credentials');
});

test('a fix and an excerpt keep the real text', async () => {
  const text = `${scoped('./src/**')}\n# Keys\n\nUse ${TOKEN}\n`;
  const { ask } = asking({ ...GIT, [RULE]: text, 'src/a.ts': '' });
  const [group] = (await ask('check/safeFixes', { tried: [] })).groups;
  const [{ plan }] = await ask('check/judgeFixes', { group });
  expect(plan.changes).toMatchObject([{ before: text, after: text.replace('./src', '/src') }]);
  expect(await ask('edits/parts', { path: absolute(RULE) })).toMatchObject([{ text: expect.stringContaining(TOKEN) }]);
});

const privateFindings = async (files, params) =>
  (await asking({ ...GIT, ...files }).ask('check/report', { launchFolder: APP, ...params })).findings
    .filter(({ code }) => code === 'private-content')
    .map(({ path, message }) => `${short(path)}: ${message}`);

test.each(['.claude/commands/ship.md', '.claude/agents/a.md', '.claude/skills/a/SKILL.md'])(
  'check reports %s as a link to a key file',
  async (name) => {
    const files = { [name]: { symlink: `${HOME}/.git-credentials` }, '~/.git-credentials': VALUE };
    expect(await privateFindings(files)).toEqual([expect.stringContaining(`${name}: This leads to .git-credentials.`)]);
  },
);

test.each([
  [{ A: TOKEN }, 1],
  [{ DEPLOY_TOKEN: VALUE }, 1],
  [{ DEPLOY_TOKEN: '${DEPLOY_TOKEN}', MAX_THINKING_TOKENS: '8000' }, 0],
])('check --personal on an import of settings with %j', async (env, count) => {
  const name = '.claude/settings.local.json';
  const files = { 'CLAUDE.md': `@./${name}`, [name]: JSON.stringify({ env }), '.gitignore': name };
  expect(await privateFindings(files, { personal: true })).toEqual(
    Array(count).fill(expect.stringMatching(/^CLAUDE\.md: settings\.local\.json holds a key/)),
  );
});
