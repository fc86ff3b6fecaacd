import * as vscode from 'vscode';
import { printable } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { ContextParams } from '../../../service/effective-context';
import { paths } from '../../lsp/launch-folders';
import { namesOf } from '../file-names';
import type { Services } from '../services';
import { pickLaunchFolder } from './pick-launch-folder';
import { ask, pick } from './prompts';
import { fileFor, type Target, titleFor } from './targets';

export interface Side extends ContextParams {
  readonly title: string;
}

export async function showComparison({ contextFiles }: Services, left: Side, right: Side): Promise<void> {
  const namedFrom = left.launchFolder;
  const uris = [await contextFiles.uriFor({ ...left, namedFrom }), await contextFiles.uriFor({ ...right, namedFrom })];
  const title = printable(`Context: ${left.title} ↔ ${right.title}`);
  await vscode.commands.executeCommand('vscode.diff', ...uris, title, { preview: false });
}

async function fileSide({ server, session }: Services, file: string): Promise<Side> {
  const params = session.stackParams(file);
  const [title = file] = await server.ask('project/shownPaths', { ...params, paths: [file] });
  return { ...params, title };
}

async function askForSides(services: Services, file: string | undefined): Promise<[Side, Side]> {
  const { server, session } = services;
  const here = session.stackParams(file);
  const kind = await pick(titleFor('Compare the context', file), [
    { value: 'file', icon: 'files', label: 'With another file' },
    { value: 'folder', icon: 'root-folder', label: 'With another launch folder' },
    { value: 'revision', icon: 'git-commit', label: 'With a git revision' },
  ] as const);
  if (kind === 'revision') {
    if (!vscode.workspace.isTrusted) throw new Refusal('Memory Stack does not run git in Restricted Mode.');
    const revision = await ask('Compare with a git revision', 'A branch, tag or commit', 'HEAD');
    return [
      { ...here, revision, reviewSince: revision, title: revision },
      { ...here, reviewSince: revision, title: 'now' },
    ];
  }
  if (kind === 'folder') {
    const launchFolder = await pickLaunchFolder<never>(services, 'Compare with a launch in');
    const [ownName, otherName = ownName] = namesOf([here.launchFolder, launchFolder]);
    return [
      { ...here, title: `in ${ownName}` },
      { ...here, launchFolder, title: `in ${otherName}` },
    ];
  }
  if (!file) throw new Refusal('Open the first of the two files.');
  const files = await server.ask('project/files', here);
  const other = await pick(
    'Compare with the file',
    files.map((value) => ({ value, label: value })),
  );
  return [await fileSide(services, file), await fileSide(services, paths.resolve(here.launchFolder, other))];
}

/** From the Explorer, `selection` may already name both files. */
export async function command(services: Services, target: Target, selection?: unknown): Promise<void> {
  const { session } = services;
  const isPair = Array.isArray(selection) && selection.length === 2;
  const [first, second] = isPair ? (selection as Target[]).map((uri) => fileFor(session, uri)) : [];
  const [left, right] =
    first && second
      ? [await fileSide(services, first), await fileSide(services, second)]
      : await askForSides(services, fileFor(session, target));
  await showComparison(services, left, right);
}
