import { valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { parseJson } from '../../../formats/json';
import type { LinePlace, LineSink } from '../../../workspace/line-follower';

const LONGEST_NAME = 2000;
const MOST_SIGNS = 1_000_000;

/** Copied, since a slice would keep its whole line in memory. */
export const nameToKeep = (text: string): string => structuredClone(text.slice(0, LONGEST_NAME));

/** Parsing such a line would fill the heap. The count is rough: it includes punctuation inside strings. */
const hasTooManyValues = (line: string): boolean =>
  line.length > MOST_SIGNS && line.split(/[[{,]/, MOST_SIGNS).length === MOST_SIGNS;

/** Parses the lines of a transcript that are worth it, within our limits. */
export abstract class RecordSink implements LineSink {
  protected linesTaken = 0;
  protected isTooLarge = false;
  private damagedLines = 0;

  /** A subagent's records are no part of the main conversation, and count only in a transcript of its own. */
  constructor(protected readonly isOfSubagent: boolean) {}

  /** Matches the lines to parse next. */
  protected abstract get marker(): RegExp;

  protected abstract takeRecord(record: unknown, place: LinePlace): void;

  get wanted(): RegExp | undefined {
    return this.hasGivenUp ? undefined : this.marker;
  }

  skipLongLine(start: string): void {
    this.linesTaken += 1;
    if (start.includes('"attachment"')) this.isTooLarge = true;
  }

  take(line: string, place: LinePlace): void {
    const isTooIntricate = hasTooManyValues(line);
    const record = isTooIntricate ? undefined : parseJson(line);
    this.linesTaken += 1;
    if (record === undefined) this.damagedLines += 1;
    if (isTooIntricate || this.hasGivenUp) this.isTooLarge = true;
    if (valueAt(record, 'isSidechain') !== true || this.isOfSubagent) this.takeRecord(record, place);
  }

  protected hasRoomFor(key: string, items: Pick<ReadonlySet<string>, 'size' | 'has'>): boolean {
    const hasRoom = items.size < LIMITS.transcriptItems || items.has(key);
    this.isTooLarge ||= !hasRoom;
    return hasRoom;
  }

  protected keep<Item>(items: Map<string, Item>, key: string, item: Item): void {
    if (this.hasRoomFor(key, items)) items.set(key, item);
  }

  private get hasGivenUp(): boolean {
    return this.linesTaken > LIMITS.transcriptRecords || this.damagedLines > LIMITS.transcriptItems;
  }
}
