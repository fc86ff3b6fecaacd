// Makes an instruction of a note, and forgets the note.
import { textOf } from '../../../analysis/edits/file-changes';
import type { JudgeOptions } from '../../../analysis/edits/judge';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { type ClaudeScope, locateClaudeFile } from '../../../assistants/claude-code/main-files';
import type { Engine } from '../../../assistants/engine';
import { mapAsync } from '../../../base/collections';
import { count, listed } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { parseDocument } from '../../../formats/document';
import { parsePassages } from '../../../formats/passages';
import { type Draft, extended } from '../../../model/plan';
import { isShared } from '../../../workspace/git/sharing';
import { planClaudeFile } from '../edits/claude-files';
import { type NewRule, planNewRule, rulePath, rulesFolderOf } from '../edits/new-rule';
import { planForget } from './forget';
import { type NoteSection, says, sectionOfNote } from './note-section';
import type { StoredNote } from './notes';

export interface Promotion extends StoredNote {
  readonly target: ClaudeScope | NewRule;
}

const remarksOn = ({ unlinked, unimported }: NoteSection): string[] => [
  ...(unlinked.length ? [`Links to notes would lead nowhere from there, and are now words: ${listed(unlinked)}.`] : []),
  ...(unimported.length ? [`What would have been an import is now quoted: ${listed(unimported)}.`] : []),
];

export async function planPromote(
  engine: Engine,
  launch: ClaudeLaunch,
  { store, note, target }: Promotion,
  options: JudgeOptions = {},
): Promise<Draft> {
  const { disk, folder } = launch;
  const isRule = typeof target === 'object';
  const path = isRule
    ? rulePath(launch, rulesFolderOf(launch, folder), target)
    : await locateClaudeFile(launch, target);
  const section = await sectionOfNote(disk, { store, note }, disk.paths.parent(path));
  const arrival = isRule
    ? await planNewRule(launch, target, section.text)
    : await planClaudeFile(engine, launch, target, { ...options, addition: section.text });
  const publishes = isRule || target === 'project';
  const isIgnored = publishes && launch.git && !(await isShared(launch, path));
  // A line that may be a private fact of its own is not moved.
  const departure = await planForget(disk, { store, note }, 'certain');
  const name = disk.paths.name(path);
  const remarks = [...remarksOn(section), ...(isIgnored ? [`Git ignores ${name}, so teammates will not get it.`] : [])];
  const loads = [{ path, text: (await parseDocument({ source: section.text })).text }];
  const title = `Promote ${note.stem} to ${name}`;
  return extended<Draft>({ ...arrival, title, intent: { loads, publishes } }, { remarks }, departure);
}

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

/** Promotes a note that several projects have to the user's CLAUDE.md, once. */
export async function planPromoteCopies(engine: Engine, launch: ClaudeLaunch, copies: StoredNote[]): Promise<Draft> {
  const { disk } = launch;
  const [first] = copies;
  if (!first || copies.length < 2) throw new Refusal('No other project has the same note any more.');
  const path = await locateClaudeFile(launch, 'user');
  const sections = await mapAsync(copies, (copy) => sectionOfNote(disk, copy, disk.paths.parent(path)));
  const departures = await mapAsync(copies, (copy) => planForget(disk, copy, 'certain'));
  const addition = joinSections(sections.map(({ text }) => text));
  const isThere = hasAllOf((await textOf(disk, path)) ?? '', addition);
  const arrival = await planClaudeFile(engine, launch, 'user', isThere ? {} : { addition });
  const title = `Promote ${first.note.stem} from ${count(copies.length, 'project')}`;
  const remarks = isThere ? ['Your CLAUDE.md has that text already.'] : [...new Set(sections.flatMap(remarksOn))];
  const loads = [{ path, text: isThere ? undefined : (await parseDocument({ source: addition })).text }];
  return extended<Draft>({ ...arrival, title, remarks, intent: { loads } }, ...departures);
}
