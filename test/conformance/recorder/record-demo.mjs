// Usage: node test/conformance/recorder/record-demo.mjs <Claude Code version>
// Records media/demo/conversation.jsonl anew. Run it after a change to the demo's memory files.
// The built-in skills and subagents keep only their names, so its listings cost less than real ones.
import fs from 'node:fs';
import path from 'node:path';
import { createDemo, ROOT } from '../../../scripts/editor/sandbox.mjs';
import { claudeOf } from './release.mjs';

const SHOP = '/home/dev/shop';
const MEMORY = '/home/dev/.claude/projects/-home-dev-shop/memory';

function filesOf(folder, destination) {
  const names = fs.readdirSync(folder, { recursive: true });
  return names.map((name) => {
    const file = path.join(folder, name);
    return [
      `${destination}/${name}`,
      fs.statSync(file).isFile() ? { base64: fs.readFileSync(file, 'base64') } : { dir: true },
    ];
  });
}

// The laid-out demo has the history that its hook prints.
const demo = createDemo();
const files = Object.fromEntries([
  ...filesOf(demo.project, SHOP),
  ...filesOf(path.join(ROOT, 'media/demo/user'), '/home/dev/.claude'),
  ...filesOf(path.join(ROOT, 'media/demo/memory'), MEMORY),
]);
demo.remove();

const calls = [`${MEMORY}/deploys.md`, `${SHOP}/src/api/orders.ts`].map((file) => ({
  tool: 'Read',
  input: { file_path: file },
}));
const conversation = { prompts: ['Get the orders handler ready to deploy.'], calls };
const { transcripts } = await claudeOf(process.argv[2]).run('transcript-case.mjs', { cwd: SHOP, files, conversation });
const records = Object.values(transcripts)[0].filter(({ type }) => type !== 'user');
fs.writeFileSync(
  path.join(ROOT, 'media/demo/conversation.jsonl'),
  records.map((it) => `${JSON.stringify(it)}\n`).join(''),
);
