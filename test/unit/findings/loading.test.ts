import { describeFindings, RULE, lines, scopedToSource, imports } from '../../support/findings';
import { scoped } from '../../support/machine';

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
  ],
  'file-never-loads': [
    [{ 'Claude.md': 'x' }, undefined, imports('CLAUDE.md')],
    [{ 'src/claude.md': 'x' }, undefined, imports('src/CLAUDE.md')],
    [{ '.claude/CLAUDE.local.md': 'x' }, undefined, imports('CLAUDE.local.md')],
    [{ '.claude/rules/r.mdc': 'x' }, undefined, imports(RULE)],
    [{ [RULE]: Buffer.from(`\uFEFF${scoped('src/**')}`, 'utf16le') }, undefined, scopedToSource],
    [{ 'CLAUDE.md': 'docs/a.md', 'docs/a.md': 'x' }, 'docs/a.md', imports('docs/a.md')],
    [{ [RULE]: { symlink: '/srv/r.md' }, '/srv/r.md': scoped('src/**') }],
    [{ 'CLAUDE.md': { repeat: [['x', 4194305]] } }],
  ],
  undetermined: [[{ 'CLAUDE.md': lines(2001, 'x @a\n\n') }]],
};

const NEAR_MISSES = {
  'import-not-loaded': [
    {
      'CLAUDE.md':
        'Install @types/node and @scope/pkg.js, ask @team (or @src) about @deprecated and @pytest.fixture. Use @/components/Button.tsx, mail a@b.md, `@gone.md`.',
      types: { dir: true },
    },
    { 'CLAUDE.md': '@a.md and later "@a.md".\n\n```\n@gone.md\n```', 'a.md': 'x' },
  ],
  'file-never-loads': [
    { 'CLAUDE.md': 'README.md\n', 'README.md': 'x', 'docs/agents.md': 'x', '.claude/rules/logo.png': 'x' },
    { '~/.claude/rules/r.md': { symlink: '/srv/r.md' }, '/srv/r.md': scoped('*.ts') },
  ],
  undetermined: [{ 'CLAUDE.md': lines(90, 'x @a\n\n') }],
};

describeFindings(FOUND, NEAR_MISSES);
