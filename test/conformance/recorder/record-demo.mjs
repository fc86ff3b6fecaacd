// Usage: node test/conformance/recorder/record-demo.mjs <Claude Code version>
// Records the conversations in media/demo anew. Run it after a change to the demo's memory files.
// The built-in skills and subagents keep only their names, so its listings cost less than real ones.
import fs from 'node:fs';
import path from 'node:path';
import { createDemo, DEMO } from '../../../scripts/editor/sandbox.mjs';
import { ELSEWHERE } from '../../../scripts/editor/whole-demo.mjs';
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
  ...filesOf(path.join(DEMO, 'emails'), `${SHOP}/${ELSEWHERE.package}`),
  ...filesOf(path.join(DEMO, 'user'), '/home/dev/.claude'),
  ...filesOf(path.join(DEMO, 'memory'), MEMORY),
]);
demo.remove();

const read = (file) => ({ tool: 'Read', input: { file_path: path.posix.resolve(SHOP, file) } });
const shell = (command) => ({ tool: 'Bash', input: { command } });
const write = (file) => ({ tool: 'Write', input: { file_path: `${SHOP}/${file}`, content: 'export {};\n' } });
const review = {
  tool: 'Agent',
  input: { subagent_type: 'reviewer', description: 'Review', prompt: 'Review it.', run_in_background: false },
};
const brokenHooks = ['exit 1', `echo '{"additionalContext":"Deploys are frozen."}'`, 'seq 10000 12000'];
const hooks = { SessionStart: [{ hooks: brokenHooks.map((command) => ({ type: 'command', command })) }] };

/** The newest first. Ten of them have to load the project's files, or there are too few to tell. */
const CONVERSATIONS = [
  { calls: [read(`${MEMORY}/deploys.md`), read('src/api/orders.ts')], id: 'ada946a6-d65c-4d95-bb8f-e3ea694d5965' },
  { calls: [shell("sed -i 's/order/purchase/' src/api/orders.ts")] },
  { calls: [write('src/api/refunds.ts')] },
  { calls: [read('src/web/cart.ts')], flags: ['--settings', JSON.stringify({ hooks })] },
  { calls: [], flags: ['--setting-sources', 'user'] },
  { calls: [review, read('packages/billing/total.ts'), shell('cat src/api/products.ts | head')] },
  { calls: [read('src/api/products.ts')], prompts: ['/fix-issue 12'] },
  { calls: [read('src/api/orders.ts')], prompts: ['/fix-issue 14'] },
  { calls: [read(`${MEMORY}/deploys.md`)] },
  { calls: [read('src/web/cart.ts')] },
  { calls: [read('db/migrations/002-products.sql'), { tool: 'Skill', input: { skill: 'add-migration' } }] },
];

/** By their folders in media/demo. */
const ALL = Object.entries({
  ...Object.fromEntries(CONVERSATIONS.map((conversation, day) => [`conversations/${day}`, conversation])),
  'elsewhere/package': {
    cwd: `${SHOP}/${ELSEWHERE.package}`,
    calls: [write(`${ELSEWHERE.package}/templates/refund.ts`)],
  },
  'elsewhere/worktree': {
    flags: ['--worktree', path.posix.basename(ELSEWHERE.worktree)],
    calls: [read(`${ELSEWHERE.worktree}/src/api/orders.test.ts`)],
  },
});

const KEPT_FIELDS = ['type', 'isSidechain', 'attachment', 'attributionAgent', 'message', 'timestamp', 'cwd', 'version'];
const isWorthKeeping = ({ type, message }) =>
  type !== 'user' || /"tool_result"|<command-name>/.test(JSON.stringify(message));

/** Without what a long hook printed, beyond the preview that Claude got, and Claude Code's words around a subagent's report. */
function shortened(key, value) {
  if (key === 'stdout' && value.length > 1000) return undefined;
  return value?.type === 'tool_result' && Array.isArray(value.content) ? { ...value, content: undefined } : value;
}

function asLine(record) {
  const kept = Object.fromEntries(KEPT_FIELDS.map((field) => [field, record[field]]));
  return `${JSON.stringify(kept, shortened)}\n`;
}

const claude = claudeOf(process.argv[2]);
const recordings = await mapOnCores(ALL, async ([folder, { cwd = SHOP, ...given }]) => {
  const tools = ['Read', 'Write', 'Bash', 'Agent', 'Skill'];
  const conversation = { prompts: ['Go on.'], tools, id: crypto.randomUUID(), ...given };
  return { folder, ...(await claude.run('transcript-case.mjs', { cwd, files, conversation })) };
});

// Each has a folder, which holds its part of its launch folder's transcripts.
for (const { folder, transcripts } of recordings) {
  fs.rmSync(path.join(DEMO, folder), { recursive: true, force: true });
  for (const [recorded, records] of Object.entries(transcripts)) {
    const file = path.join(DEMO, folder, recorded.replace(/^.*?\/projects\/[^/]+/, ''));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, records.filter(isWorthKeeping).map(asLine).join(''));
  }
}
