// Usage: node test/conformance/recorder/record-demo.mjs <Claude Code version>
// Records media/demo/conversations anew. Run it after a change to the demo's memory files.
// The built-in skills and subagents keep only their names, so its listings cost less than real ones.
import fs from 'node:fs';
import path from 'node:path';
import { createDemo, ROOT } from '../../../scripts/editor/sandbox.mjs';
import { claudeOf } from './release.mjs';
import { mapOnCores } from './sandbox.mjs';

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

const read = (file) => ({ tool: 'Read', input: { file_path: path.posix.resolve(SHOP, file) } });
const shell = (command) => ({ tool: 'Bash', input: { command } });
const write = (file) => ({ tool: 'Write', input: { file_path: `${SHOP}/${file}`, content: 'export {};\n' } });
const review = { tool: 'Agent', input: { subagent_type: 'reviewer', description: 'Review', prompt: 'Review it.' } };
const brokenHooks = ['exit 1', `echo '{"additionalContext":"Deploys are frozen."}'`, 'seq 10000 12000'];
const hooks = { SessionStart: [{ hooks: brokenHooks.map((command) => ({ type: 'command', command })) }] };

/** The newest first. Ten of them have to load the project's files, or there are too few to tell. */
const CONVERSATIONS = [
  { calls: [read(`${MEMORY}/deploys.md`), read('src/api/orders.ts')], id: 'ada946a6-d65c-4d95-bb8f-e3ea694d5965' },
  { calls: [shell("sed -i 's/order/purchase/' src/api/orders.ts")] },
  { calls: [write('src/api/refunds.ts')] },
  { calls: [read('src/web/cart.ts')], flags: ['--settings', JSON.stringify({ hooks })] },
  { calls: [], flags: ['--setting-sources', 'user'] },
  { calls: [review, read('packages/billing/total.ts')] },
  { calls: [read('src/api/products.ts')], prompts: ['/fix-issue 12'] },
  { calls: [read('src/api/orders.ts')], prompts: ['/fix-issue 14'] },
  { calls: [read(`${MEMORY}/deploys.md`)] },
  { calls: [read('src/web/cart.ts')] },
  { calls: [read('docs/style guide.md')] },
];

const KEPT_FIELDS = ['type', 'isSidechain', 'attachment', 'message', 'toolUseResult', 'timestamp', 'cwd', 'version'];
const isWorthKeeping = ({ type, message, toolUseResult }) =>
  type !== 'user' || toolUseResult?.type === 'create' || JSON.stringify(message).includes('<command-name>');

/** Without what a long hook printed, beyond the preview that Claude got. */
const withoutLongOutput = (key, value) => (key === 'stdout' && value.length > 1000 ? undefined : value);

function asLine(record) {
  const kept = Object.fromEntries(KEPT_FIELDS.map((field) => [field, record[field]]));
  return `${JSON.stringify(kept, withoutLongOutput)}\n`;
}

const claude = claudeOf(process.argv[2]);
const recordings = await mapOnCores(CONVERSATIONS, async (given) => {
  const conversation = {
    prompts: ['Go on.'],
    tools: ['Read', 'Write', 'Bash', 'Agent'],
    id: crypto.randomUUID(),
    ...given,
  };
  return (await claude.run('transcript-case.mjs', { cwd: SHOP, files, conversation })).transcripts;
});

// Each has a numbered folder, which holds its part of the project's folder of transcripts.
const target = path.join(ROOT, 'media/demo/conversations');
fs.rmSync(target, { recursive: true, force: true });
recordings.forEach((transcripts, index) => {
  for (const [recorded, records] of Object.entries(transcripts)) {
    const file = path.join(target, String(index), path.posix.relative(path.posix.dirname(MEMORY), recorded));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, records.filter(isWorthKeeping).map(asLine).join(''));
  }
});
