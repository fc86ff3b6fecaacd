// The little that counting needs of a transcript.
import { createHash } from 'node:crypto';
import { valueAt } from '../../../base/collections';
import type { FileRead } from '../../../model/conversation';
import type { LinePlace } from '../../../workspace/line-follower';
import { nameToKeep, RecordSink } from './record-sink';
import {
  callsIn,
  filesIn,
  listingIn,
  resultsIn,
  stringAt,
  timeOf,
  type ToolCall,
  type ToolResult,
  typedCommandIn,
} from './records';

/** Commands count as skills: Claude Code lists and runs both alike. */
export type NameKind = 'skills' | 'subagents';

export const keyOfName = (kind: NameKind, name: string): string => `${kind} ${name}`;

export interface NoteRead extends FileRead {
  /** See `signsOfNote`. */
  readonly signs: readonly string[];
}

/** A tool call that counts, unless its result is an error. */
interface AwaitedCall {
  readonly id: string;
  readonly used?: string;
  readonly read?: NoteRead;
}

export interface TranscriptUse {
  readonly start?: { readonly folder: string; readonly time?: number; readonly session?: string };
  readonly loaded: readonly string[];
  /** By `keyOfName`, like `used`. */
  readonly listed: readonly string[];
  readonly used: readonly string[];
  /** Of any Markdown file, since a setting can put the notes anywhere. */
  readonly reads: readonly NoteRead[];
  readonly awaited: readonly AwaitedCall[];
  readonly isWhole: boolean;
}

export const NO_USE: TranscriptUse = { loaded: [], listed: [], used: [], reads: [], awaited: [], isWhole: true };

const MARKERS = [
  '"(?:instructions|nested_memory|skill_listing|agent_listing_delta|tool\\.call|Read|Skill|subagent_type)"',
  '<command-name>',
].join('|');
const MARKED_LINE = new RegExp(MARKERS);
const MARKED_OR_RESULT_LINE = new RegExp(`${MARKERS}|"tool_use_id"`);
const MARKED_OR_PLACED_LINE = new RegExp(`${MARKERS}|"tool_use_id"|"cwd"`);

export const shortHash = (text: string): string => createHash('sha256').update(text).digest('base64').slice(0, 12);

/** Hashes of a note's body and of its description. A note is known by either after a rename. */
export function signsOfNote(source: string): string[] {
  const [frontMatter = ''] = /^\uFEFF?---\r?\n[^]*?\n---/.exec(source) ?? [];
  const description = /^description:(.{20,})$/m.exec(frontMatter)?.[1] ?? '';
  const parts = [source.slice(frontMatter.length), description].map((part) => part.replace(/\s+/g, ''));
  return parts.filter(Boolean).map(shortHash);
}

/** The Read tool numbers its lines. */
const withoutLineNumbers = (text: string): string =>
  [...text.matchAll(/^ *\d+\t(.*)/gm)].map(([, line]) => line).join('\n');

const keyOfRead = ({ path, signs }: NoteRead): string => [path, ...signs].join();

export class UseDigest extends RecordSink {
  private start: TranscriptUse['start'];
  private readonly names: Record<'loaded' | 'listed' | 'used', Set<string>>;
  private readonly reads: Map<string, NoteRead>;
  private readonly awaited: Map<string, AwaitedCall>;

  /** It goes on from what the earlier lines gave. */
  constructor(isOfSubagent: boolean, { start, loaded, listed, used, reads, awaited, isWhole }: TranscriptUse) {
    super(isOfSubagent);
    this.start = start;
    this.names = { loaded: new Set(loaded), listed: new Set(listed), used: new Set(used) };
    this.reads = new Map(reads.map((read) => [keyOfRead(read), read]));
    this.awaited = new Map(awaited.map((call) => [call.id, call]));
    this.isTooLarge = !isWhole;
  }

  get contents(): TranscriptUse {
    return {
      start: this.start,
      loaded: [...this.names.loaded],
      listed: [...this.names.listed],
      used: [...this.names.used],
      reads: [...this.reads.values()],
      awaited: [...this.awaited.values()],
      isWhole: !this.isTooLarge,
    };
  }

  protected get marker(): RegExp {
    if (!this.start) return MARKED_OR_PLACED_LINE;
    return this.awaited.size ? MARKED_OR_RESULT_LINE : MARKED_LINE;
  }

  protected takeRecord(record: unknown, { offset }: LinePlace): void {
    const folder = stringAt(record, 'cwd');
    if (folder && !this.start) {
      const session = this.isOfSubagent ? stringAt(record, 'sessionId') : undefined;
      this.start = { folder: nameToKeep(folder), time: timeOf(record), session: session && nameToKeep(session) };
    }
    this.takeAttachment(valueAt(record, 'attachment'));
    const typed = typedCommandIn(record);
    if (typed) this.add('used', keyOfName('skills', typed));
    for (const call of callsIn(record, offset)) this.takeCall(call, timeOf(record));
    for (const result of resultsIn(record)) this.takeResult(result);
  }

  private add(list: keyof UseDigest['names'], name: string): void {
    if (this.hasRoomFor(name, this.names[list])) this.names[list].add(nameToKeep(name));
  }

  private takeAttachment(attachment: unknown): void {
    for (const { path } of filesIn(attachment)) if (typeof path === 'string') this.add('loaded', path);
    const listing = listingIn(attachment);
    if (!listing || listing.kind === 'output-style') return;
    for (const name of listing.names) this.add('listed', keyOfName(listing.kind, name));
  }

  private takeCall({ id, tool, input }: ToolCall, time?: number): void {
    const expect = (call: Omit<AwaitedCall, 'id'>): void => this.keep(this.awaited, id, { id, ...call });
    const skill = tool === 'Skill' && stringAt(input, 'skill');
    if (skill) expect({ used: keyOfName('skills', nameToKeep(skill.replace(/^\//, ''))) });
    const subagent = stringAt(input, 'subagent_type');
    if (subagent) expect({ used: keyOfName('subagents', nameToKeep(subagent)) });
    const path = tool === 'Read' && stringAt(input, 'file_path');
    if (path && path.endsWith('.md')) expect({ read: { path: nameToKeep(path), time, signs: [] } });
  }

  private takeResult({ call, hasFailed, text }: ToolResult): void {
    const { used, read } = this.awaited.get(call) ?? {};
    this.awaited.delete(call);
    if (hasFailed) return;
    if (used) this.add('used', used);
    const signed = read && { ...read, signs: signsOfNote(withoutLineNumbers(text)) };
    if (signed) this.keep(this.reads, keyOfRead(signed), signed);
  }
}
