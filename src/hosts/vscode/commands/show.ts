// The commands that open something.
import * as vscode from 'vscode';
import type { Place } from '../../../model/stack';
import type { FileList } from '../../../service/language/patterns';
import { paths } from '../../paths';
import { MapPanel } from '../map-panel';
import { openAt, run } from '../opening';
import type { Services } from '../services';
import { pickText } from './prompts';
import { subjectOf, type Target } from './targets';

/** Opens a file of the stack on show, which stays on show. */
export async function visit({ session }: Services, { path, line }: Partial<Place>): Promise<void> {
  if (!path) return;
  const uri = session.uriOf(path);
  session.subject.keepFor(uri.fsPath);
  await run(openAt(uri, line));
}

export const openFile = (services: Services, target: Target): Promise<void> =>
  visit(services, { path: subjectOf(target)?.path });

export async function showFiles({ session }: Services, { title, base, files }: FileList): Promise<void> {
  const file = await pickText(title, files, 'Type to search');
  await run(openAt(session.uriOf(paths.resolve(base, file))));
}

export async function showContext({ contextFiles }: Services): Promise<void> {
  const options = { viewColumn: vscode.ViewColumn.Beside, preview: false, preserveFocus: true };
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(contextFiles.activeUri), options);
}

export function showMap(services: Services): void {
  // Refuses here, while nothing is open.
  services.session.at();
  MapPanel.show(services);
}
