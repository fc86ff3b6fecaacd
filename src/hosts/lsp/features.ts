// Hover, CodeLens, links and completion.
import {
  type CodeLens,
  type CompletionItem,
  CompletionItemKind,
  type Hover,
  type Position,
  Range,
} from 'vscode-languageserver';
import { printable, withoutIcons } from '../../base/display';
import { usePhrase } from '../../model/conversation-use';
import type { Completion, Lens } from '../../model/language';
import { arrivingAt, contextOf, type Place } from '../../model/stack';
import type { FileParams } from '../../service/language/open-instruction';
import type { StackAnswer } from '../../service/stack';
import { commandUri, fromPosition, toRange, uriOf } from './convert';
import { hoverMarkupOf } from './markup';
import { VISIT } from './protocol';
import { hoverParagraphs, lensTitle } from './stack-summary';
import { FileUses } from './file-uses';
import type { Workspace } from './workspace';

const COMPLETION_KINDS = {
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  note: CompletionItemKind.Reference,
};
const LONGEST_TYPED_PATH = 500;
const TOP = Range.create(0, 0, 0, 0);

const isMarkdown = ({ file }: FileParams): boolean => /\.mdc?$/i.test(file);

const hasSomethingToSay = (stack: StackAnswer): boolean => contextOf(stack).length > 0 || !!stack.failsToStart;

function stackOf(workspace: Workspace, at: FileParams, signal: AbortSignal): Promise<StackAnswer> {
  const { assistant, viewpoint } = workspace.folders.view;
  return workspace.ask('stack/get', { ...at, assistant, viewpoint, fromEditor: true }, signal);
}

const linkTarget = (workspace: Workspace, place: Place): string =>
  workspace.extension ? commandUri(VISIT, place) : `${uriOf(workspace.folders.editorPath(place.path))}#L${place.line}`;

async function hoverAt(
  workspace: Workspace,
  at: FileParams,
  position: Position,
  signal: AbortSignal,
): Promise<Hover | undefined> {
  const own = isMarkdown(at)
    ? await workspace.ask('language/hover', { ...at, position: fromPosition(position) }, signal)
    : undefined;
  const markup = hoverMarkupOf(workspace.capabilities);
  const paragraphs = own
    ? [markup.text(own.text), (own.items ?? []).map((item) => `- ${markup.text(item)}`).join('\n')]
    : [];
  if (position.line === 0 && (await workspace.settingsFor(uriOf(at.file))).hover !== false) {
    const stack = await stackOf(workspace, at, signal);
    const link = (label: string, place: Place): string => markup.link(label, linkTarget(workspace, place));
    if (hasSomethingToSay(stack)) paragraphs.push(...hoverParagraphs(stack, { ...markup, link }));
  }
  const value = paragraphs.filter(Boolean).join('\n\n');
  return value ? { contents: { kind: markup.kind, value }, range: own && toRange(own.range) } : undefined;
}

/** A lens's command is one of the extension's. In another editor a lens is a label. */
function toCodeLens(
  workspace: Workspace,
  { title, action }: Pick<Lens, 'title' | 'action'>,
  range: Range,
  icon = '',
): CodeLens {
  if (!workspace.extension) return { range, command: { title: printable(title), command: '' } };
  const command = action ? `memoryStack.${action.command}` : '';
  return {
    range,
    command: { title: icon + withoutIcons(title), command, arguments: action?.argument ? [action.argument] : [] },
  };
}

async function stackLenses(
  workspace: Workspace,
  at: FileParams,
  onlySpecific: boolean,
  signal: AbortSignal,
): Promise<CodeLens[]> {
  const stack = await stackOf(workspace, at, signal);
  const isShown = onlySpecific ? arrivingAt(contextOf(stack), 'read').length > 0 : hasSomethingToSay(stack);
  const action = { command: 'whichRules', argument: { file: at.file } };
  return isShown ? [toCodeLens(workspace, { title: lensTitle(stack), action }, TOP, '$(layers)\u00A0')] : [];
}

/** Their command edits, so in Restricted Mode they are labels. */
async function costLenses(workspace: Workspace, at: FileParams, signal: AbortSignal): Promise<Lens[]> {
  const lenses = await workspace.ask('cost/lenses', at, signal);
  return workspace.extension?.trusted === false ? lenses.map(({ range, title }) => ({ range, title })) : lenses;
}

async function lensesOf(
  workspace: Workspace,
  uses: FileUses,
  at: FileParams,
  signal: AbortSignal,
): Promise<CodeLens[]> {
  const { codeLens } = await workspace.settingsFor(uriOf(at.file));
  const isOn = codeLens !== 'off';
  const top = isOn ? await stackLenses(workspace, at, codeLens === 'specific', signal) : [];
  if (!isMarkdown(at)) return top;
  const patterns = await workspace.ask('language/lenses', at, signal);
  const costs = isOn ? await costLenses(workspace, at, signal) : [];
  const use = isOn ? uses.of(at) : undefined;
  if (use) top.push(toCodeLens(workspace, { title: `this file was ${usePhrase(use)}` }, TOP));
  return [...top, ...[...patterns, ...costs].map((lens) => toCodeLens(workspace, lens, toRange(lens.range)))];
}

function toCompletionItem(workspace: Workspace, { range, kind, label, text, detail }: Completion): CompletionItem {
  const goesOn = kind === 'folder' && workspace.extension;
  return {
    label,
    detail,
    kind: COMPLETION_KINDS[kind],
    textEdit: { range: toRange(range), newText: text },
    command: goesOn ? { title: 'Suggest', command: 'editor.action.triggerSuggest' } : undefined,
  };
}

export function registerFeatures(workspace: Workspace): void {
  const { connection } = workspace;
  const uses = new FileUses(workspace);

  connection.onHover(({ textDocument, position }, token) =>
    workspace.about(textDocument.uri, token, (at, signal) => hoverAt(workspace, at, position, signal)),
  );

  connection.onCodeLens(({ textDocument }, token) =>
    workspace.about(textDocument.uri, token, (at, signal) => lensesOf(workspace, uses, at, signal)),
  );

  connection.onDocumentLinks(({ textDocument }, token) =>
    workspace.about(textDocument.uri, token, async (at, signal) => {
      const links = isMarkdown(at) ? await workspace.ask('language/links', at, signal) : [];
      return links.map(({ range, target }) => ({
        range: toRange(range),
        target: uriOf(workspace.folders.editorPath(target)),
      }));
    }),
  );

  connection.onCompletion(({ textDocument, position }, token) =>
    workspace.about(textDocument.uri, token, async (at, signal) => {
      const document = workspace.documents.open.get(textDocument.uri);
      if (!document || !isMarkdown(at)) return [];
      const start = { ...position, character: Math.max(0, position.character - LONGEST_TYPED_PATH) };
      const params = { ...at, position: fromPosition(position), lineStart: document.getText({ start, end: position }) };
      return (await workspace.ask('language/completions', params, signal)).map((it) => toCompletionItem(workspace, it));
    }),
  );
}
