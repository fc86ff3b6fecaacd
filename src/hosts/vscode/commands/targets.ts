// What a command is run on.
import * as vscode from 'vscode';
import type { At } from '../../../service/context';
import { paths } from '../../paths';
import type { Session } from '../session';
import { fileOf } from '../subject';
import type { Row } from '../views/row-tree';

/** What a menu passes to a command, or a CodeLens. */
export type Target = vscode.Uri | Row | { readonly file: string } | undefined;

export const subjectOf = (target: Target): Row['subject'] =>
  target && 'subject' in target ? target.subject : undefined;

function fileNamedBy(target: Target): string | undefined {
  if (target && 'file' in target) return target.file;
  const given = target instanceof vscode.Uri ? fileOf(target) : undefined;
  return given && paths.resolve(given);
}

/** The file that the target names, or else the one whose stack is shown. */
export const fileFor = ({ subject }: Session, target: Target): string | undefined =>
  fileNamedBy(target) ?? subject.file;

/** The same for a command that works on the text in the editor. */
export const openFileFor = ({ subject }: Session, target: Target): string | undefined =>
  fileNamedBy(target) ?? subject.active;

/** Text is extracted within its own project, whichever stack is shown. A row belongs to the launch on show. */
export const extractionAt = (session: Session, target: Target): At =>
  subjectOf(target) ? session.at() : session.at(openFileFor(session, target));

/** A prompt's title, with the file that it is about. */
export const titleFor = (title: string, file: string | undefined): string =>
  `${title} · ${file ? vscode.workspace.asRelativePath(file) : 'at launch'}`;
