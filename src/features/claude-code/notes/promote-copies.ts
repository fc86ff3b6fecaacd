// Promotes a note that several projects have to the user's CLAUDE.md, once.
import { textOf } from '../../../analysis/edits/file-changes';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { locateClaudeFile } from '../../../assistants/claude-code/main-files';
import type { MemoryStore } from '../../../assistants/claude-code/memory/store';
import type { Engine } from '../../../assistants/engine';
import { count } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { parseDocument } from '../../../formats/document';
import { parsePassages } from '../../../formats/passages';
import type { Draft } from '../../../model/plan';
import { planClaudeFile } from '../edits/claude-files';
import { planForget } from './forget';
import { says, sectionOfNote } from './note-section';
import { remarksOn } from './promote';
import { type Copy, groupCopies } from './repeats';

export const findCopies = <Store extends MemoryStore>(stores: readonly Store[], path: string): Copy<Store>[] =>
  groupCopies(stores).get(path) ?? [];

/** The bodies are the same, but each copy may have a description or an index entry of its own. */
function joinSections([first = '', ...others]: readonly string[]): string {
  const extras: string[] = [];
  for (const section of others) {
    for (const { start, end } of parsePassages(section) ?? []) {
      const passage = section.slice(start, end);
      if (!says([first, ...extras], passage)) extras.push(passage);
    }
  }
  return first.replace(/^.*/, (heading) => [heading, ...extras].join('\n\n'));
}

/** Whether `text` has every passage of `section`. */
function hasAllOf(text: string, section: string): boolean {
  const present = new Set(parsePassages(text)?.map((passage) => passage.text));
  return !!parsePassages(section)?.every((passage) => present.has(passage.text));
}

export async function planPromoteCopies(engine: Engine, launch: ClaudeLaunch, copies: readonly Copy[]): Promise<Draft> {
  const { disk } = launch;
  const [first] = copies;
  if (!first || copies.length < 2) throw new Refusal('No other project has the same note any more.');
  const path = await locateClaudeFile(launch, 'user');
  const sections = [];
  const departures = [];
  for (const { store, note } of copies) {
    sections.push(await sectionOfNote(disk, store, note, disk.paths.parent(path)));
    departures.push(await planForget(disk, store, note, 'certain'));
  }
  const addition = joinSections(sections.map(({ text }) => text));
  const isThere = hasAllOf((await textOf(disk, path)) ?? '', addition);
  const arrival = await planClaudeFile(engine, launch, 'user', isThere ? {} : { addition });
  const intents = departures.map(({ intent = {} }) => intent);
  return {
    ...arrival,
    title: `Promote ${first.note.stem} from ${count(copies.length, 'project')}`,
    changes: [arrival, ...departures].flatMap(({ changes }) => changes),
    remarks: [
      ...(isThere ? ['Your CLAUDE.md has that text already.'] : new Set(sections.flatMap(remarksOn))),
      ...departures.flatMap(({ remarks = [] }) => remarks),
    ],
    intent: {
      loads: [{ path, text: isThere ? undefined : (await parseDocument({ source: addition })).text }],
      mayChange: intents.flatMap(({ mayChange = [] }) => mayChange),
      drops: intents.flatMap(({ drops = [] }) => drops),
      rewords: intents.flatMap(({ rewords = [] }) => rewords),
    },
  };
}
