import { createHash } from 'node:crypto';
import { valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { estimateTokens } from '../../../formats/tokens';
import type {
  Conversation,
  FileRead,
  FileTouch,
  HookProblem,
  Injection,
  Load,
  SentListing,
} from '../../../model/conversation';
import type { LinePlace } from '../../../workspace/line-follower';
import { RECORDED_VERSION } from '../names';
import { nameToKeep, RecordSink } from './record-sink';
import {
  callsIn,
  contextAskedFor,
  type FileInRecord,
  filesIn,
  hookProblemIn,
  hookTextsIn,
  listingIn,
  MARKERS,
  resultsIn,
  stringAt,
  timeOf,
  type ToolCall,
} from './records';
import type { FindShellFiles } from './shell-files';

const CUT_NOTICE =
  /\n(?:(?:> )?WARNING: MEMORY\.md |> Only the start of this file is shown|\.\.\.\n<\/persisted-output>)[^]*$/;

const ANY_LINE = /\S/;
const MARKED_LINE = new RegExp(MARKERS.join('|'));
/** Also lines with a version or an attachment. Until both are seen, "nothing loaded" may mean an unknown format. */
const MARKED_OR_TELLING_LINE = new RegExp([...MARKERS, '"version"', '"attachment"'].join('|'));

const PROBLEMS = {
  tooLarge: 'The transcript holds too many records, or one that is too long, so this list may be incomplete.',
  malformed: 'Some load records are in an unknown format, so this list may be incomplete.',
  unknownFormat: 'The transcript is in an unknown format, so what loaded could not be determined.',
  noRecords: 'The transcript has no load records in a known format, so what loaded could not be determined.',
} as const;

export const digestOf = (text: string): string =>
  createHash('sha256').update(text.replace(CUT_NOTICE, '').replace(/\s+/g, '')).digest('base64');

const idOf = ({ offset, length }: LinePlace, index: number): string => `${offset}-${length}-${index}`;

/** The record that holds a sent text, and which of its texts that is. */
export function placeOfText(id: string): (LinePlace & { readonly index: number }) | undefined {
  const [offset = 0, length = 0, index = 0] = id.split('-').map(Number);
  return length <= LIMITS.transcriptLineBytes ? { offset, length, index } : undefined;
}

/** Takes a transcript line by line. It keeps what reached Claude, without the texts, and never prompts, replies or commands. */
export class TranscriptDigest extends RecordSink {
  private started?: number;
  private version?: string;
  private subagent?: string;
  private readonly loads = new Map<string, Load>();
  private readonly injections = new Map<string, Injection>();
  private readonly listings = new Map<string, SentListing>();
  /** By tool call. */
  private readonly reads = new Map<string, FileRead>();
  /** By the digest of the context that they asked for. */
  private readonly commands = new Map<string, string>();
  /** By tool call. */
  private readonly touches = new Map<string, FileTouch[]>();
  private readonly hookProblems = new Map<string, HookProblem>();
  /** Until Claude's next call. */
  private justCreated?: string;
  private sawAttachment = false;
  private isMalformed = false;

  constructor(
    isOfSubagent: boolean,
    private readonly findShellFiles: FindShellFiles,
  ) {
    super(isOfSubagent);
  }

  protected get marker(): RegExp {
    if (!this.linesTaken) return ANY_LINE;
    return this.version && this.sawAttachment ? MARKED_LINE : MARKED_OR_TELLING_LINE;
  }

  get contents(): Omit<Conversation, 'id' | 'modified'> {
    return {
      version: this.version,
      started: this.started,
      subagent: this.subagent,
      loads: [...this.loads.values()],
      injections: [...this.injections.values()],
      listings: [...this.listings.values()],
      reads: [...this.reads.values()],
      touches: [...this.touches.values()].flat(),
      hookProblems: [...this.hookProblems.values()],
      isWhole: !this.isTooLarge,
      problem: this.problem,
    };
  }

  protected takeRecord(record: unknown, place: LinePlace): void {
    const version = stringAt(record, 'version') ?? '';
    if (/^\d[\w.-]{0,40}$/.test(version)) this.version = version;
    if (this.isOfSubagent) this.subagent ??= stringAt(record, 'attributionAgent');
    const time = timeOf(record);
    this.started ??= time;
    for (const call of callsIn(record, place.offset)) this.takeCall(call, stringAt(record, 'cwd'), time);
    this.takeResults(record);
    if (valueAt(record, 'type') !== 'attachment') return;
    this.sawAttachment = true;
    const attachment = valueAt(record, 'attachment');
    for (const file of filesIn(attachment)) this.takeFile(file, time);
    this.takeHookTexts(attachment, place, time);
    this.takeHookProblem(attachment);
    this.takeListing(attachment, place, time);
  }

  private get problem(): string | undefined {
    if (this.isTooLarge) return PROBLEMS.tooLarge;
    if (this.isMalformed) return PROBLEMS.malformed;
    // A subagent may well start with no file, and its conversation shows whether the format is known.
    if (this.loads.size || this.isOfSubagent) return undefined;
    if (this.linesTaken && !this.version) return PROBLEMS.unknownFormat;
    return this.version === RECORDED_VERSION && this.sawAttachment ? undefined : PROBLEMS.noRecords;
  }

  private takeFile({ path, text, when, globs }: FileInRecord, time?: number): void {
    if (typeof path !== 'string' || typeof text !== 'string') {
      this.isMalformed = true;
      return;
    }
    const name = nameToKeep(path);
    const { follows } = this.loads.get(name) ?? { follows: this.justCreated };
    // With a spread in front, V8 would make a hidden class for each load, and those pile up.
    this.keep(this.loads, name, { path: name, when, globs, time, follows, digest: digestOf(text) });
  }

  private takeCall(call: ToolCall, folder: string | undefined, time?: number): void {
    const { id, tool, input } = call;
    const path = stringAt(input, 'file_path');
    const command = stringAt(input, 'command');
    const touch = (how: FileTouch['how'], files: readonly string[]): void => {
      const touches = files.map((file) => ({ path: nameToKeep(file), how, time, loadsBefore: this.loads.size }));
      if (touches.length) this.keep(this.touches, id, touches);
    };
    this.justCreated = undefined;
    if (tool === 'Read' && path?.endsWith('.md')) this.keep(this.reads, id, { path: nameToKeep(path), time });
    if ((tool === 'Write' || tool === 'Edit') && path) touch('edit', [path]);
    if (tool === 'Bash' && command && folder) touch('shell', this.findShellFiles(command, folder));
  }

  private takeResults(record: unknown): void {
    for (const { call, hasFailed, hasCreated } of resultsIn(record)) {
      const [touch] = this.touches.get(call) ?? [];
      if (hasFailed) {
        this.reads.delete(call);
        this.touches.delete(call);
      } else if (touch && hasCreated) {
        this.touches.set(call, [{ ...touch, how: 'create' }]);
        this.justCreated = touch.path;
      }
    }
  }

  private takeHookProblem(attachment: unknown): void {
    const found = hookProblemIn(attachment);
    if (!found) return;
    const event = nameToKeep(found.event);
    this.keep(this.hookProblems, `${event} ${found.problem}`, { ...found, event });
  }

  private takeHookTexts(attachment: unknown, place: LinePlace, time?: number): void {
    const askedFor = contextAskedFor(attachment);
    const asker = stringAt(attachment, 'command');
    if (askedFor && asker) this.keep(this.commands, digestOf(askedFor), nameToKeep(asker));
    hookTextsIn(attachment).forEach(({ event, text, command }, index) => {
      this.keep(this.injections, `${place.offset} ${index}`, {
        id: idOf(place, index),
        event: nameToKeep(event),
        command: command ? nameToKeep(command) : this.commands.get(digestOf(text)),
        tokens: estimateTokens(text),
        time,
      });
    });
  }

  private takeListing(attachment: unknown, place: LinePlace, time?: number): void {
    const listing = listingIn(attachment);
    if (!listing) return;
    const { kind, names, text } = listing;
    const id = idOf(place, 0);
    this.keep(this.listings, id, { id, kind, names, tokens: estimateTokens(text), time });
  }
}
