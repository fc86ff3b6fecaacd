import { createHash } from 'node:crypto';
import { isRecord, valueAt } from '../../../base/collections';
import type { Paths } from '../../../base/paths';
import { BOM, byCodeUnit, lineEndingOf, withLineEnding } from '../../../base/text';
import { parseJson } from '../../../formats/json';
import { type Content, contentFrom, type FileChange } from '../../../model/plan';
import type { Site } from '../../../workspace/site';
import { firstLine, type Graded } from '../finding';
import { asInvalidConfiguration, nearestFile } from './own-files';

export const BASELINE_FILE = '.memory-stack-baseline.json';

const FORMAT = 1;

/** A finding that the team has accepted. It holds no text of any file. */
export interface BaselineEntry {
  /** From the baseline's folder. */
  readonly path: string;
  readonly code: string;
  /** Absent in an entry of version 0.2.0, which holds for every assistant. */
  readonly assistant?: string;
  readonly fingerprint: string;
  readonly amount?: number;
}

export interface Baseline {
  /** Where the file is, or would be made. */
  readonly path: string;
  readonly folder: string;
  readonly content?: Content;
  readonly entries: readonly BaselineEntry[];
  readonly problems: readonly Graded[];
}

/** The same wherever a finding's line moves, and however the file's lines end. `rank` counts its equals before it. */
export function fingerprintOf({ about, isSecret }: Graded, rank: number): string {
  const text = isSecret ? '' : about.replace(/\s+/g, ' ');
  return createHash('sha256').update(`${rank} ${text}`).digest('hex').slice(0, 12);
}

const isEntry = (value: unknown): value is BaselineEntry =>
  isRecord(value) && [value.path, value.code, value.fingerprint].every((field) => typeof field === 'string');

/** The nearest baseline. A new one would stand in `defaultFolder`. */
export async function loadBaseline(site: Site, defaultFolder: string): Promise<Baseline> {
  const nearest = await nearestFile(site, BASELINE_FILE);
  const folder = nearest?.folder ?? defaultFolder;
  const { source, bytes } = nearest?.text ?? {};
  const content = bytes ? contentFrom(bytes) : source;
  const empty = { path: site.disk.paths.child(folder, BASELINE_FILE), folder, content, entries: [], problems: [] };
  if (!nearest) return empty;
  const entries = valueAt(parseJson(source ?? ''), 'findings');
  if (Array.isArray(entries) && entries.every(isEntry)) return { ...empty, entries };
  const message = 'Memory Stack cannot read this baseline. Write it again with check --write-baseline.';
  return { ...empty, problems: [asInvalidConfiguration({ ...firstLine(nearest.path, source), message })] };
}

/** A finding that can be told from its equals. */
export interface Ranked extends Graded {
  /** With the assistant, the code and the path, it names the finding from one run to the next. */
  readonly fingerprint: string;
  /** The same among the findings of all assistants, as an entry without an assistant has it. */
  readonly sharedFingerprint: string;
}

export const entryFor = (
  paths: Paths,
  { folder }: Baseline,
  { path, code, assistant, fingerprint, amount }: Ranked,
): BaselineEntry => ({ path: paths.relative(folder, path), code, assistant, fingerprint, amount });

const keyOf = ({ path, code, assistant, fingerprint }: BaselineEntry): string =>
  [path, code, fingerprint, assistant].join('\0');

/** Tells whether the baseline has an entry for a finding, and the finding has not grown. */
export function heldBy(paths: Paths, baseline: Baseline): (finding: Ranked) => boolean {
  const amounts = new Map(baseline.entries.map((entry) => [keyOf(entry), entry.amount ?? 0]));
  return (finding) => {
    const own = entryFor(paths, baseline, finding);
    const shared = { ...own, assistant: undefined, fingerprint: finding.sharedFingerprint };
    // One finding of 0.2.0 can now be worded for each assistant, which gives the second another shared fingerprint.
    const split = { ...own, assistant: undefined };
    const held = amounts.get(keyOf(own)) ?? amounts.get(keyOf(shared)) ?? amounts.get(keyOf(split));
    return (finding.amount ?? 0) <= (held ?? -1);
  };
}

/** One entry a line, in order, so that git merges two branches' changes. Of two equal entries the later counts. */
export function writeBaseline({ path, content }: Baseline, entries: readonly BaselineEntry[]): FileChange {
  const lines = [...new Map(entries.map((entry) => [keyOf(entry), entry]))]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([, entry]) => `\n    ${JSON.stringify(entry)}`);
  const text = `{\n  "version": ${FORMAT},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
  const source = typeof content === 'string' ? content : '';
  const bom = source.startsWith(BOM) ? BOM : '';
  return { path, before: content, after: bom + withLineEnding(text, lineEndingOf(source)) };
}
