// Inside the sandbox: holds one scripted conversation, and prints its transcripts and what the model was sent.
import fs from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { runClaude } from './claude-process.mjs';
import { layOut } from './fixture.mjs';
import { textsOf } from './requests.mjs';
import { startModel } from './scripted-model.mjs';

const PROJECTS = '/home/dev/.claude/projects';
const SESSION = 'ada946a6-d65c-4d95-bb8f-e3ea694d5965';
const KEPT_ATTACHMENTS = /^(instructions|nested_memory|hook_|skill_listing|agent_listing|output_style_instructions)/;

/** Claude Code's own skills and subagents are not ours to store, so their lines keep only the name. */
function withOwnLinesOnly(attachment, ownNames) {
  const shorten = (line) => {
    const [start, name] = /^- ([^:\n]+)/.exec(line);
    return ownNames.includes(name) ? line : start;
  };
  if (attachment.type === 'agent_listing_delta')
    return { ...attachment, addedLines: attachment.addedLines.map(shorten) };
  if (attachment.type !== 'skill_listing') return attachment;
  const lines = attachment.content.split(new RegExp(`\n(?=- (?:${attachment.names.join('|')})\\b)`));
  return { ...attachment, content: lines.map(shorten).join('\n'), digests: undefined };
}

/** Without the copies of the requests that a transcript carries. */
function recordsIn(file, ownNames) {
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n');
  return lines
    .map((line) => JSON.parse(line))
    .filter(({ type, attachment }) => ['user', 'assistant'].includes(type) || KEPT_ATTACHMENTS.test(attachment?.type))
    .map((record) => ({
      ...record,
      rendered: undefined,
      attachment: record.attachment && withOwnLinesOnly(record.attachment, ownNames),
      message: record.message && { role: record.message.role, content: record.message.content },
    }));
}

const spec = await json(process.stdin);
const { prompts, calls, phrases = [], tools = ['Read', 'Agent'], flags = [], id = SESSION } = spec.conversation;
layOut(spec);
const model = await startModel();
const requests = model.play(calls);
await runClaude(spec, model, { prompts, args: ['--allowedTools', tools.join(), '--session-id', id, ...flags] });
model.stop();

const sent = textsOf(requests.at(-1).messages).join('\n');
const ownNames = Object.keys(spec.files).flatMap(
  (file) => /\/(?:skills|agents|commands)\/([^/.]+)/.exec(file)?.[1] ?? [],
);
const names = fs.readdirSync(PROJECTS, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
const files = names.map((name) => path.join(PROJECTS, name));
console.log(
  JSON.stringify({
    expected: { sent: phrases.filter((phrase) => sent.includes(phrase)) },
    transcripts: Object.fromEntries(files.map((file) => [file, recordsIn(file, ownNames)])),
  }),
);
