import * as vscode from 'vscode';
import { uniqueBy } from '../../../base/collections';
import { paths } from '../../paths';
import type { Services } from '../services';
import { Cancelled, type Choice, pick } from './prompts';

const ANOTHER = '';

async function folderChoices({ server, session }: Services): Promise<Choice<string>[]> {
  const { folders } = session;
  const { file } = session.subject;
  const inUse = session.at().launchFolder;
  const top = folders.rootOf(file) ?? inUse;
  const choice = (group: string, icon: string, path: string, label = paths.name(path)): Choice<string> => ({
    value: path,
    group,
    icon,
    label,
    description: paths.same(path, inUse) ? 'in use' : undefined,
  });
  const below = (path: string): string => (paths.contains(top, path) ? paths.relative(top, path) : path);
  // Without a workspace, the folder of a lone file may be the whole home.
  const found = folders.workspaceFolders.length ? await server.ask('project/launchFolders', { launchFolder: top }) : [];
  const towardsFile = file && paths.contains(top, file) ? paths.below(top, paths.parent(file)) : [];
  const others = [inUse, ...towardsFile, ...(file ? [paths.parent(file)] : [])];
  const choices = [
    ...folders.workspaceFolders.map((path) => choice('Workspace', 'root-folder', path)),
    ...found.map(({ path, shownPath, isPackage }) =>
      isPackage ? choice('Packages', 'package', path, shownPath) : choice('Repository', 'repo', path, shownPath),
    ),
    ...others.map((path) => choice('Other folders', 'folder', path, below(path) || paths.name(path))),
  ];
  return uniqueBy(choices, ({ value }) => paths.key(value));
}

/** Workspace folders, the repository's root, its packages, the folders down to the subject, or any other. `first` goes on top. */
export async function pickLaunchFolder<First>(
  services: Services,
  title: string,
  first: readonly Choice<First>[] = [],
): Promise<string | First> {
  const another = { value: ANOTHER, icon: 'ellipsis', label: 'Another folder…' };
  const choices = folderChoices(services).then((folders) => [...first, ...folders, another]);
  const picked = await pick<string | First>(title, choices, 'The folder that the assistant is started in');
  if (picked !== ANOTHER) return picked;
  const defaultUri = vscode.Uri.file(services.session.at().launchFolder);
  const [uri] =
    (await vscode.window.showOpenDialog({ title, canSelectFolders: true, canSelectFiles: false, defaultUri })) ?? [];
  if (!uri) throw new Cancelled();
  return paths.resolve(uri.fsPath);
}
