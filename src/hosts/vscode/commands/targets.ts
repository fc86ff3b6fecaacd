// What a command is run on.
import * as vscode from 'vscode';
import { paths } from '../../lsp/launch-folders';
import { fileOf } from '../active-file';
import type { Session } from '../session';
import type { Row } from '../views/row-tree';

/** What a menu passes to a command, or a CodeLens. */
export type Target = vscode.Uri | Row | { readonly file: string } | undefined;

export const subjectOf = (target: Target): Row['subject'] =>
  target && 'subject' in target ? target.subject : undefined;

/** The file that the target names, or else the active one. */
export function fileFor(session: Session, target: Target): string | undefined {
  if (target && 'file' in target) return target.file;
  const given = target instanceof vscode.Uri ? fileOf(target) : undefined;
  return given ? paths.resolve(given) : session.file;
}
