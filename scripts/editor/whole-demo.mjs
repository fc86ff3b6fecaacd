import fs from 'node:fs';
import path from 'node:path';
import { addNotesToReview } from './demo-notes.mjs';
import { addConversation, backdate, createDemo, DEMO } from './sandbox.mjs';

/**
 * The other folders in which a conversation was started.
 * The package excludes the shop's CLAUDE.md, so AGENTS.md files load for a launch there.
 */
export const ELSEWHERE = { package: 'packages/emails', worktree: '.claude/worktrees/tests' };

/** What `npm run demo` opens: the demo of the tests, and all that it takes to show the rest. */
export function createWholeDemo() {
  const demo = createDemo();
  addNotesToReview(demo);
  // As another machine would have left it, for Move Auto Memory to merge with.
  fs.cpSync(path.join(DEMO, 'synced'), demo.at('~/Sync/shop-memory'), { recursive: true });
  fs.cpSync(path.join(DEMO, 'emails'), demo.at(ELSEWHERE.package), { recursive: true });
  backdate(demo.at(ELSEWHERE.package));
  for (const [name, folder] of Object.entries(ELSEWHERE))
    addConversation(demo, path.join(DEMO, 'elsewhere', name), 2, demo.at(folder));
  return demo;
}
