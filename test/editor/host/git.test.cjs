const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { at, eventually, findingsIn, fixFor, open, read, tidyUp, write } = require('./helpers.cjs');

const TOKEN = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
const git = (...args) => execFileSync('git', args, { cwd: at('.') });
const messagesIn = (name, code) => findingsIn(name).flatMap((it) => (it.code === code ? it.message : []));

describe('Following git', () => {
  afterEach(tidyUp);

  it('reports a token in an ignored file for as long as git tracks it', async () => {
    write({ '.gitignore': 'CLAUDE.local.md\n', 'CLAUDE.local.md': `${TOKEN} [a](none.md)\n` });
    await open('CLAUDE.local.md');
    const secrets = () => messagesIn('CLAUDE.local.md', 'private-content').filter((it) => it.includes('secret'));
    await eventually(() => assert.equal(messagesIn('CLAUDE.local.md', 'stale-reference').length, 1));
    await eventually(() => assert.deepEqual(secrets(), []));
    git('add', '--force', 'CLAUDE.local.md');
    try {
      await eventually(() => assert.equal(secrets().length, 1));
    } finally {
      git('rm', '--cached', '--force', 'CLAUDE.local.md');
    }
    await eventually(() => assert.deepEqual(secrets(), []));
  });

  it('offers the new path after a git mv in a terminal', async () => {
    const rule = '.claude/rules/cart.md';
    write({ [rule]: 'Styles are in `src/web/cart.css`.\n' });
    await open(rule);
    git('mv', 'src/web/cart.css', 'src/web/basket.css');
    try {
      const applyFix = await fixFor(rule, 'stale-reference');
      await applyFix();
      await eventually(() => assert.equal(read(rule), 'Styles are in `src/web/basket.css`.\n'));
    } finally {
      git('mv', 'src/web/basket.css', 'src/web/cart.css');
    }
  });
});
