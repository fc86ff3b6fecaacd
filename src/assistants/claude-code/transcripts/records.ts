// What the records of a transcript say. Their format is internal to Claude Code, and known from recordings.
import { isRecord, valueAt } from '../../../base/collections';
import { parseJson } from '../../../formats/json';
import type { HookProblem, ListingKind } from '../../../model/conversation';
import { nameToKeep } from './record-sink';

/** How the Write tool's result starts for a new file. In a subagent's transcript, nothing else says so. */
const CREATED = 'File created successfully';

/** A line without one of these says nothing that we keep, and is never parsed. */
export const MARKERS = [
  '"(?:instructions|nested_memory|skill_listing|agent_listing_delta|output_style_instructions)"',
  '"(?:Read|Bash|Write|Edit|create)"',
  '"hook_(?:success|additional_context|blocking_error|non_blocking_error)"',
  '"is_error": ?true',
  CREATED,
];

/** A memory file in a record. The fields are as found, so that a new format can be noticed. */
export interface FileInRecord {
  readonly path: unknown;
  readonly text: unknown;
  readonly when: 'launch' | 'read';
  readonly globs?: readonly string[];
}

export interface HookText {
  readonly event: string;
  readonly text: string;
  readonly command?: string;
}

export interface ListingText {
  readonly kind: ListingKind;
  readonly names: readonly string[];
  readonly text: string;
}

const NESTED_AGENTS = /^Contents of ((?:\/|[A-Za-z]:[\\/]).+):\n\n/gm;

/** At other events, what a hook prints is recorded but not sent. */
const EVENTS_THAT_SEND_OUTPUT = ['SessionStart', 'UserPromptSubmit', 'UserPromptExpansion'];

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

const stringsAt = (value: unknown, ...keys: string[]): string[] =>
  [valueAt(value, ...keys)].flat().filter((item) => typeof item === 'string');

/** Claude Code delivers a nested AGENTS.md as if a hook had added it. */
const isNestedAgents = (attachment: unknown): boolean => valueAt(attachment, 'hookName') === 'tool.call';

function nestedAgentsIn(text: string): FileInRecord[] {
  const headings = [...text.matchAll(NESTED_AGENTS)];
  return headings.map((heading, index) => ({
    path: heading[1],
    text: text.slice(heading.index + heading[0].length, headings[index + 1]?.index),
    when: 'read',
  }));
}

export function filesIn(attachment: unknown): FileInRecord[] {
  switch (valueAt(attachment, 'type')) {
    case 'instructions':
      return [valueAt(attachment, 'files')]
        .flat()
        .map((file) => ({ path: valueAt(file, 'path'), text: valueAt(file, 'content'), when: 'launch' }));
    case 'nested_memory': {
      const file = valueAt(attachment, 'content');
      const globs = valueAt(file, 'globs') ? stringsAt(file, 'globs') : undefined;
      return [{ path: valueAt(attachment, 'path'), text: valueAt(file, 'content'), when: 'read', globs }];
    }
    case 'hook_additional_context':
      return isNestedAgents(attachment) ? stringsAt(attachment, 'content').flatMap(nestedAgentsIn) : [];
    default:
      return [];
  }
}

function textsSentBy(attachment: unknown, event: string): string[] {
  switch (valueAt(attachment, 'type')) {
    case 'hook_success':
      return EVENTS_THAT_SEND_OUTPUT.includes(event) ? stringsAt(attachment, 'content') : [];
    case 'hook_additional_context':
      return isNestedAgents(attachment) ? [] : stringsAt(attachment, 'content');
    case 'hook_blocking_error':
      return stringsAt(attachment, 'blockingError', 'blockingError');
    default:
      return [];
  }
}

const hookEventOf = (attachment: unknown): string => stringAt(attachment, 'hookEvent') ?? 'unknown event';

/** What hooks added to the conversation. */
export function hookTextsIn(attachment: unknown): HookText[] {
  const event = hookEventOf(attachment);
  const command = stringAt(attachment, 'command') ?? stringAt(attachment, 'blockingError', 'command');
  return textsSentBy(attachment, event).flatMap((text) => (text.trim() ? [{ event, text, command }] : []));
}

/** The context that a hook's JSON output asks for. It is sent by a later record, which does not name the command. */
export function contextAskedFor(attachment: unknown): string | undefined {
  const output = stringAt(attachment, 'stdout');
  return output?.includes('"additionalContext"')
    ? stringAt(parseJson(output), 'hookSpecificOutput', 'additionalContext')
    : undefined;
}

/** A hook's JSON has an effect only through these. */
const HOOK_OUTPUT_KEYS = [
  'hookSpecificOutput',
  'continue',
  'stopReason',
  'suppressOutput',
  'systemMessage',
  'decision',
  'reason',
  'async',
];

function isOutputDropped(attachment: unknown, event: string): boolean {
  if (valueAt(attachment, 'type') !== 'hook_success' || stringAt(attachment, 'content')) return false;
  const output = parseJson(stringAt(attachment, 'stdout') ?? '');
  if (!isRecord(output) || contextAskedFor(attachment)) return false;
  if (output.additionalContext) return true;
  const keys = Object.keys(output);
  return (
    EVENTS_THAT_SEND_OUTPUT.includes(event) && keys.length > 0 && !keys.some((key) => HOOK_OUTPUT_KEYS.includes(key))
  );
}

export function hookProblemIn(attachment: unknown): HookProblem | undefined {
  const event = hookEventOf(attachment);
  if (valueAt(attachment, 'type') === 'hook_non_blocking_error') return { event, problem: 'failed' };
  if (isOutputDropped(attachment, event)) return { event, problem: 'dropped' };
  const isCut = textsSentBy(attachment, event).some((text) => text.startsWith('<persisted-output>'));
  return isCut ? { event, problem: 'cut' } : undefined;
}

export function listingIn(attachment: unknown): ListingText | undefined {
  const listing = (kind: ListingKind, names: string[], lines: string[]): ListingText | undefined =>
    lines.length ? { kind, names, text: lines.join('\n') } : undefined;
  switch (valueAt(attachment, 'type')) {
    case 'skill_listing':
      return listing('skills', stringsAt(attachment, 'names'), stringsAt(attachment, 'content'));
    case 'agent_listing_delta':
      return listing('subagents', stringsAt(attachment, 'addedTypes'), stringsAt(attachment, 'addedLines'));
    case 'output_style_instructions':
      return listing('output-style', stringsAt(attachment, 'style', 'name'), stringsAt(attachment, 'style', 'prompt'));
    default:
      return undefined;
  }
}

function blocksOf(record: unknown, author: 'assistant' | 'user'): unknown[] {
  return valueAt(record, 'type') === author ? [valueAt(record, 'message', 'content')].flat() : [];
}

export const timeOf = (record: unknown): number | undefined =>
  Date.parse(stringAt(record, 'timestamp') ?? '') || undefined;

export interface ToolCall {
  readonly id: string;
  readonly tool: string;
  readonly input: unknown;
}

/** `offset` is the record's, and names a call that has no id. */
export function callsIn(record: unknown, offset: number): ToolCall[] {
  return blocksOf(record, 'assistant').flatMap((block, index) => {
    const tool = stringAt(block, 'name');
    const id = stringAt(block, 'id') ?? `${offset} ${index}`;
    return tool ? [{ id: nameToKeep(id), tool, input: valueAt(block, 'input') }] : [];
  });
}

export interface ToolResult {
  readonly call: string;
  readonly hasFailed: boolean;
  readonly hasCreated: boolean;
  readonly text: string;
}

export function resultsIn(record: unknown): ToolResult[] {
  return blocksOf(record, 'user').flatMap((block) => {
    const call = stringAt(block, 'tool_use_id');
    const text = stringAt(block, 'content') ?? '';
    const hasCreated = valueAt(record, 'toolUseResult', 'type') === 'create' || text.startsWith(CREATED);
    return call ? [{ call, hasFailed: !!valueAt(block, 'is_error'), hasCreated, text }] : [];
  });
}

/** The name of the skill or command that the person ran, without its arguments. */
export function typedCommandIn(record: unknown): string | undefined {
  const [text] = blocksOf(record, 'user');
  if (typeof text !== 'string' || !text.startsWith('<command-')) return undefined;
  return /<command-name>\/?([^<\s]+)</.exec(text)?.[1];
}
