import * as vscode from 'vscode';
import { printable } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { ContextQuestion } from '../context-documents';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { fileFor, pickLaunchFolder, type Target } from './pickers';
import { ask, Cancelled, pick } from './prompts';

interface Side extends ContextQuestion {
  readonly title: string;
}

async function fileSide({ session }: Services, file: string, namedFrom: string): Promise<Side> {
  const launch = await session.launch(file);
  return { file, namedFrom, launchFolder: launch.givenFolder, title: wordingOf(launch).path(file) };
}

async function askForSides(services: Services, file: string | undefined): Promise<[Side, Side]> {
  const { session, projects } = services;
  const launch = await session.launch(file);
  const here = { file, launchFolder: launch.givenFolder, namedFrom: launch.givenFolder };
  const kind = await pick('Compare what Claude gets', [
    { value: 'file', icon: 'files', label: 'With another file' },
    { value: 'folder', icon: 'root-folder', label: 'With another launch folder' },
    { value: 'revision', icon: 'git-commit', label: 'With a git revision' },
  ] as const);
  if (kind === 'revision') {
    const revision = await ask('Compare with a git revision', 'A branch, tag or commit', 'HEAD');
    return [
      { ...here, revision, title: revision },
      { ...here, title: 'now' },
    ];
  }
  if (kind === 'folder') {
    const launchFolder = await pickLaunchFolder<never>(session, 'Compare with a launch in');
    return [
      { ...here, title: `in ${session.paths.name(here.launchFolder)}` },
      { ...here, launchFolder, title: `in ${session.paths.name(launchFolder)}` },
    ];
  }
  if (!file) throw new Refusal('Open the first of the two files.');
  const project = await projects.scanOf(launch).get(true);
  if (!project) throw new Cancelled();
  const other = await pick(
    'Compare with the file',
    project.folders.flatMap(({ relative, files }) =>
      files.map((name) => ({ value: relative + name, label: relative + name })),
    ),
  );
  return [
    await fileSide(services, file, here.namedFrom),
    await fileSide(services, session.paths.resolve(here.launchFolder, other), here.namedFrom),
  ];
}

/** From the Explorer, `selection` may already name both files. */
export async function command(services: Services, target: Target, selection?: unknown): Promise<void> {
  const { session, contextDocuments } = services;
  const [first, second] =
    Array.isArray(selection) && selection.length === 2
      ? (selection as Target[]).map((uri) => fileFor(session, uri))
      : [];
  const namedFrom = (await session.launch(first)).givenFolder;
  const [left, right] =
    first && second
      ? [await fileSide(services, first, namedFrom), await fileSide(services, second, namedFrom)]
      : await askForSides(services, fileFor(session, target));
  const title = printable(`Context: ${left.title} ↔ ${right.title}`);
  await vscode.commands.executeCommand(
    'vscode.diff',
    await contextDocuments.uriFor(left),
    await contextDocuments.uriFor(right),
    title,
  );
}
