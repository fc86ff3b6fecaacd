import * as vscode from 'vscode';
import { Refusal } from '../../../base/refusal';
import { inform } from '../messages';
import type { Services } from '../services';
import { subjectOf, type Target } from './targets';

export async function command({ session }: Services, target: Target): Promise<void> {
  const id = subjectOf(target)?.conversation;
  if (id === undefined) throw new Refusal('Choose a conversation in What Really Loaded first.');
  // The id is a file name, and it is bound for a shell.
  if (!/^\w[\w-]*$/.test(id)) throw new Refusal('That transcript is not named like a conversation.');
  await vscode.env.clipboard.writeText(`claude --resume ${id}`);
  void inform(`Copied "claude --resume ${id}". Run it in ${session.at().launchFolder}.`);
}
