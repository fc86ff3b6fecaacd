// The questions that several commands ask.
import * as vscode from 'vscode';
import type { Instruction } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { loadStores, type MemoryStore, type Note } from '../../../assistants/claude-code/memory/store';
import { Refusal } from '../../../base/refusal';
import { SCOPES } from '../../../model/stack-words';
import { underRealFolder } from '../../../workspace/site';
import { fileOf } from '../active-file';
import type { Services } from '../services';
import { type Session, wordingOf } from '../session';
import type { Row } from '../views/row-tree';
import { Cancelled, type Choice, pick } from './prompts';

/** What a menu passes to a command. */
export type Target = vscode.Uri | Row | undefined;

export const subjectOf = (target: Target): Row['subject'] =>
  target instanceof vscode.Uri ? undefined : target?.subject;

export function fileFor({ paths, file }: Session, target: Target): string | undefined {
  const given = target instanceof vscode.Uri ? fileOf(target) : undefined;
  return given ? paths.resolve(given) : file;
}

/** The note of the row, or one that the user picks, the open one first. */
export async function pickNote(
  { session }: Services,
  target: Target,
  title: string,
): Promise<{ launch: ClaudeLaunch; store: MemoryStore; note: Note }> {
  const launch = await session.launch();
  const notes = (await loadStores(launch)).flatMap((store) => store.notes.map((note) => ({ launch, store, note })));
  const given = subjectOf(target)?.note;
  const found = notes.find(({ note }) => note.path === given);
  if (found) return found;
  if (given || !notes.length) throw new Refusal(given ? `${given} is gone.` : 'There are no notes yet.');
  notes.sort((a, b) => Number(b.note.path === session.file) - Number(a.note.path === session.file));
  return pick(
    title,
    notes.map((value) => ({
      value,
      label: value.note.relative.slice(0, -3),
      description: value.note.description,
      group: value.store.agent?.name,
    })),
  );
}

/** The instruction of the row, or one of those that fit, the open one first. */
export async function pickInstruction(
  { session, projects }: Services,
  target: Target,
  title: string,
  fits: (instruction: Instruction) => boolean,
): Promise<Instruction> {
  const launch = await session.launch();
  const given = subjectOf(target)?.source;
  if (!given) await projects.scanOf(launch).get(true);
  const open = session.file && underRealFolder(launch, session.file);
  if (open) await projects.visit(launch, open);
  const fitting = (await projects.inventory(launch)).instructions
    .filter(fits)
    .sort((a, b) => Number(b.source.path === open) - Number(a.source.path === open));
  const found = fitting.find(({ source }) => source.path === given?.path);
  if (found) return found;
  if (!fitting.length) throw new Refusal(`${title}: no file fits.`);
  return pick(
    title,
    fitting.map((value) => ({
      value,
      label: wordingOf(launch).path(value.source.path),
      description: SCOPES[value.source.scope],
    })),
  );
}

/** Workspace folders, the repository's root, the folders down to the active file, or any other. `first` goes on top. */
export async function pickLaunchFolder<First>(
  session: Session,
  title: string,
  first: readonly Choice<First>[] = [],
): Promise<string | First> {
  const { paths, file, workspaceFolders } = session;
  const launch = await session.launch();
  const holder = file && workspaceFolders.find((folder) => paths.contains(folder, file));
  const towardsFile = !file ? [] : holder ? paths.below(holder, paths.parent(file)) : [paths.parent(file)];
  const folders = new Set([
    ...workspaceFolders,
    ...(launch.git ? [launch.git.checkout] : []),
    launch.givenFolder,
    ...towardsFile,
  ]);
  const choices = [...folders].map((folder): Choice<string> => ({
    value: folder,
    icon: 'folder',
    label: paths.name(folder),
    description: `${wordingOf(launch).absolute(folder)}${folder === launch.givenFolder ? ' · in use' : ''}`,
  }));
  const picked = await pick<string | First>(
    title,
    [...first, ...choices, { value: '', icon: 'ellipsis', label: 'Another folder…' }],
    'The folder that Claude Code is started in',
  );
  if (picked !== '') return picked;
  const [uri] =
    (await vscode.window.showOpenDialog({
      title,
      canSelectFolders: true,
      canSelectFiles: false,
      defaultUri: vscode.Uri.file(launch.givenFolder),
    })) ?? [];
  if (!uri) throw new Cancelled();
  return paths.resolve(uri.fsPath);
}
