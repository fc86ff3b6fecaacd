// Auto memory as a whole: its folder, and whether it is on.
import * as vscode from 'vscode';
import { age, count } from '../../../../base/display';
import { Refusal } from '../../../../base/refusal';
import type { Services } from '../../services';
import { pick } from '../prompts';
import { Form } from './form';

export async function moveMemory(services: Services): Promise<void> {
  const at = services.session.at();
  const picked = await vscode.window.showOpenDialog({
    title: "Move Auto Memory: a synced folder for this project's notes",
    openLabel: 'Move Here',
    canSelectFiles: false,
    canSelectFolders: true,
  });
  const folder = picked?.[0]?.fsPath;
  if (folder)
    await new Form(services, 'Move Auto Memory').submit('edits/moveMemory', { ...at, folder }, { isBrief: true });
}

export async function recoverMemory(services: Services): Promise<void> {
  const at = services.session.at();
  const form = new Form(services, 'Recover Memory');
  const others = await services.server.ask('edits/otherMemories', at);
  if (!others.length) throw new Refusal('No other path has auto memory.');
  const choices = others.map(({ folder, name, files, modified }) => ({
    value: folder,
    icon: 'folder',
    label: name,
    description: `${count(files, 'file')} · ${age(modified)}`,
  }));
  const hint = 'The path that this project had before. Its notes are copied in; nothing is overwritten';
  await form.submit('edits/recover', { ...at, folder: await pick(form.title, choices, hint) });
}

export async function toggleAutoMemory(services: Services): Promise<void> {
  const at = services.session.at();
  const enabled = !(await services.server.ask('notes/state', at)).enabled;
  const form = new Form(services, `Turn auto memory ${enabled ? 'on' : 'off'}`);
  const scope = await pick(form.title, [
    { value: 'local', label: 'For this project', description: 'in your local settings' },
    { value: 'user', label: 'For all projects', description: 'in your user settings' },
  ] as const);
  await form.submit('edits/setAutoMemory', { ...at, scope, enabled });
}
