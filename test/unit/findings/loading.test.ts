import { describeFindings, RULE, lines, scopedToSource, imports } from '../../support/findings';
import { GIT, MEMORY, scoped } from '../../support/machine';

const latin1 = (text) => Buffer.from(text, 'latin1');

const FOUND = {
  'import-not-loaded': [
    [{ 'CLAUDE.md': 'See @my notes.md now', 'my notes.md': 'x' }, '@my notes.md', imports('my notes.md')],
    [{ 'CLAUDE.md': 'See @my%20notes.md', 'my notes.md': 'x' }, '@my%20notes.md', imports('my notes.md')],
    [{ 'CLAUDE.md': 'See @"my notes.md".', 'my notes.md': 'x' }, '@"my notes.md"', imports('my notes.md')],
    [{ 'CLAUDE.md': 'See "@a.md"', 'a.md': 'x' }, '"@a.md"', imports('a.md')],
    [{ 'CLAUDE.md': 'See (@a.md)', 'a.md': 'x' }, '@a.md', imports('a.md')],
    [{ 'CLAUDE.md': 'See @package.json, then', 'package.json': '{}' }, '@package.json', imports('package.json')],
    [{ 'CLAUDE.md': 'See @README.', README: 'x' }, '@README', imports('README')],
    [{ 'CLAUDE.md': '見て @a.md。', 'a.md': 'x' }, '@a.md', imports('a.md')],
    [{ 'CLAUDE.md': '@文档.md', '文档.md': 'x' }, '@文档.md', imports('文档.md')],
    [{ 'CLAUDE.md': '@docs\\a.md', 'docs/a.md': 'x' }, '@docs\\a.md', imports('docs/a.md')],
    [{ '.claude/CLAUDE.md': '@docs/a.md', 'docs/a.md': 'x' }, '@docs/a.md', imports('docs/a.md')],
    [{ 'CLAUDE.md': '> - first\n>   see `x` and @gone.md' }, '@gone.md'],
    [{ 'CLAUDE.md': 'see @src/gone.ts' }, '@src/gone.ts'],
    [{ 'CLAUDE.md': '@a.mdx', 'a.mdx': 'x' }, '@a.mdx'],
    [
      { 'CLAUDE.md': '@1.md', '1.md': '@2.md', '2.md': '@3.md', '3.md': '@4.md', '4.md': '@5.md', '5.md': 'x' },
      '@5.md',
    ],
    [{ 'CLAUDE.md': '@../a.md', '~/a.md': 'x' }, '@../a.md'],
    [{ '~/.claude/CLAUDE.md': '@$HOME/team.md\n', '~/team.md': 'x' }, '@$HOME/team.md', imports('~/team.md')],
    [
      { '.claude/CLAUDE.md': 'See @${CLAUDE_PROJECT_DIR}/a.md.', 'a.md': 'x' },
      '@${CLAUDE_PROJECT_DIR}/a.md',
      imports('a.md'),
    ],
    [{ 'CLAUDE.md': '@$HOME/gone.md\n' }, '@$HOME/gone.md'],
    [{ 'CLAUDE.md': '@docs/*.md\n', 'docs/a.md': 'a', 'docs/b.md': 'b' }, '@docs/*.md', imports('docs/b.md')],
    [{ 'CLAUDE.md': '@docs/**/*.md\n', 'docs/x/a.md': 'a' }, '@docs/**/*.md'],
    [{ 'CLAUDE.md': '@import docs/a.md\n', 'docs/a.md': 'x' }, '@import docs/a.md', imports('docs/a.md')],
    [{ 'CLAUDE.md': '@include "docs/a.md"\n', 'docs/a.md': 'x' }, '@include "docs/a.md"', imports('docs/a.md')],
    [{ 'CLAUDE.md': '@Docs/Guide.md\n', 'docs/guide.md': 'x' }, '@Docs/Guide.md', imports('docs/guide.md')],
  ],
  'import-unscopes-rule': [
    [
      { 'CLAUDE.md': `# Rules\n@${RULE}\nmore\n`, [RULE]: scoped('src/**') },
      `@${RULE}`,
      { ...scopedToSource, keeps: '# Rules\nmore\n' },
    ],
    [
      { 'CLAUDE.md': `See @${RULE} too\n`, [RULE]: scoped('src/**') },
      `@${RULE}`,
      { ...scopedToSource, keeps: `See ${RULE} too` },
    ],
    [{ 'CLAUDE.md': `@${RULE}`, [RULE]: scoped('src/**') }, `@${RULE}`, scopedToSource],
  ],
  'not-read-from-here': [
    [
      { '.claude/settings.json': '{"permissions":{"additionalDirectories":["../lib"]}}', '~/lib/CLAUDE.md': 'x' },
      '"../lib"',
    ],
  ],
  'notes-left-behind': [
    [{ '~/.claude/projects/-home-dev-App/memory/MEMORY.md': '- a fact\n' }, undefined, { gets: 'a fact' }],
    [
      { '~/.claude/settings.json': '{"autoMemoryDirectory":"~/notes"}', [`${MEMORY}/a.md`]: 'note' },
      undefined,
      { gets: 'a.md' },
    ],
  ],
  'file-never-loads': [
    [{ 'Claude.md': 'x' }, undefined, imports('CLAUDE.md')],
    [{ 'src/claude.md': 'x' }, undefined, imports('src/CLAUDE.md')],
    [{ '.claude/CLAUDE.local.md': 'x' }, undefined, imports('CLAUDE.local.md')],
    [{ '.claude/rules/r.mdc': 'x' }, undefined, imports(RULE)],
    [{ [RULE]: Buffer.from(`\uFEFF${scoped('src/**')}`, 'utf16le') }, undefined, scopedToSource],
    [{ 'CLAUDE.md': 'docs/a.md', 'docs/a.md': 'x' }, 'docs/a.md', imports('docs/a.md')],
    [{ [RULE]: { symlink: '/srv/r.md' }, '/srv/r.md': scoped('src/**') }],
    [{ '.claude/rule/sub/a.md': 'x' }, undefined, imports('.claude/rules/sub/a.md')],
    [{ 'src/.claude/Rules/a.md': 'x' }, undefined, imports('src/.claude/rules/a.md')],
    [{ '.claude/.claude/CLAUDE.md': 'x' }, undefined, imports('.claude/CLAUDE.md')],
    [{ '~/.claude/CLAUDE.local.md': 'x' }, undefined, imports('~/.claude/CLAUDE.md')],
    [{ '~/.claude/CLAUDE.local.md': 'x', '~/.claude/CLAUDE.md': 'y' }],
    [{ 'MEMORY.md': 'x' }, undefined, imports('MEMORY.md')],
    [{ '.claude/MEMORY.md': 'x', '.claude/CLAUDE.md': 'y' }, undefined, imports('.claude/MEMORY.md')],
    [{ 'CLAUDE.md': latin1('caf\xE9 \x93d\xE9j\xE0\x94') }, undefined, { gets: 'café “déjà”' }],
    [{ 'CLAUDE.md': latin1('\xEF\xF0\xE8\xE2\xE5\xF2') }],
    [{ 'CLAUDE.md': { repeat: [['x', 4194305]] } }],
  ],
  undetermined: [
    [{ 'CLAUDE.md': lines(2001, 'x @a\n\n') }],
    [{ 'CLAUDE.md': { unreadable: 'x' } }],
    [{ 'src/CLAUDE.md': { unreadable: 'x' } }],
    [{ '.claude/skills/a/SKILL.md': { unreadable: 'x' } }],
    [{ secret: { unreadable: { dir: true } } }],
    [{ '.claude': { unreadable: { dir: true } } }],
    [{ '.claude/rules': { unreadable: { dir: true } } }],
    [{ '.claude/settings.json': { unreadable: '{}' } }],
  ],
};

const NEAR_MISSES = {
  'import-not-loaded': [
    {
      'CLAUDE.md':
        'Install @types/node and @scope/pkg.js, ask @team (or @src) about @deprecated and @pytest.fixture. Use @/components/Button.tsx, mail a@b.md, `@gone.md`.',
      types: { dir: true },
    },
    { 'CLAUDE.md': 'Aliases: @src/*, @types/* and @/lib/*.ts. In CSS, @import a.css; @include mixin.', 'a.css': '' },
    { 'CLAUDE.md': '- do not read `@a.md`\n- nor \\@a.md\n', 'a.md': 'x' },
    { 'CLAUDE.md': '@a.md and later "@a.md".\n\n```\n@gone.md\n```', 'a.md': 'x' },
  ],
  'import-unscopes-rule': [{ 'CLAUDE.md': `@${RULE}`, [RULE]: 'no paths' }],
  'not-read-from-here': [
    {
      '.claude/settings.json': '{"permissions":{"additionalDirectories":["../lib","src"]}}',
      '~/lib/a.ts': '',
      'src/CLAUDE.md': 'x',
    },
  ],
  'notes-left-behind': [
    { '~/.claude/projects/-home-dev-App/memory/MEMORY.md': 'old', [`${MEMORY}/MEMORY.md`]: 'new' },
    { ...GIT, '~/.claude/projects/-home-dev-app-two/memory/MEMORY.md': 'another project' },
    { '~/.claude/projects/-home-dev-App/memory/MEMORY.md': '' },
  ],
  'file-never-loads': [
    { 'MEMORY.md': 'x', 'src/CLAUDE.md': '@../MEMORY.md' },
    { 'MEMORY.md': 'x', 'CLAUDE.md': { symlink: 'MEMORY.md' } },
    { 'CLAUDE.md': 'café, and \uFFFD itself' },
    { 'CLAUDE.md': 'README.md\n', 'README.md': 'x', 'docs/agents.md': 'x', '.claude/rules/logo.png': 'x' },
    { '~/.claude/rules/r.md': { symlink: '/srv/r.md' }, '/srv/r.md': scoped('*.ts') },
  ],
  undetermined: [{ 'CLAUDE.md': lines(90, 'x @a\n\n') }],
};

describeFindings(FOUND, NEAR_MISSES);
