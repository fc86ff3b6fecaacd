// Which notes need a decision, and why.
import type { ClaudeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { MemoryStore, Note } from '../../../assistants/claude-code/memory/store';
import { loadingFiles } from '../../../assistants/inventory';
import { count } from '../../../base/display';
import { isNeverUsed, type Usage } from '../../../model/conversation-use';
import type { Finding } from '../../../model/finding';
import type { Draft } from '../../../model/plan';
import { PathNames } from '../../../workspace/path-names';
import type { StoredNote } from './notes';
import { fingerprint, KEPT_NAME, readRecord, withEntries } from './record';
import { type Repeat, repeatFinder, type Text } from './repeats';

export interface Reason {
  readonly kind: 'gone' | 'repeats' | 'below-cut' | 'never-read';
  readonly sentence: string;
  /** Of the note, from 1. */
  readonly line?: number;
}

export interface NoteToReview extends Pick<Note, 'path' | 'stem' | 'description'> {
  readonly name: string;
  readonly reasons: readonly Reason[];
}

export interface Evidence {
  readonly inventory: ClaudeInventory;
  readonly findings: readonly Finding[];
  readonly usage: Usage;
}

interface NamedText extends Text {
  readonly name: string;
  readonly loadsOnlySometimes?: boolean;
}

const BELOW_CUT = 'Its entry is below the cut of MEMORY.md, so Claude is not told of it.';

const nameOf = ({ agent }: MemoryStore, { relative }: Note): string => (agent ? `${agent.name}/${relative}` : relative);

/** A subagent's notes are on the project's list too, since their own folder may be shared through git. */
const readKept = ({ disk, autoMemory }: ClaudeLaunch): ReturnType<typeof readRecord> =>
  readRecord(disk, autoMemory.folder, KEPT_NAME);

const printOf = ({ source }: Note): string => fingerprint('', source);

function describeRepeat({ file, line, sentence, isWhole }: Repeat<NamedText>): string {
  const caveat = file.loadsOnlySometimes ? ', which loads only with some files' : '';
  return `${isWhole ? 'It' : 'Part of it'} repeats ${file.name}:${line}${caveat}: "${sentence}"`;
}

async function findReasons(
  launch: ClaudeLaunch,
  note: Note,
  repeat: Repeat<NamedText> | undefined,
  evidence: Evidence,
): Promise<Reason[]> {
  const { realPath } = await launch.disk.locate(note.path);
  const reasons = evidence.findings
    .filter(({ code, severity, path }) => code === 'stale-reference' && severity !== 'hint' && path === realPath)
    .map(({ message, start }): Reason => ({ kind: 'gone', sentence: message, line: start.line + 1 }));
  if (repeat) reasons.push({ kind: 'repeats', sentence: describeRepeat(repeat) });
  if (note.reach === 'below-cut') reasons.push({ kind: 'below-cut', sentence: BELOW_CUT });
  const use = evidence.usage.uses.find(({ path }) => path === note.path);
  if (use && evidence.usage.isComplete && isNeverUsed(use)) {
    const caveat = note.reach === 'indexed' ? ' Its line in the index may be all that Claude needs.' : '';
    const sentence = `It was never read in ${count(use.possible, 'conversation')}.${caveat}`;
    reasons.push({ kind: 'never-read', sentence });
  }
  return reasons;
}

export async function findNotesToReview(
  launch: ClaudeLaunch,
  stores: readonly MemoryStore[],
  evidence: Evidence,
): Promise<NoteToReview[]> {
  const kept = (await readKept(launch)).entries;
  const names = new PathNames(launch);
  const instructions = loadingFiles(evidence.inventory)
    .filter(({ document }) => !document.isWithheld)
    .map(({ source: { path }, document, when }): NamedText => {
      return { path, source: document.source, name: names.path(path), loadsOnlySometimes: when !== 'launch' };
    });
  const found: NoteToReview[] = [];
  for (const store of stores) {
    const textOf = (note: Note): NamedText => ({ ...note, source: note.source ?? '', name: nameOf(store, note) });
    const findRepeat = repeatFinder([...instructions, ...store.notes.map(textOf)]);
    for (const note of store.notes.filter((it) => kept.get(nameOf(store, it)) !== printOf(it))) {
      const { path, stem, description } = note;
      const reasons = await findReasons(launch, note, findRepeat(textOf(note)), evidence);
      if (reasons.length) found.push({ path, stem, description, name: nameOf(store, note), reasons });
    }
  }
  return found;
}

export async function planKeep(launch: ClaudeLaunch, { store, note }: StoredNote): Promise<Draft> {
  const change = withEntries(await readKept(launch), [[nameOf(store, note), printOf(note)]]);
  return { title: `Keep ${note.stem}`, changes: [change] };
}
