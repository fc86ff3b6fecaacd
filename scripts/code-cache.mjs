// V8 compiles a function when it is first called, and caches only what it has compiled. So the cache comes from a real run.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createSandbox, ROOT } from './editor/sandbox.mjs';

// With these, the run meets what most projects have and the demo lacks, and needs the heavy parsers too.
const EXTRAS = {
  '.claude/rules/plain.md':
    '---\npaths:\n  - "src/**/*.{ts,tsx}"\n---\n```\na\n```\n\nSee @types/node, @gone.md and @../../CLAUDE.md\n\n```\nb\n```\n',
  '.claude/settings.local.json': JSON.stringify({ claudeMdExcludes: ['**/x.md'], permissions: { deny: ['Read(x)'] } }),
  '.claude/rules/extra.md':
    '---\npaths: ["**/*.{ts,tsx}"] # all\n---\n<!-- a -->\n\n- **Read** `this` [and](x) @../../CLAUDE.md\n',
};

const saveOnExit = (cli) => `
  const { chunks } = require(${JSON.stringify(cli)});
  process.on('exit', () => {
    for (const { script, cacheFile } of chunks.values()) {
      fs.mkdirSync(path.dirname(cacheFile), { recursive: true });
      fs.writeFileSync(cacheFile, script.createCachedData(), { mode: 0o644 });
    }
  });`;

/** Saves `explain` most of its compiling, whenever it runs on this same Node.js. Each run adds to the cache of the one before. */
export function writeCodeCaches(dist) {
  const cli = path.resolve(dist, 'cli.js');
  const sandbox = createSandbox();
  try {
    fs.cpSync(path.join(ROOT, 'media/demo/project'), sandbox.project, { recursive: true });
    sandbox.write({ ...EXTRAS, '.git/HEAD': '', '~/.codex/config.toml': 'model = "x"\n' });
    for (const options of [['--json'], ['--assistant=codex'], []]) {
      const args = ['-e', saveOnExit(cli), cli, 'explain', 'src/api/orders.ts', ...options];
      spawnSync(process.execPath, args, {
        cwd: sandbox.project,
        env: sandbox.env,
        stdio: ['ignore', 'ignore', 'inherit'],
      });
    }
  } finally {
    sandbox.remove();
  }
}
