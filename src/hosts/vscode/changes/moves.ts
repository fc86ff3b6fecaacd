import type * as vscode from 'vscode';
import type { Move } from '../../../model/plan';
import { paths } from '../../paths';

export const movesOf = ({ files }: vscode.FileRenameEvent): Move[] =>
  files
    .filter(({ oldUri, newUri }) => oldUri.scheme === 'file' && newUri.scheme === 'file')
    .map(({ oldUri, newUri }) => ({ from: paths.resolve(oldUri.fsPath), to: paths.resolve(newUri.fsPath) }));
