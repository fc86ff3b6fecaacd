// What a command is run on, where neither a row nor the editor says so.
import * as vscode from 'vscode';
import { tokens } from '../../../../base/display';
import { Refusal } from '../../../../base/refusal';
import type { Position } from '../../../../base/text';
import type { EntryAction, Scope } from '../../../../model/stack';
import { SCOPES } from '../../../../model/stack-words';
import type { ExcerptChoice, MainFileChoice } from '../../../../service/claude-code/edits';
import type { NoteEntry } from '../../../../service/claude-code/notes';
import type { At } from '../../../../service/context';
import type { Services } from '../../services';
import { type Choice, pick } from '../prompts';
import { openFileFor, subjectOf, type Target } from '../targets';

/** A section that another command has chosen, by a line of its heading, from 1. */
export interface SectionTarget {
  readonly file: string;
  readonly line?: number;
}

const MAIN_FILES: Partial<Record<Scope, { label: string; who: string }>> = {
  project: { label: 'Project memory', who: 'shared with the team' },
  local: { label: 'Local memory', who: 'yours, for this project' },
  user: { label: 'User memory', who: 'yours, for every project' },
};

export function mainFileChoice<Value>({ scope, shownPath, exists }: MainFileChoice, value: Value): Choice<Value> {
  const { label = SCOPES[scope], who = '' } = MAIN_FILES[scope] ?? {};
  return { value, label, icon: 'book', description: `${shownPath}${exists ? '' : ' (new)'} · ${who}` };
}

/** The note of the row, or one that the user picks, the open one first. */
export async function pickNote({ server, session }: Services, target: Target, title: string): Promise<NoteEntry> {
  await server.refresh();
  const stores = await server.ask('notes/stores', session.at());
  const choices = stores.flatMap(({ notes, agent }) =>
    notes.map((note) => ({
      value: note,
      label: note.relative.slice(0, -3),
      description: note.description,
      group: agent?.name,
    })),
  );
  const given = subjectOf(target)?.note;
  const found = choices.find(({ value }) => value.path === given);
  if (found) return found.value;
  if (given || !choices.length) throw new Refusal(given ? 'That note is gone.' : 'There are no notes yet.');
  const isOpen = ({ value }: Choice<NoteEntry>): number => Number(value.path === session.subject.active);
  choices.sort((a, b) => isOpen(b) - isOpen(a));
  return pick(title, choices);
}

/** The path of the row, or of one of the files that allow `action`. Extracting takes the open file without asking. */
export async function pickInstruction(
  { server, session }: Services,
  at: At,
  target: Target,
  title: string,
  action: EntryAction,
): Promise<string> {
  const given = subjectOf(target)?.path;
  if (given) return given;
  const files = await server.ask('edits/instructionsFor', { ...at, action, openFile: openFileFor(session, target) });
  const [first] = files;
  if (!first) throw new Refusal(action === 'include' ? 'No file is excluded.' : `There is no file for ${title}.`);
  if (action === 'extract' && first.isOpen) return first.path;
  return pick(
    title,
    files.map(({ path, shownPath, scope }) => ({ value: path, label: shownPath, description: SCOPES[scope] })),
  );
}

const positionOf = ({ line, character }: vscode.Position): Position => ({ line, column: character });

/** The section that was given, or the selection, or a section that the user picks, the one at the cursor first. */
export async function pickPart(
  services: Services,
  at: At,
  target: Target | SectionTarget,
  title: string,
): Promise<ExcerptChoice> {
  const { server, session } = services;
  const given: SectionTarget | undefined = target && 'file' in target ? target : undefined;
  await server.refresh();
  const path = given?.file ?? (await pickInstruction(services, at, target, title, 'extract'));
  const editor = vscode.window.activeTextEditor;
  const isInEditor = !given && !subjectOf(target) && editor?.document.uri.fsPath === session.uriOf(path).fsPath;
  const cursor = isInEditor ? editor.selection : undefined;
  const selection =
    cursor?.isEmpty === false ? { start: positionOf(cursor.start), end: positionOf(cursor.end) } : undefined;
  const parts = await server.ask('edits/parts', { ...at, path, selection });
  const chosen = selection ? parts[0] : parts.find(({ line }) => line === given?.line);
  return chosen ?? pickSection(title, parts, cursor);
}

function pickSection(
  title: string,
  sections: readonly ExcerptChoice[],
  cursor: vscode.Selection | undefined,
): Promise<ExcerptChoice> {
  if (!sections.length) throw new Refusal('This file has no headings. Select the text to extract.');
  const atCursor = cursor && sections.findLast(({ line }) => line <= cursor.start.line + 1);
  const ordered = atCursor ? [atCursor, ...sections.filter((it) => it !== atCursor)] : sections;
  const choices = ordered.map((value) => ({ value, label: value.title, description: tokens(value.tokens) }));
  return pick(`${title}: which section?`, choices);
}
