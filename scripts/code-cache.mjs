// V8 caches only the functions that have run, and notes which ran often, to make machine code of those at once.
// So the cache comes from real runs, on a project of a real size.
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

const RULES = 100;
const SKILLS = 20;

function ruleText(index) {
  const paths = [`src/area${index}/**`, `**/*.{a${index},b${index}}`].map((pattern) => `  - "${pattern}"\n`).join('');
  const frontMatter = index % 8 ? `---\ndescription: Area ${index}\npaths:\n${paths}---\n` : '';
  const section = '# Style\n\n- Keep it small.\n\n```sh\nnpm test\n```\n\n';
  const mentions = index % 5 ? '' : 'Ask @team/core, or read @../../README.md\n\n';
  return frontMatter + section.repeat(10) + mentions + section;
}

const skillText = (index) => `---\nname: task-${index}\ndescription: Does task ${index}.\n---\n\n1. Do it.\n`;

function fillToRealSize(sandbox) {
  for (let index = 0; index < RULES; index++) sandbox.write({ [`.claude/rules/area${index}.md`]: ruleText(index) });
  for (let index = 0; index < SKILLS; index++)
    sandbox.write({ [`.claude/skills/task-${index}/SKILL.md`]: skillText(index) });
}

const STALE_TEXT = `
# Release

Read [the guide](docs/old.md) and \`src/api/gone.ts\`, then use /task-0 and the \`task-1\` skill.

\`\`\`sh
cd src && npm run gone -- --out "$OUT" | tee docs/old.md
\`\`\`
`;

/** A history that has left references behind, and patterns to fix. */
function giveFindings(sandbox) {
  const commit = () => {
    sandbox.git('add', '--all');
    sandbox.git('commit', '--quiet', '--message=Change');
  };
  fs.rmSync(sandbox.at('.git'), { recursive: true });
  sandbox.git('init');
  sandbox.write({ '.gitignore': 'dist/\n*.log\n', 'docs/old.md': 'A guide.\n' });
  commit();
  sandbox.git('mv', 'docs/old.md', 'docs/new.md');
  sandbox.write({ 'package.json': '{ "scripts": { "test": "x" } }', '.claude/commands/release.md': STALE_TEXT });
  for (const name of ['a', 'b'])
    sandbox.write({ [`.claude/rules/${name}.md`]: `---\npaths: ./src/api/**\n---\n${STALE_TEXT}` });
  commit();
}

const hasGit = () => spawnSync('git', ['--version']).status === 0;

const saveOnExit = (cli) => `
  const { chunks } = require(${JSON.stringify(cli)});
  process.on('exit', () => {
    for (const { script, cacheFile } of chunks.values()) {
      fs.mkdirSync(path.dirname(cacheFile), { recursive: true });
      fs.writeFileSync(cacheFile, script.createCachedData(), { mode: 0o644 });
    }
  });`;

/** Saves `explain` and `check` most of their compiling on this same Node.js. Each run adds to the cache of the one before. */
export function writeCodeCaches(dist) {
  const cli = path.resolve(dist, 'cli.js');
  const sandbox = createSandbox();
  const run = (...args) =>
    spawnSync(process.execPath, ['-e', saveOnExit(cli), cli, ...args], {
      cwd: sandbox.project,
      env: sandbox.env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  const explain = (...options) => run('explain', 'src/api/orders.ts', ...options);
  try {
    fs.cpSync(path.join(ROOT, 'media/demo/project'), sandbox.project, { recursive: true });
    fillToRealSize(sandbox);
    sandbox.write({ '.git/HEAD': '', '~/.codex/config.toml': 'model = "x"\n' });
    explain('--json');
    explain('--assistant=codex');
    explain('--assistant=copilot', '--json');
    sandbox.write(EXTRAS);
    explain();
    explain('--assistant=claude');
    if (hasGit()) giveFindings(sandbox);
    run('check', '--fix');
  } finally {
    sandbox.remove();
  }
}
