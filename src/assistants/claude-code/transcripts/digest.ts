import { createHash } from 'node:crypto';
import { valueAt } from '../../../base/collections';
import { parseJson } from '../../../formats/json';
import { RECORDED_VERSION } from '../names';

/** One memory file reaching a conversation. Of its text only a digest is kept. */
export interface Load {
  readonly path: string;
  readonly when: 'launch' | 'read';
  readonly time?: number;
  readonly digest: string;
  readonly globs?: readonly string[];
}

/** A line without one of these holds no load record, and is never parsed. */
export const LOAD_MARKERS = ['"instructions"', '"nested_memory"', '"hook_additional_context"'];

const CUT_NOTICE =
  /\n+(?:(?:> )?WARNING: MEMORY\.md |> Only the start of this file is shown|\.\.\.\n<\/persisted-output>)[^]*$/;
const NESTED_AGENTS = /^Contents of ((?:\/|[A-Za-z]:[\\/]).+):\n\n/gm;

export const digestOf = (text: string): string =>
  createHash('sha256').update(text.replace(CUT_NOTICE, '').replace(/\s+/g, '')).digest('base64');

export function isNewerThanRecordings(version: string): boolean {
  return version.localeCompare(RECORDED_VERSION, 'en', { numeric: true }) > 0;
}

/** Takes a transcript line by line and keeps its load records, never prompts or replies. */
export class TranscriptDigest {
  version?: string;
  /** Each file once, in load order, with the text that it last had. */
  readonly loads = new Map<string, Load>();
  private sawLine = false;
  private sawAttachment = false;
  private malformed = false;

  /** Whether a line without a load marker is still worth parsing. */
  get wantsAnyLine(): boolean {
    return !this.version || !this.sawAttachment;
  }

  /** Set when an empty list would be a guess. */
  get problem(): string | undefined {
    if (this.malformed) return 'Some load records are in an unknown format, so this list may be incomplete.';
    if (this.loads.size) return undefined;
    if (this.sawLine && !this.version)
      return 'The transcript is in an unknown format, so what loaded could not be determined.';
    if (this.version === RECORDED_VERSION && this.sawAttachment) return undefined;
    return 'The transcript has no load records in a known format, so what loaded could not be determined.';
  }

  skipLongRecord(): void {
    this.malformed = true;
  }

  add(line: string): void {
    const record = parseJson(line);
    this.sawLine ||= line.trim() !== '';
    if (valueAt(record, 'isSidechain') === true) return;
    const [version, timestamp, attachment] = ['version', 'timestamp', 'attachment'].map((key) => valueAt(record, key));
    if (typeof version === 'string' && /^\d[\w.-]{0,40}$/.test(version)) this.version = version;
    if (valueAt(record, 'type') !== 'attachment') return;
    this.sawAttachment = true;
    const time = typeof timestamp === 'string' ? Date.parse(timestamp) || undefined : undefined;
    const type = valueAt(attachment, 'type');
    if (type === 'instructions') {
      const files = valueAt(attachment, 'files');
      for (const file of Array.isArray(files) ? files : [undefined])
        this.keep(valueAt(file, 'path'), valueAt(file, 'content'), { when: 'launch', time });
    } else if (type === 'nested_memory') {
      const globs = valueAt(attachment, 'content', 'globs');
      this.keep(valueAt(attachment, 'path'), valueAt(attachment, 'content', 'content'), {
        when: 'read',
        time,
        globs: Array.isArray(globs) ? globs.map(String) : undefined,
      });
    } else if (type === 'hook_additional_context' && valueAt(attachment, 'hookName') === 'tool.call') {
      for (const text of [valueAt(attachment, 'content')].flat())
        if (typeof text === 'string') this.keepNestedAgents(text, time);
    }
  }

  private keepNestedAgents(text: string, time: number | undefined): void {
    const headings = [...text.matchAll(NESTED_AGENTS)];
    headings.forEach((heading, index) => {
      this.keep(heading[1], text.slice(heading.index + heading[0].length, headings[index + 1]?.index), {
        when: 'read',
        time,
      });
    });
  }

  private keep(path: unknown, text: unknown, load: Omit<Load, 'path' | 'digest'>): void {
    if (typeof path !== 'string' || typeof text !== 'string') this.malformed = true;
    // Copied, since a slice would keep its whole line in memory.
    else this.loads.set(path, { ...load, path: structuredClone(path), digest: digestOf(text) });
  }
}
