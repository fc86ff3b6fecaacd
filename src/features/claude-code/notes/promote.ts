import type { JudgeOptions } from '../../../analysis/edits/judge';
import { listed } from '../../../analysis/edits/listed';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { type ClaudeScope, locateClaudeFile } from '../../../assistants/claude-code/main-files';
import type { MemoryStore, Note } from '../../../assistants/claude-code/memory/store';
import type { Engine } from '../../../assistants/engine';
import { parseDocument } from '../../../formats/document';
import type { Draft } from '../../../model/plan';
import { isShared } from '../../../workspace/git/sharing';
import { planClaudeFile } from '../edits/claude-files';
import { type NewRule, planNewRule, rulePath, rulesFolderOf } from '../edits/new-rule';
import { planForget } from './forget';
import { type NoteSection, sectionOfNote } from './note-section';

export interface Promotion {
  readonly store: MemoryStore;
  readonly note: Note;
  readonly target: ClaudeScope | NewRule;
}

export const remarksOn = ({ unlinked, unimported }: NoteSection): string[] => [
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
  const section = await sectionOfNote(disk, store, note, disk.paths.parent(path));
  const arrival = isRule
    ? await planNewRule(launch, target, section.text)
    : await planClaudeFile(engine, launch, target, { ...options, addition: section.text });
  const publishes = isRule || target === 'project';
  const isIgnored = publishes && launch.git && !(await isShared(launch, path));
  // A line that may be a private fact of its own is not moved.
  const departure = await planForget(disk, store, note, 'certain');
  return {
    ...arrival,
    title: `Promote ${note.stem} to ${disk.paths.name(path)}`,
    changes: [...arrival.changes, ...departure.changes],
    remarks: [
      ...(arrival.remarks ?? []),
      ...remarksOn(section),
      ...(isIgnored ? [`Git ignores ${disk.paths.name(path)}, so teammates will not get it.`] : []),
      ...(departure.remarks ?? []),
    ],
    intent: {
      ...departure.intent,
      loads: [{ path, text: (await parseDocument({ source: section.text })).text }],
      publishes,
    },
  };
}
