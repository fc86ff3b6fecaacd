// Inside the sandbox: the transcript of one conversation.
import fs from 'node:fs';
import path from 'node:path';

/** The records whose lines are complete so far. */
export function transcriptOf(spec, id) {
  const projects = path.join(spec.env?.CLAUDE_CONFIG_DIR ?? '/home/dev/.claude', 'projects');
  const names = fs.existsSync(projects) ? fs.readdirSync(projects, { recursive: true }) : [];
  const file = names.find((name) => name.endsWith(`${id}.jsonl`));
  const lines = file ? fs.readFileSync(path.join(projects, file), 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}
