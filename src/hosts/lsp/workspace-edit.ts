// A plan as an edit that any client can apply.
import type * as lsp from 'vscode-languageserver';
import { Lines, smallestEdit, withoutBom } from '../../base/text';
import { type FileChange, type Plan, sameContent } from '../../model/plan';
import { toRange } from './convert';
import { comparable } from './documents';
import type { Workspace } from './workspace';

type DocumentChange = lsp.TextDocumentEdit | lsp.CreateFile | lsp.RenameFile | lsp.DeleteFile;

const ANYONE_RUNS = 0o111;
const OTHERS_READ = 0o004;

function textEditOf(before: string, after: string): lsp.TextEdit {
  const { start, end, text } = smallestEdit(before, after);
  const lines = new Lines(before);
  return { range: toRange({ start: lines.positionAt(start), end: lines.positionAt(end) }), newText: text };
}

const plain = (text: string): string => comparable(text).replace(/\n$/, '');

/**
 * The document that holds the text from which the change was made, since the edit's positions fit no other.
 * Undefined if the editor has only text that the plan does not know: unsaved before the server began, or older than the disk.
 */
async function documentToEdit(workspace: Workspace, change: FileChange): Promise<string | undefined> {
  const { path, before = '' } = change;
  const ownUri = workspace.uriFor(change.path);
  const open = await workspace.documents.findOpen(workspace.folders.editorPath(path));
  if (!open.length || typeof before !== 'string') return ownUri;
  const fitting = open.filter((document) => plain(document.getText()) === plain(before)).map(({ uri }) => uri);
  return fitting.includes(ownUri) ? ownUri : fitting[0];
}

/** The protocol creates a file with the usual permissions, so a script would no longer run, and a private file be open. */
const needsOwnMode = ({ before, mode = OTHERS_READ }: FileChange): boolean =>
  before === undefined && (mode & (ANYONE_RUNS | OTHERS_READ)) !== OTHERS_READ;

/** From each file that a plan creates to the removed file whose content it gets. A rename keeps bytes and permissions. */
function renamesIn(changes: readonly FileChange[]): Map<FileChange, FileChange> {
  const removals = new Set(changes.filter(({ after }) => after === undefined));
  const renames = new Map<FileChange, FileChange>();
  for (const created of changes.filter(({ before }) => before === undefined)) {
    const removed = [...removals].find(
      ({ before, mode }) => mode === created.mode && sameContent(before, created.after),
    );
    if (removed && removals.delete(removed)) renames.set(created, removed);
  }
  return renames;
}

/** Undefined where the protocol cannot say it: a file's permissions, or a change of its encoding or of its BOM. */
function stepsOf(workspace: Workspace, change: FileChange, uri: string): DocumentChange[] | undefined {
  const { before, after } = change;
  if (after === undefined) return [{ kind: 'delete', uri: workspace.uriFor(change.path) }];
  if (typeof after !== 'string' || typeof before === 'object' || needsOwnMode(change)) return undefined;
  if (before !== undefined && (before === withoutBom(before)) !== (after === withoutBom(after))) return undefined;
  const version = workspace.documents.open.get(uri)?.version ?? null;
  const edit = { textDocument: { uri, version }, edits: [textEditOf(withoutBom(before ?? ''), withoutBom(after))] };
  return before === undefined ? [{ kind: 'create', uri }, edit] : [edit];
}

async function documentChangesOf(workspace: Workspace, { changes }: Plan): Promise<DocumentChange[] | undefined> {
  const canRename = workspace.capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('rename');
  const uris = await Promise.all(changes.map((change) => documentToEdit(workspace, change)));
  const renames = renamesIn(canRename ? changes : []);
  const renamedAway = new Set(renames.values());
  const steps = changes.map((change, index): DocumentChange[] | undefined => {
    const uri = uris[index];
    if (!uri) return undefined;
    const from = renames.get(change);
    if (from) return [{ kind: 'rename', oldUri: workspace.uriFor(from.path), newUri: workspace.uriFor(change.path) }];
    return renamedAway.has(change) ? [] : stepsOf(workspace, change, uri);
  });
  return steps.every((step) => step !== undefined) ? steps.flat() : undefined;
}

/** Undefined if the client cannot apply all of the plan. */
export async function workspaceEditOf(workspace: Workspace, plan: Plan): Promise<lsp.WorkspaceEdit | undefined> {
  const { documentChanges, resourceOperations = [] } = workspace.capabilities.workspace?.workspaceEdit ?? {};
  const steps = await documentChangesOf(workspace, plan);
  if (!steps || steps.some((step) => 'kind' in step && !resourceOperations.includes(step.kind))) return undefined;
  if (documentChanges || steps.some((step) => 'kind' in step)) return { documentChanges: steps };
  const entries = (steps as lsp.TextDocumentEdit[]).map(
    ({ textDocument, edits }) => [textDocument.uri, edits as lsp.TextEdit[]] as const,
  );
  return { changes: Object.fromEntries(entries) };
}
