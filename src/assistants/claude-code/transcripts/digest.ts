import { createHash } from 'node:crypto';
import { valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { parseJson } from '../../../formats/json';
import { estimateTokens } from '../../../formats/tokens';
import type { Conversation, FileRead, Injection, Load, SentListing } from '../../../model/conversation';
import type { LinePlace, LineSink } from '../../../workspace/line-follower';
import { RECORDED_VERSION } from '../names';
import {
  contextAskedFor,
  failedCallsIn,
  type FileInRecord,
  filesIn,
  hookTextsIn,
  listingIn,
  MARKERS,
  readsIn,
  stringAt,
} from './records';

const CUT_NOTICE =
  /\n(?:(?:> )?WARNING: MEMORY\.md |> Only the start of this file is shown|\.\.\.\n<\/persisted-output>)[^]*$/;
const LONGEST_NAME = 2000;
const MOST_SIGNS = 1_000_000;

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

/** Copied, since a slice would keep its whole line in memory. */
const nameToKeep = (text: string): string => structuredClone(text.slice(0, LONGEST_NAME));

/** Parsing such a line would fill the heap. The count is rough: it includes punctuation inside strings. */
const hasTooManyValues = (line: string): boolean =>
  line.length > MOST_SIGNS && line.split(/[[{,]/, MOST_SIGNS).length === MOST_SIGNS;

const idOf = ({ offset, length }: LinePlace, index: number): string => `${offset}-${length}-${index}`;

/** The record that holds a sent text, and which of its texts that is. */
export function placeOfText(id: string): (LinePlace & { readonly index: number }) | undefined {
  const [offset = 0, length = 0, index = 0] = id.split('-').map(Number);
  return length <= LIMITS.transcriptLineBytes ? { offset, length, index } : undefined;
}

/** Takes a transcript line by line. It keeps what reached Claude, without the texts, and never prompts or replies. */
export class TranscriptDigest implements LineSink {
  private version?: string;
  private readonly loads = new Map<string, Load>();
  private readonly injections = new Map<string, Injection>();
  private readonly listings = new Map<string, SentListing>();
  /** By tool call. */
  private readonly reads = new Map<string, FileRead>();
  /** By the digest of the context that they asked for. */
  private readonly commands = new Map<string, string>();
  private linesTaken = 0;
  private damagedLines = 0;
  private sawAttachment = false;
  private flaw?: 'tooLarge' | 'malformed';

  /** A subagent's records are no part of the main conversation, and count only in a transcript of its own. */
  constructor(private readonly isOfSubagent = false) {}

  get wanted(): RegExp | undefined {
    if (this.hasGivenUp) return undefined;
    if (!this.linesTaken) return ANY_LINE;
    return this.version && this.sawAttachment ? MARKED_LINE : MARKED_OR_TELLING_LINE;
  }

  get contents(): Omit<Conversation, 'id' | 'modified'> {
    return {
      version: this.version,
      loads: [...this.loads.values()],
      injections: [...this.injections.values()],
      listings: [...this.listings.values()],
      reads: [...this.reads.values()],
      isWhole: this.flaw !== 'tooLarge',
      problem: this.problem,
    };
  }

  skipLongLine(start: string): void {
    this.linesTaken += 1;
    if (start.includes('"attachment"')) this.flaw = 'tooLarge';
  }

  take(line: string, place: LinePlace): void {
    const record = this.parse(line);
    if (valueAt(record, 'isSidechain') === true && !this.isOfSubagent) return;
    const version = stringAt(record, 'version') ?? '';
    if (/^\d[\w.-]{0,40}$/.test(version)) this.version = version;
    const time = Date.parse(stringAt(record, 'timestamp') ?? '') || undefined;
    this.takeReads(record, place, time);
    if (valueAt(record, 'type') !== 'attachment') return;
    this.sawAttachment = true;
    const attachment = valueAt(record, 'attachment');
    for (const file of filesIn(attachment)) this.takeFile(file, time);
    this.takeHookTexts(attachment, place, time);
    this.takeListing(attachment, place, time);
  }

  private get hasGivenUp(): boolean {
    return this.linesTaken > LIMITS.transcriptRecords || this.damagedLines > LIMITS.transcriptItems;
  }

  private parse(line: string): unknown {
    const isTooIntricate = hasTooManyValues(line);
    const record = isTooIntricate ? undefined : parseJson(line);
    this.linesTaken += 1;
    if (record === undefined) this.damagedLines += 1;
    if (isTooIntricate || this.hasGivenUp) this.flaw = 'tooLarge';
    return record;
  }

  private get problem(): string | undefined {
    if (this.flaw) return PROBLEMS[this.flaw];
    if (this.loads.size) return undefined;
    if (this.linesTaken && !this.version) return PROBLEMS.unknownFormat;
    return this.version === RECORDED_VERSION && this.sawAttachment ? undefined : PROBLEMS.noRecords;
  }

  private keep<Item>(items: Map<string, Item>, key: string, item: Item): void {
    if (items.size < LIMITS.transcriptItems || items.has(key)) items.set(key, item);
    else this.flaw = 'tooLarge';
  }

  private takeFile({ path, text, ...load }: FileInRecord, time?: number): void {
    if (typeof path !== 'string' || typeof text !== 'string') {
      this.flaw ??= 'malformed';
      return;
    }
    const name = nameToKeep(path);
    this.keep(this.loads, name, { ...load, path: name, time, digest: digestOf(text) });
  }

  private takeReads(record: unknown, place: LinePlace, time?: number): void {
    readsIn(record).forEach(({ call, path }, index) => {
      const key = call ? nameToKeep(call) : `${place.offset} ${index}`;
      if (path.endsWith('.md')) this.keep(this.reads, key, { path: nameToKeep(path), time });
    });
    for (const call of failedCallsIn(record)) this.reads.delete(call);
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
    this.keep(this.listings, `${place.offset}`, {
      id: idOf(place, 0),
      kind,
      names,
      tokens: estimateTokens(text),
      time,
    });
  }
}
