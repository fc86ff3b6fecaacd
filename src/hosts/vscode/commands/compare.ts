// The commands that put two contexts side by side.
import * as vscode from 'vscode';
import { printable, tokens } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Loaded } from '../../../model/stack';
import type { ContextParams } from '../../../service/effective-context';
import type { AssistantName, Difference } from '../../../service/stack';
import { namesOf, paths } from '../../paths';
import type { Services } from '../services';
import { iconOf, plain } from '../views/entry-rows';
import { pickLaunchFolder } from './pick-launch-folder';
import { ask, type Choice, pick, pickText } from './prompts';
import { visit } from './show';
import { fileFor, type Target, titleFor } from './targets';

interface Side extends ContextParams {
  readonly title: string;
}

async function showComparison({ contextFiles }: Services, left: Side, right: Side): Promise<void> {
  const namedFrom = left.launchFolder;
  const uris = [await contextFiles.uriFor({ ...left, namedFrom }), await contextFiles.uriFor({ ...right, namedFrom })];
  const title = printable(`Context: ${left.title} ↔ ${right.title}`);
  await vscode.commands.executeCommand('vscode.diff', ...uris, title, { preview: false });
}

async function fileSide({ server, session }: Services, file: string): Promise<Side> {
  const params = session.stackParams(file);
  return { ...params, title: await server.ask('project/shownPath', { ...params, path: file }) };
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
    const revision = await ask({
      title: 'Compare with a git revision',
      prompt: 'A branch, tag or commit',
      value: 'HEAD',
    });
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
  const other = await pickText('Compare with the file', await server.ask('project/files', here));
  return [await fileSide(services, file), await fileSide(services, paths.resolve(here.launchFolder, other))];
}

/** From the Explorer, `selection` may already name both files. */
export async function compare(services: Services, target: Target, selection?: unknown): Promise<void> {
  const { session } = services;
  const isPair = Array.isArray(selection) && selection.length === 2;
  const [first, second] = isPair ? (selection as Target[]).map((uri) => fileFor(session, uri)) : [];
  const [left, right] =
    first && second
      ? [await fileSide(services, first), await fileSide(services, second)]
      : await askForSides(services, fileFor(session, target));
  await showComparison(services, left, right);
}

type Pair = readonly [AssistantName, AssistantName];

const choiceOf = (difference: Difference, isOfTwo: boolean): Choice<Loaded> => {
  const { assistantName, otherName, entry, extent, otherCause } = difference;
  return {
    value: entry,
    group: isOfTwo ? `Only ${assistantName}` : `${assistantName}, but not ${otherName}`,
    icon: iconOf(entry).icon,
    label: entry.name,
    description: extent === 'whole' ? tokens(entry.tokens) : 'in part',
    detail: otherCause && plain(otherCause),
  };
};

const listOf = (assistants: readonly AssistantName[]): string =>
  new Intl.ListFormat('en').format(assistants.map(({ name }) => name));

const sideBySideChoices = (assistants: readonly AssistantName[]): Choice<Pair>[] =>
  assistants.flatMap((first, index) =>
    assistants.slice(index + 1).map((second) => ({
      value: [first, second],
      icon: 'diff',
      label: assistants.length === 2 ? 'Show both texts side by side' : `Show ${listOf([first, second])} side by side`,
    })),
  );

export async function compareAssistants(services: Services, target: Target): Promise<void> {
  const { server, session } = services;
  const here = { ...session.stackParams(fileFor(session, target)), viewpoint: undefined };
  const assistants = await server.ask('stack/assistants', here);
  if (assistants.length < 2) throw new Refusal('Only one assistant is in use here.');
  const isOfTwo = assistants.length === 2;
  const differences = await server.ask('stack/differences', { ...here, between: assistants.map(({ id }) => id) });
  const hint = isOfTwo ? 'What only one of them gets' : 'What not all of them get';
  const chosen = await pick<Loaded | Pair>(
    titleFor(listOf(assistants), here.file),
    [...sideBySideChoices(assistants), ...differences.map((it) => choiceOf(it, isOfTwo))],
    differences.length ? hint : `${isOfTwo ? 'Both' : 'All'} get the same instructions`,
  );
  if ('path' in chosen) return visit(services, chosen.isFile ? { path: chosen.path } : (chosen.why.place ?? {}));
  const sideOf = ({ id, name }: AssistantName): Side => ({ ...here, assistant: id, title: name });
  await showComparison(services, sideOf(chosen[0]), sideOf(chosen[1]));
}
