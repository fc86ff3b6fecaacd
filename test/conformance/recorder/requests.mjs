// Reads the loaded memory files out of the requests that Claude Code sends to its model.
import { entry } from './fixture.mjs';

// Nested AGENTS.md files arrive as hook context, everything else as a reminder.
const REMINDER =
  /<system-reminder>\n([^]*?)<\/system-reminder>|hook additional context: ([^]*?)(?=\n+Available agent types|$)/g;
const AT_LAUNCH = /^Contents of (.+?) \(((?:organization|user's|project instr)[^()]*)\):$/gm;
const ON_READ = /^Contents of ((?:\/|[A-Za-z]:).+)(?<!\((?:organization|user's|project instr)[^()]*\)):$/gm;
const CUT_NOTICE =
  /\n+(?:(?:> )?WARNING: MEMORY\.md |> Only the start of this file is shown|\.\.\.\n<\/persisted-output>)[^]*$/;
// A read that a deny rule stops is an outcome to record. Any other failed call is a mistake in the case.
const REFUSED_READ =
  /blockReadsOutsideWorkingDirectories|denied by your permission settings|Permission to read .* has been denied|Read is disabled/;

export function textsOf(node) {
  if (typeof node === 'string') return [node];
  return Array.isArray(node) ? node.flatMap(textsOf) : textsOf(node.text ?? node.content ?? []);
}

/** The auto-memory index without the quoting that Claude Code adds. */
function indexText(body) {
  const quoted = body
    .split('\n')
    .filter((line) => line.startsWith('>'))
    .map((line) => line.slice(2));
  return quoted.join('\n');
}

/** Splits the reminders in `messages` at each line that `heading` matches, into one entry a file. */
function filesIn(messages, heading) {
  const reminders = textsOf(messages).flatMap((text) =>
    [...text.matchAll(REMINDER)].map((match) => match[1] ?? match[2]),
  );
  return reminders.flatMap((reminder) => {
    const headings = [...reminder.matchAll(heading)];
    return headings.map((match, index) => {
      const body = reminder.slice(match.index + match[0].length, headings[index + 1]?.index);
      return entry(match[1], (match[2]?.includes('auto-memory') ? indexText(body) : body).replace(CUT_NOTICE, ''));
    });
  });
}

/** A subagent's own index is part of its system prompt. */
function agentIndex(system) {
  const match = /memory system at `(.+?)([\\/]?)`[^]*\n## MEMORY\.md\n\n([^]*?)(?:\n\nMessages from the agent|$)/.exec(
    textsOf(system).join('\n\n'),
  );
  if (!match) return [];
  const [, folder, separator, index] = match;
  if (/^Your MEMORY\.md (is currently empty|was not loaded)/.test(index)) return [];
  return [entry(`${folder}${separator || '/'}MEMORY.md`, index.replace(CUT_NOTICE, ''))];
}

export const memoryDirOf = ({ system }) =>
  /memory (?:system )?at `(.+?)[\\/]?`/.exec(textsOf(system).join())?.[1] ?? null;

export const launchFilesOf = ({ system, messages }) => [...agentIndex(system), ...filesIn(messages, AT_LAUNCH)];

export function throwIfCallFailed({ messages }) {
  const failure = messages
    .flatMap(({ content }) => content)
    .find((block) => block.is_error && !REFUSED_READ.test(JSON.stringify(block.content)));
  if (failure) throw new Error(`the tool call failed: ${JSON.stringify(failure.content)}`);
}

export function readFilesOf({ messages }, { compacted }) {
  if (compacted) return filesIn(messages, ON_READ);
  const turn = messages.findIndex(({ role }) => role === 'assistant');
  return turn < 0 ? [] : filesIn(messages.slice(turn + 1), ON_READ);
}
