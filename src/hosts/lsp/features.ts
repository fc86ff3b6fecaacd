// Hover, CodeLens, links and completion.
import * as lsp from 'vscode-languageserver';
import { printable, withoutIcons } from '../../base/display';
import { usePhrase } from '../../model/conversation-use';
import type { Lens } from '../../model/language';
import { arrivingAt, contextOf, type Place } from '../../model/stack';
import type { FileParams } from '../../service/context';
import type { StackAnswer } from '../../service/stack';
import { commandUri, fromPosition, toRange } from './convert';
import { FileUses } from './file-uses';
import { hoverMarkupOf } from './markup';
import { VISIT } from './protocol';
import { hoverParagraphs, lensTitle } from './stack-summary';
import type { FileRequest, Workspace } from './workspace';

const COMPLETION_KINDS = {
  file: lsp.CompletionItemKind.File,
  folder: lsp.CompletionItemKind.Folder,
  note: lsp.CompletionItemKind.Reference,
};
const LONGEST_TYPED_PATH = 500;
const TOP = { start: { line: 0, column: 0 }, end: { line: 0, column: 0 } };
const SUGGEST = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

const isMarkdown = ({ file }: FileParams): boolean => /\.mdc?$/i.test(file);

const hasSomethingToSay = (stack: StackAnswer): boolean => contextOf(stack).length > 0 || !!stack.failsToStart;

function stackOf({ workspace, at, signal }: FileRequest): Promise<StackAnswer> {
  const { assistant, viewpoint } = workspace.folders.view;
  return workspace.ask('stack/get', { ...at, assistant, viewpoint, fromEditor: true }, signal);
}

const linkTarget = (workspace: Workspace, place: Place): string =>
  workspace.extension ? commandUri(VISIT, place) : `${workspace.uriFor(place.path)}#L${place.line}`;

async function hover(request: FileRequest, { position }: lsp.HoverParams): Promise<lsp.Hover | undefined> {
  const { workspace, at, signal } = request;
  const params = { ...at, position: fromPosition(position) };
  const own = isMarkdown(at) ? await workspace.ask('language/hover', params, signal) : undefined;
  const markup = hoverMarkupOf(workspace.capabilities, (place) => linkTarget(workspace, place));
  const paragraphs = [own && markup.text(own.text), own?.items?.map((item) => `- ${markup.text(item)}`).join('\n')];
  if (position.line === 0 && (await workspace.settingsFor(at.file)).hover !== false) {
    const stack = await stackOf(request);
    if (hasSomethingToSay(stack)) paragraphs.push(...hoverParagraphs(stack, markup));
  }
  const value = paragraphs.filter(Boolean).join('\n\n');
  return value ? { contents: { kind: markup.kind, value }, range: own && toRange(own.range) } : undefined;
}

/** A lens's command is one of the extension's. In another editor a lens is a label. */
function toCodeLens({ extension }: Workspace, { range, title, action }: Lens, icon = ''): lsp.CodeLens {
  if (!extension) return { range: toRange(range), command: { title: printable(title), command: '' } };
  const command = action ? `memoryStack.${action.command}` : '';
  const args = action?.argument ? [action.argument] : [];
  return { range: toRange(range), command: { title: icon + withoutIcons(title), command, arguments: args } };
}

async function stackLenses(request: FileRequest, onlySpecific: boolean): Promise<lsp.CodeLens[]> {
  const stack = await stackOf(request);
  const isShown = onlySpecific ? arrivingAt(contextOf(stack), 'read').length > 0 : hasSomethingToSay(stack);
  if (!isShown) return [];
  const action = { command: 'whichRules', argument: { file: request.at.file } };
  return [toCodeLens(request.workspace, { range: TOP, title: lensTitle(stack), action }, '$(layers)\u00A0')];
}

/** Their command edits, so in Restricted Mode they are labels. */
async function costLenses({ workspace, at, signal }: FileRequest): Promise<Lens[]> {
  const lenses = await workspace.ask('cost/lenses', at, signal);
  return workspace.extension?.trusted === false ? lenses.map(({ range, title }) => ({ range, title })) : lenses;
}

async function lenses(request: FileRequest, uses: FileUses): Promise<lsp.CodeLens[]> {
  const { workspace, at, signal } = request;
  const { codeLens } = await workspace.settingsFor(at.file);
  const isOn = codeLens !== 'off';
  const top = isOn ? await stackLenses(request, codeLens === 'specific') : [];
  if (!isMarkdown(at)) return top;
  const patterns = await workspace.ask('language/lenses', at, signal);
  const costs = isOn ? await costLenses(request) : [];
  const use = isOn ? uses.of(at) : undefined;
  if (use) top.push(toCodeLens(workspace, { range: TOP, title: `this file was ${usePhrase(use)}` }));
  return [...top, ...[...patterns, ...costs].map((lens) => toCodeLens(workspace, lens))];
}

async function links({ workspace, at, signal }: FileRequest): Promise<lsp.DocumentLink[]> {
  const found = isMarkdown(at) ? await workspace.ask('language/links', at, signal) : [];
  return found.map(({ range, target }) => ({ range: toRange(range), target: workspace.uriFor(target) }));
}

async function completions(request: FileRequest, given: lsp.CompletionParams): Promise<lsp.CompletionItem[]> {
  const { workspace, at, signal } = request;
  const document = workspace.documents.open.get(given.textDocument.uri);
  if (!document || !isMarkdown(at)) return [];
  const end = given.position;
  const start = { ...end, character: Math.max(0, end.character - LONGEST_TYPED_PATH) };
  const params = { ...at, position: fromPosition(end), lineStart: document.getText({ start, end }) };
  return (await workspace.ask('language/completions', params, signal)).map(({ range, kind, label, text, detail }) => ({
    label,
    detail,
    kind: COMPLETION_KINDS[kind],
    textEdit: { range: toRange(range), newText: text },
    command: kind === 'folder' && workspace.extension ? SUGGEST : undefined,
  }));
}

export function registerFeatures(workspace: Workspace): void {
  const { connection } = workspace;
  const uses = new FileUses(workspace);
  connection.onHover(workspace.about(hover));
  connection.onCodeLens(workspace.about((request) => lenses(request, uses)));
  connection.onDocumentLinks(workspace.about(links));
  connection.onCompletion(workspace.about(completions));
}
