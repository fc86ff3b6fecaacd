// The little that counting needs of a transcript, so that thousands of them can be followed at once.
import { createHash } from 'node:crypto';
import { getOrMake, valueAt } from '../../../base/collections';
import type { LinePlace } from '../../../workspace/line-follower';
import { ANY_LINE, nameToKeep, RecordSink } from './record-sink';
import { callsIn, filesIn, listingIn, resultsIn, stringAt, timeOf, type ToolCall, typedCommandIn } from './records';

/** Commands count as skills: Claude Code lists and runs both alike. */
export type NameKind = 'skills' | 'subagents';

export interface NoteRead {
  readonly path: string;
  readonly time?: number;
  /** See `signsOfNote`. */
  readonly signs: readonly string[];
}

export interface TranscriptUse {
  /** The launch folder. */
  readonly folder?: string;
  readonly started?: number;
  readonly session?: string;
  readonly loaded: readonly string[];
  readonly listed: Readonly<Record<NameKind, readonly string[]>>;
  readonly used: Readonly<Record<NameKind, readonly string[]>>;
  /** Of any Markdown file, since a setting can put the notes anywhere. */
  readonly reads: readonly NoteRead[];
  readonly isWhole: boolean;
}

const MARKERS = [
  '"(?:instructions|nested_memory|skill_listing|agent_listing_delta|tool\\.call|Read|Skill|subagent_type)"',
  '<command-name>',
  '"is_error": ?true',
].join('|');
const MARKED_LINE = new RegExp(MARKERS);
const MARKED_OR_PLACED_LINE = new RegExp(`${MARKERS}|"cwd"`);
const MOST_AWAITED = 50;

const shortHash = (text: string): string => createHash('sha256').update(text).digest('base64').slice(0, 12);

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

export class UseDigest extends RecordSink {
  private start?: Pick<TranscriptUse, 'folder' | 'started' | 'session'>;
  private readonly loaded = new Map<string, string>();
  private readonly listed = { skills: new Map<string, string>(), subagents: new Map<string, string>() };
  /** By tool call, like `reads`, so that one that fails can be taken back. */
  private readonly used = { skills: new Map<string, string>(), subagents: new Map<string, string>() };
  private readonly reads = new Map<string, NoteRead>();
  /** The calls in `reads` whose result is still to come. No other result is worth parsing. */
  private awaited: string[] = [];
  private awaitedLine?: RegExp;

  /** Transcripts repeat the same paths and names, and share one copy of each through `names`. */
  constructor(
    isOfSubagent: boolean,
    private readonly names: Map<string, string>,
  ) {
    super(isOfSubagent);
  }

  get contents(): TranscriptUse {
    const { listed, used } = this;
    return {
      ...this.start,
      loaded: [...this.loaded.values()],
      listed: { skills: [...listed.skills.values()], subagents: [...listed.subagents.values()] },
      used: { skills: [...used.skills.values()], subagents: [...used.subagents.values()] },
      reads: [...this.reads.values()],
      isWhole: !this.isTooLarge,
    };
  }

  protected get marker(): RegExp {
    if (!this.linesTaken) return ANY_LINE;
    return this.awaitedLine ?? (this.start ? MARKED_LINE : MARKED_OR_PLACED_LINE);
  }

  protected takeRecord(record: unknown, { offset }: LinePlace): void {
    const folder = stringAt(record, 'cwd');
    if (folder && !this.start) {
      const session = stringAt(record, 'sessionId');
      this.start = { folder: this.shared(folder), started: timeOf(record), session: session && nameToKeep(session) };
    }
    this.takeAttachment(valueAt(record, 'attachment'));
    const typed = typedCommandIn(record);
    if (typed) this.add(this.used.skills, typed);
    for (const call of callsIn(record, offset)) this.takeCall(call, timeOf(record));
    for (const { call, hasFailed, text } of resultsIn(record)) this.takeResult(call, hasFailed, text);
  }

  private shared(name: string): string {
    const copy = this.names.get(name) ?? nameToKeep(name);
    return getOrMake(this.names, copy, () => copy);
  }

  private add(items: Map<string, string>, name: string, key = this.shared(name)): void {
    this.keep(items, key, this.shared(name));
  }

  private takeAttachment(attachment: unknown): void {
    for (const { path } of filesIn(attachment)) if (typeof path === 'string') this.add(this.loaded, path);
    const listing = listingIn(attachment);
    if (!listing || listing.kind === 'output-style') return;
    for (const name of listing.names) this.add(this.listed[listing.kind], name);
  }

  private takeCall({ id, tool, input }: ToolCall, time?: number): void {
    const skill = tool === 'Skill' && stringAt(input, 'skill');
    if (skill) this.add(this.used.skills, skill.replace(/^\//, ''), nameToKeep(id));
    const subagent = stringAt(input, 'subagent_type');
    if (subagent) this.add(this.used.subagents, subagent, nameToKeep(id));
    const path = tool === 'Read' && stringAt(input, 'file_path');
    if (!path || !path.endsWith('.md')) return;
    this.keep(this.reads, nameToKeep(id), { path: this.shared(path), time, signs: [] });
    if (/^[\w-]{1,100}$/.test(id)) this.awaitResults([...this.awaited.slice(-MOST_AWAITED), nameToKeep(id)]);
  }

  private takeResult(call: string, hasFailed: boolean, text: string): void {
    const read = this.reads.get(call);
    if (read) this.awaitResults(this.awaited.filter((id) => id !== call));
    if (hasFailed) for (const calls of [this.reads, this.used.skills, this.used.subagents]) calls.delete(call);
    else if (read) this.reads.set(call, { ...read, signs: signsOfNote(withoutLineNumbers(text)) });
  }

  private awaitResults(calls: string[]): void {
    this.awaited = calls;
    this.awaitedLine = calls.length ? new RegExp(`${MARKERS}|"(?:${calls.join('|')})"`) : undefined;
  }
}
