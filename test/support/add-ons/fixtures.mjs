import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { codeServerCommand } from '../../../scripts/editor/programs.mjs';

/** What the real claude-mem left when it was killed: rows of the projects `app`, `app/wt` and `other`, one in the log. */
export function claudeMemFiles(suffixes = ['', '-wal', '-shm']) {
  const contentOf = (suffix) => gunzipSync(fs.readFileSync(new URL(`claude-mem.db${suffix}.gz`, import.meta.url)));
  return Object.fromEntries(suffixes.map((suffix) => [`~/.claude-mem/claude-mem.db${suffix}`, contentOf(suffix)]));
}

export const CLAUDE_MEM_ENABLED = {
  '~/.claude/settings.json': JSON.stringify({ enabledPlugins: { 'claude-mem@thedotmack': true } }),
};

export const HAS_SQLITE = !!process.getBuiltinModule?.('node:sqlite');

/** This Node.js if it has `node:sqlite`, or else the one that comes with code-server. */
export const nodeWithSqlite = () => (HAS_SQLITE ? process.execPath : codeServerCommand()[0]);

/** A script that runs the SQL of its second argument in the database of its first. */
export const RUN_SQL = `const database = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
  database.exec(process.argv[2]);`;

export function runSql(file, sql) {
  const { status, stderr } = spawnSync(nodeWithSqlite(), ['-e', `${RUN_SQL} database.close();`, file, sql]);
  if (status !== 0) throw new Error(String(stderr));
}

/** Adds observations to the project `app`, each newer than the real ones. `filler` is the length of their prose. */
export const moreObservations = (count, filler = 0) => `
  WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
  INSERT INTO observations (memory_session_id, project, type, title, narrative, created_at, created_at_epoch)
  SELECT 'app', 'app', 'change', 'Step ' || n, substr(replace(hex(zeroblob(${filler})), '00', 'the queue and its port '), 1, ${filler}),
    '', 1800000000000 + n FROM numbers;`;
