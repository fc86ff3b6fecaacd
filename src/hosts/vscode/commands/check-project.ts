import * as vscode from 'vscode';
import { count } from '../../../base/display';
import { inform } from '../messages';
import type { Services } from '../services';

export async function command({ session, projects, diagnostics }: Services): Promise<void> {
  await session.live.refreshNow();
  const launches = await diagnostics.launches();
  let files = 0;
  for (const launch of launches.length ? launches : [await session.launch()]) {
    const scan = projects.scanOf(launch);
    const project = await scan.rescan(true);
    if (!project || scan.cancelled) return;
    files += project.fileCount;
  }
  await diagnostics.check();
  if (diagnostics.findings.length) await vscode.commands.executeCommand('workbench.actions.view.problems');
  else void inform(`No findings, checked against ${count(files, 'file')}.`);
}
