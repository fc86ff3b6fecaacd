import * as vscode from 'vscode';
import { count } from '../../../base/display';
import { namesOf } from '../../paths';
import { inform } from '../messages';
import type { Services } from '../services';

export async function checkProject({ server, session }: Services): Promise<void> {
  const all = session.folders.all();
  const launchFolders = all.length ? all : [session.at().launchFolder];
  let files = 0;
  for (const launchFolder of launchFolders) files += await server.ask('project/rescan', { launchFolder });
  if (await server.check()) return void (await vscode.commands.executeCommand('workbench.actions.view.problems'));
  const projects = namesOf(launchFolders).join(', ');
  void inform(`No findings in ${projects}, checked against ${count(files, 'file')}.`);
}

export const cancelScan = ({ server }: Services): Promise<void> => server.ask('project/cancelScans', {});

export const restartServer = ({ server }: Services): Promise<void> => server.restart();
