import fs from 'node:fs';
import path from 'node:path';
import { DEMO, transcriptsOf } from './sandbox.mjs';

const REVIEWER = '.claude/agent-memory/reviewer';

const note = (name) => fs.readFileSync(path.join(DEMO, 'to-review', `${name}.md`), 'utf8');

/** Gives the demo a note for each reason of Review Notes, and two other projects, of which one is gone. */
export function addNotesToReview(demo) {
  const log = Array.from({ length: 200 }, (_, at) => `  - Pull request ${at + 1}: totals checked\n`).join('');
  const [blog, oldShop] = ['~/blog', '~/old-shop'].map(demo.at);
  const memoryOf = (project) => path.join(transcriptsOf(demo.home, project), 'memory');
  demo.write({
    'memory/rollback.md': note('rollback'),
    'memory/migrations.md': note('migrations'),
    'memory/tabs.md': note('tabs'),
    'memory/deploys.md': `${demo.read('memory/deploys.md')}\nAlso [[rollback]], [[migrations]] and [[tabs]].\n`,

    [`${REVIEWER}/past-reviews.md`]: note('past-reviews'),
    [`${REVIEWER}/refunds.md`]: note('refunds'),
    [`${REVIEWER}/MEMORY.md`]: [
      demo.read(`${REVIEWER}/MEMORY.md`),
      `- [Past reviews](past-reviews.md) — what earlier reviews found\n${log}`,
      '- [Refunds](refunds.md) — refunds round down\n',
    ].join(''),

    '~/blog/README.md': '# Blog\n',
    [`${memoryOf(blog)}/tabs.md`]: note('tabs'),
    [`${memoryOf(oldShop)}/tabs.md`]: note('tabs'),
    '~/.claude.json': JSON.stringify({
      ...JSON.parse(demo.read('~/.claude.json') ?? '{}'),
      projects: { [blog]: {}, [oldShop]: {} },
    }),
  });
}
