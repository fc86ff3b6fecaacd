import * as vscode from 'vscode';
import { importTarget, isImportable } from '../../../assistants/claude-code/import-target';
import { tokens } from '../../../base/display';
import type { Mention } from '../../../formats/memory-document';
import { pathSpan, writeImport } from '../../../formats/mentions';
import type { OpenInstruction } from '../projects';
import { MARKDOWN_FILES, rangeIn } from '../ranges';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { asMarkdown, hoverOf } from './markdown';

const WHEN = {
  launch: 'at every launch',
  folder: 'when Claude reads a file in this folder',
  pattern: 'when Claude reads a file that its own paths match',
} as const;

async function targetOf({ launch, source }: OpenInstruction, path: string): Promise<string> {
  return importTarget(launch, launch.disk.paths.parent((await launch.disk.locate(source.path)).realPath), path);
}

async function describe(file: OpenInstruction, mention: Mention): Promise<string | undefined> {
  const {
    launch,
    inventory: { deadImports, instructions },
    document,
  } = file;
  const wording = wordingOf(launch);
  const dead = deadImports.find(
    ({ source }) => source.import?.document === document && source.import.mention.span.start === mention.span.start,
  );
  if (dead)
    return `${wording.path(dead.source.path)} does not load: ${wording.cause({ ...dead, source: { ...dead.source, import: undefined } })}.`;
  const target = mention.flaw ? undefined : await targetOf(file, mention.path);
  const loaded = instructions.find(({ source }) => source.path === target);
  return loaded && loaded.when !== 'never'
    ? `${wording.path(loaded.source.path)} loads ${WHEN[loaded.when]} (${tokens(loaded.tokens)}).`
    : undefined;
}

async function completions(
  file: OpenInstruction,
  typed: string,
  position: vscode.Position,
): Promise<vscode.CompletionItem[]> {
  const { disk } = file.launch;
  const typedFolder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const folder = await targetOf(file, typedFolder.replaceAll('\\ ', ' ') || '.');
  const range = new vscode.Range(position.translate(0, typedFolder.length - typed.length), position);
  const items: vscode.CompletionItem[] = [];
  for (const { name, kind } of (await disk.list(folder)) ?? []) {
    const isFolder =
      kind === 'folder' || (kind === 'link' && (await disk.locate(disk.paths.child(folder, name))).kind === 'folder');
    if (name === '.git' || /[#\\\p{Cc}]/u.test(name) || (!isFolder && !isImportable(disk.paths, name))) continue;
    items.push({
      range,
      label: name,
      kind: isFolder ? vscode.CompletionItemKind.Folder : vscode.CompletionItemKind.File,
      insertText: (typedFolder ? name.replaceAll(' ', '\\ ') : writeImport(name).slice(1)) + (isFolder ? '/' : ''),
      command: isFolder ? { title: 'Suggest', command: 'editor.action.triggerSuggest' } : undefined,
    });
  }
  return items;
}

export function registerImportFeatures({ session, projects }: Services): vscode.Disposable[] {
  const importerIn = async (document: vscode.TextDocument): Promise<OpenInstruction | undefined> => {
    const instruction = await projects.instructionIn(document);
    return instruction?.source.kind === 'index' ? undefined : instruction;
  };
  return [
    vscode.languages.registerDocumentLinkProvider(MARKDOWN_FILES, {
      async provideDocumentLinks(document) {
        const file = await importerIn(document);
        const links = new Map<number, vscode.DocumentLink>();
        for (const mention of file?.document.mentions ?? []) {
          const target = file && !mention.flaw && (await targetOf(file, mention.path));
          if (!target || (await file.launch.disk.locate(target)).kind !== 'file') continue;
          links.set(
            mention.span.start,
            new vscode.DocumentLink(rangeIn(file.document, pathSpan(mention)), session.uriOf(file.launch, target)),
          );
        }
        return [...links.values()];
      },
    }),
    vscode.languages.registerHoverProvider(MARKDOWN_FILES, {
      async provideHover(document, position) {
        const file = await importerIn(document);
        for (const mention of file?.document.mentions ?? []) {
          const range = file && rangeIn(file.document, mention.span);
          const text = file && range?.contains(position) && (await describe(file, mention));
          if (text) return hoverOf([asMarkdown(text)], range);
        }
        return undefined;
      },
    }),
    vscode.languages.registerCompletionItemProvider(
      MARKDOWN_FILES,
      {
        async provideCompletionItems(document, position) {
          const typed = /(?:^|\s)@((?:[^\s\\]|\\ )*)$/.exec(
            document.lineAt(position).text.slice(Math.max(0, position.character - 500), position.character),
          )?.[1];
          const file = typed === undefined ? undefined : await importerIn(document);
          return file && completions(file, typed ?? '', position);
        },
      },
      '@',
      '/',
    ),
  ];
}
