import * as vscode from 'vscode';
import { Refusal } from '../../../base/refusal';
import { openAt, run } from '../ranges';
import type { Services } from '../services';

export async function command({ session }: Services): Promise<void> {
  const {
    disk,
    autoMemory: { folder },
  } = await session.launch();
  const listing = await disk.list(folder);
  if (!listing) throw new Refusal(`${folder} does not exist yet. It is made with the first note.`);
  const uri = vscode.Uri.file(folder);
  // Revealing selects, and so never launches a folder that the system takes for a program.
  if (!vscode.env.remoteName)
    return void (await vscode.commands.executeCommand(
      'revealFileInOS',
      vscode.Uri.joinPath(uri, listing[0]?.name ?? '.'),
    ));
  const [file] =
    (await vscode.window.showOpenDialog({ title: 'Auto Memory Folder', defaultUri: vscode.Uri.joinPath(uri, '/') })) ??
    [];
  if (file) await run(openAt(file));
}
