import * as vscode from 'vscode';
import type { Loaded } from '../../../assistants/claude-code/entries';
import { explainingPlace, GROUPS, loadedAt } from '../../../assistants/claude-code/wording';
import { count } from '../../../base/display';
import { totals, viewpointName } from '../../../model/stack-words';
import { linkTo } from '../ranges';
import type { Services } from '../services';
import type { Answer, Session } from '../session';
import { asMarkdown, hoverOf, markdownLink } from './markdown';

const MOST_ENTRIES = 15;

function paragraphs(session: Session, { stack, launch, wording }: Answer): string[] {
  const item = (entry: Loaded): string => {
    const place = explainingPlace(entry);
    const name = wording.name(entry.source);
    const target = linkTo(session.uriOf(launch, entry.source.path), place.path === entry.source.path ? place.line : 1);
    return `- ${entry.document ? markdownLink(name, target) : asMarkdown(name)}: ${asMarkdown(wording.reason(entry))}`;
  };
  const group = (when: Loaded['when']): string[] => {
    const entries = loadedAt(stack, when);
    const more = entries.length > MOST_ENTRIES ? [`- and ${entries.length - MOST_ENTRIES} more`] : [];
    return entries.length
      ? [
          `${GROUPS[when].title} ${asMarkdown(`(${totals(entries)})`)}`,
          [...entries.slice(0, MOST_ENTRIES).map(item), ...more].join('\n'),
        ]
      : [];
  };
  return [
    `**Which rules load here**${stack.viewpoint.kind === 'main' ? '' : asMarkdown(` (${viewpointName(stack.viewpoint)})`)}`,
    ...(stack.fileIsOutside
      ? [asMarkdown(`This file is outside the launch folder, ${wording.absolute(stack.launchFolder)}.`)]
      : []),
    ...group('read'),
    ...group('launch'),
    ...(stack.undetermined.length ? [`${count(stack.undetermined.length, 'file')} could not be determined.`] : []),
  ];
}

export const registerStackHover = ({ session }: Services): vscode.Disposable[] => [
  vscode.languages.registerHoverProvider(
    { scheme: 'file' },
    {
      async provideHover({ uri }, { line }) {
        if (line > 0 || !vscode.workspace.getConfiguration('memoryStack', uri).get<boolean>('hover')) return undefined;
        const answer = await session.answer(uri.fsPath);
        return answer?.stack.loaded.length ? hoverOf(paragraphs(session, answer)) : undefined;
      },
    },
  ),
];
