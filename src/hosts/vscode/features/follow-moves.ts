import type * as vscode from 'vscode';

export const registerFollowMoves = (): vscode.Disposable[] => [];
