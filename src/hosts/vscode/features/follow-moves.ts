import * as vscode from 'vscode';
import type { Plan } from '../../../model/plan';
import { underRealFolder } from '../../../workspace/site';
import { inform } from '../messages';
import type { Services } from '../services';

type Renames = vscode.FileRenameEvent['files'];

async function planFor({ session, buffers, projects }: Services, renames: Renames): Promise<Plan | undefined> {
  const [first] = renames;
  if (first?.oldUri.scheme !== 'file') return undefined;
  await buffers.sync();
  const launch = await session.launch(session.paths.resolve(first.oldUri.fsPath));
  const real = (uri: vscode.Uri): string => underRealFolder(launch, session.paths.resolve(uri.fsPath));
  await projects.scanOf(launch).get(false);
  const { planFollowMove } = await import('../../../analysis/edits/follow-move');
  return planFollowMove(
    await projects.inventory(launch),
    renames.map(({ oldUri, newUri }) => ({ from: real(oldUri), to: real(newUri) })),
  );
}

/** Plans before a rename, while the old paths still resolve, and offers the plan after it. */
export function registerFollowMoves(services: Services): vscode.Disposable[] {
  const { session } = services;
  const keyOf = (renames: Renames): string => renames.map(({ newUri }) => newUri.toString()).join();
  let pending: { key: string; plan: Promise<Plan | undefined> } | undefined;
  const offer = async (plan: Plan | undefined): Promise<void> => {
    if (!plan?.changes.length) return;
    const names = plan.changes.map(({ path }) => session.paths.name(path));
    const listed = names.slice(0, 3).join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '');
    if (await inform(`Update the imports and patterns in ${listed} to follow this move?`, 'Update'))
      await vscode.commands.executeCommand('memoryStack.applyFix', plan);
  };
  return [
    vscode.workspace.onWillRenameFiles((event) => {
      if (!vscode.workspace.isTrusted) return;
      pending = { key: keyOf(event.files), plan: planFor(services, event.files) };
      event.waitUntil(pending.plan.then(() => undefined));
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      if (pending?.key === keyOf(files)) session.inBackground(pending.plan.then(offer));
      pending = undefined;
    }),
  ];
}
