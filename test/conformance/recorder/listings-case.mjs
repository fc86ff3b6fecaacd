// Inside the sandbox: records what a conversation is told of skills, commands, subagents and the output style.
// The transcript says where one item ends and the next begins; each is checked against the request.
import { json } from 'node:stream/consumers';
import { recordConversations } from './conversation.mjs';
import { layOut } from './fixture.mjs';
import { textsOf } from './requests.mjs';
import { transcriptOf } from './transcript-file.mjs';

const spec = await json(process.stdin);

function skillsIn({ content, names }) {
  const starts = [];
  for (const name of names) starts.push(`\n${content}`.indexOf(`\n- ${name}`, (starts.at(-1) ?? -1) + 1));
  return names.map((name, at) => ({ kind: 'skill', name, text: content.slice(starts[at], starts[at + 1]).trim() }));
}

function itemsIn({ attachment }) {
  switch (attachment?.type) {
    case 'skill_listing':
      return skillsIn(attachment);
    case 'agent_listing_delta':
      return attachment.addedTypes.map((name, at) => ({ kind: 'agent', name, text: attachment.addedLines[at] }));
    case 'output_style_instructions':
      return [{ kind: 'output-style', name: attachment.style.name, text: attachment.style.prompt.trim() }];
    default:
      return [];
  }
}

/** A built-in skill's line may be cut short, and a built-in subagent's depends on the model. A bare name counts. */
function isBuiltIn({ kind, name, text }) {
  const own = spec.builtIn?.find((item) => item.kind === kind && item.name === name);
  if (!own || text === `- ${name}`) return false;
  if (kind === 'skill') return own.text.startsWith(text.replace(/…$/, ''));
  return !Object.values(spec.files).some((content) => String(content).includes(`name: ${name}\n`));
}

function ownItemsIn(records, sent) {
  const items = records.flatMap(itemsIn);
  const unsent = items.find(({ text }) => !sent.includes(text));
  if (unsent) throw new Error(`in the transcript but not in the request: ${unsent.text.slice(0, 200)}`);
  return items.filter((item) => !isBuiltIn(item));
}

const listed = { launch: [], onRead: {} };
let markers;

function note({ label, id, last }) {
  const sent = textsOf(last.messages).join('\n');
  if (spec.markers) {
    markers = [...new Set(sent.match(/MARK_\w+/g))].sort();
    return;
  }
  const records = transcriptOf(spec, id);
  const turn = records.findIndex(({ type }) => type === 'assistant');
  listed.launch = ownItemsIn(records.slice(0, turn), sent);
  if (label) listed.onRead[label] = ownItemsIn(records.slice(turn), sent);
}

layOut(spec);
const memoryFiles = await recordConversations(spec, { extraTools: ['Skill', 'Agent'], each: note });
console.log(JSON.stringify({ expected: { ...memoryFiles, ...(spec.markers ? { markers } : { listed }) } }));
