// A plan as an edit that any client can apply.
import type {
  CreateFile,
  DeleteFile,
  RenameFile,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from 'vscode-languageserver';
import { Lines, smallestEdit, withLineEnding, withoutBom } from '../../base/text';
import { type FileChange, type Plan, sameContent } from '../../model/plan';
import { pathOf, toRange, uriOf } from './convert';
import { paths } from './launch-folders';
import type { Workspace } from './workspace';

type DocumentChange = TextDocumentEdit | CreateFile | RenameFile | DeleteFile;

const ANYONE_RUNS = 0o111;
const OTHERS_READ = 0o004;

function textEditOf(before: string, after: string): TextEdit {
  const { start, end, text } = smallestEdit(before, after);
  const lines = new Lines(before);
  return { range: toRange({ start: lines.positionAt(start), end: lines.positionAt(end) }), newText: text };
}

/** An editor may hold text that the plan does not know: unsaved before the server began, or older than the disk. */
function fitsOpenText({ documents, folders }: Workspace, { path, before = '' }: FileChange): boolean {
  if (typeof before !== 'string') return true;
  const plain = (text: string): string => withLineEnding(withoutBom(text), '\n').replace(/\n$/, '');
  return documents.open.all().every((document) => {
    const openPath = pathOf(document.uri);
    const isThisFile = !!openPath && [path, folders.editorPath(path)].some((it) => paths.same(it, openPath));
    return !isThisFile || plain(document.getText()) === plain(before);
  });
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

const uriFor = ({ folders }: Workspace, { path }: FileChange): string => uriOf(folders.editorPath(path));

/** Undefined where the protocol cannot say it: a file's permissions, or a change of its encoding or of its BOM. */
function stepsOf(workspace: Workspace, change: FileChange): DocumentChange[] | undefined {
  const { before, after } = change;
  const uri = uriFor(workspace, change);
  if (after === undefined) return [{ kind: 'delete', uri }];
  if (typeof after !== 'string' || typeof before === 'object' || needsOwnMode(change)) return undefined;
  if (before !== undefined && (before === withoutBom(before)) !== (after === withoutBom(after))) return undefined;
  const version = workspace.documents.open.get(uri)?.version ?? null;
  const edit = { textDocument: { uri, version }, edits: [textEditOf(withoutBom(before ?? ''), withoutBom(after))] };
  return before === undefined ? [{ kind: 'create', uri }, edit] : [edit];
}

function documentChangesOf(workspace: Workspace, { changes }: Plan, canRename: boolean): DocumentChange[] | undefined {
  const renames = renamesIn(canRename ? changes : []);
  const renamedAway = new Set(renames.values());
  const steps = changes.map((change): DocumentChange[] | undefined => {
    const from = renames.get(change);
    if (from) return [{ kind: 'rename', oldUri: uriFor(workspace, from), newUri: uriFor(workspace, change) }];
    return renamedAway.has(change) ? [] : stepsOf(workspace, change);
  });
  return steps.every((step) => step !== undefined) ? steps.flat() : undefined;
}

/** Undefined if the client cannot apply all of the plan. */
export function workspaceEditOf(workspace: Workspace, plan: Plan): WorkspaceEdit | undefined {
  if (!plan.changes.every((change) => fitsOpenText(workspace, change))) return undefined;
  const { documentChanges, resourceOperations = [] } = workspace.capabilities.workspace?.workspaceEdit ?? {};
  const steps = documentChangesOf(workspace, plan, resourceOperations.includes('rename'));
  if (!steps || steps.some((step) => 'kind' in step && !resourceOperations.includes(step.kind))) return undefined;
  if (documentChanges || steps.some((step) => 'kind' in step)) return { documentChanges: steps };
  return {
    changes: Object.fromEntries(
      (steps as TextDocumentEdit[]).map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]]),
    ),
  };
}
