import * as vscode from 'vscode';
import { openAt, run } from '../ranges';
import type { Services } from '../services';
import { pick } from './prompts';

export async function command(
  _services: Services,
  { title, base, files }: { title: string; base: vscode.Uri; files: readonly string[] },
): Promise<void> {
  await run(
    openAt(
      vscode.Uri.joinPath(
        base,
        await pick(
          title,
          files.map((file) => ({ value: file, label: file })),
        ),
      ),
    ),
  );
}
