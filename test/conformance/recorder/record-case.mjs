// Inside the sandbox: runs Claude Code in one case and prints what it loaded.
import fs from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { recordConversations } from './conversation.mjs';
import { layOut } from './fixture.mjs';

/** The transcripts' load records, without the copies of the rendered request that they carry. */
function loadRecords() {
  const projects = '/home/dev/.claude/projects';
  const isLoadRecord = ({ attachment, subtype }) =>
    subtype === 'compact_boundary' ||
    ['instructions', 'nested_memory', 'hook_additional_context'].includes(attachment?.type);
  const names = fs.readdirSync(projects, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  return Object.fromEntries(
    names.map((name) => {
      const records = fs
        .readFileSync(path.join(projects, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      return [
        path.join(projects, name),
        records.filter(isLoadRecord).map((record) => ({ ...record, rendered: undefined })),
      ];
    }),
  );
}

const spec = await json(process.stdin);
layOut(spec);
const expected = await recordConversations(spec);
console.log(JSON.stringify({ expected, ...(spec.transcripts && { transcripts: loadRecords() }) }));
