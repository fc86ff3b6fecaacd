import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type CreateFile,
  type DeleteFile,
  type TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { uniqueBy } from '../../base/collections';
import { printable } from '../../base/display';
import { Refusal } from '../../base/refusal';
import { Lines, smallestEdit, withLineEnding, withoutBom } from '../../base/text';
import type { FileChange, Plan } from '../../model/plan';
import type { FixChoice } from '../../service/findings';
import { pathOf, toRange, uriOf } from './convert';
import { type Diagnostics, type Published, toDiagnostic } from './diagnostics';
import { paths } from './launch-folders';
import type { Workspace } from './workspace';

type DocumentChange = TextDocumentEdit | CreateFile | DeleteFile;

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

/** The protocol creates a file with the usual permissions, so a script would no longer run. */
const isNewScript = ({ before, mode = 0 }: FileChange): boolean => before === undefined && (mode & 0o111) !== 0;

/** Undefined where the protocol cannot say it: a change of a file's encoding or of its BOM. */
function documentChangesOf(workspace: Workspace, { changes }: Plan): DocumentChange[] | undefined {
  const steps: DocumentChange[] = [];
  for (const { path, before, after } of changes) {
    const uri = uriOf(workspace.folders.editorPath(path));
    if (after === undefined) {
      steps.push({ kind: 'delete', uri });
      continue;
    }
    if (typeof after !== 'string' || typeof before === 'object') return undefined;
    if (before !== undefined && (before === withoutBom(before)) !== (after === withoutBom(after))) return undefined;
    if (before === undefined) steps.push({ kind: 'create', uri });
    const version = workspace.documents.open.get(uri)?.version ?? null;
    steps.push({ textDocument: { uri, version }, edits: [textEditOf(withoutBom(before ?? ''), withoutBom(after))] });
  }
  return steps;
}

/** Undefined if the client cannot apply all of the plan. */
function workspaceEditOf(workspace: Workspace, plan: Plan): WorkspaceEdit | undefined {
  if (plan.changes.some((change) => isNewScript(change) || !fitsOpenText(workspace, change))) return undefined;
  const steps = documentChangesOf(workspace, plan);
  const { documentChanges, resourceOperations = [] } = workspace.capabilities.workspace?.workspaceEdit ?? {};
  if (!steps || steps.some((step) => 'kind' in step && !resourceOperations.includes(step.kind))) return undefined;
  if (documentChanges || steps.some((step) => 'kind' in step)) return { documentChanges: steps };
  return {
    changes: Object.fromEntries(
      (steps as TextDocumentEdit[]).map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]]),
    ),
  };
}

/** The extension plans a fix once it is picked, and asks about side effects. Another client gets the edit, and them in the title. */
async function actionOf(
  workspace: Workspace,
  published: Published,
  fix: FixChoice,
  signal: AbortSignal,
): Promise<CodeAction[]> {
  const title = printable(fix.title);
  const action = { title, kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(published.finding)] };
  const params = { ...published, fix };
  if (workspace.extension)
    return [{ ...action, command: { title, command: 'memoryStack.applyFix', arguments: [params] } }];
  try {
    const plan = await workspace.ask('findings/plan', params, signal);
    const edit = workspaceEditOf(workspace, plan);
    const sideEffects = plan.sideEffects?.length ? printable(` (${plan.sideEffects.join(' ')})`) : '';
    return edit ? [{ ...action, title: title + sideEffects, edit }] : [];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function findingsAt({ published }: Diagnostics, { textDocument, range }: CodeActionParams): Published[] {
  const path = pathOf(textDocument.uri);
  const onLines = published.filter(
    ({ uri, finding }) =>
      pathOf(uri) === path && finding.start.line <= range.end.line && range.start.line <= finding.end.line,
  );
  const before = ({ finding }: Published): boolean =>
    finding.end.line === range.start.line && finding.end.column < range.start.character;
  const after = ({ finding }: Published): boolean =>
    finding.start.line === range.end.line && finding.start.column > range.end.character;
  const touching = onLines.filter((it) => !before(it) && !after(it));
  return touching.length ? touching : onLines;
}

export function registerQuickFixes(workspace: Workspace, diagnostics: Diagnostics): void {
  workspace.connection.onCodeAction((params, token) =>
    workspace.about(params.textDocument.uri, token, async (_at, signal) => {
      if (workspace.extension?.trusted === false) return [];
      const actions: CodeAction[] = [];
      for (const published of findingsAt(diagnostics, params)) {
        for (const fix of await workspace.ask('findings/fixes', published, signal))
          actions.push(...(await actionOf(workspace, published, fix, signal)));
      }
      return uniqueBy(actions, ({ title }) => title);
    }),
  );
}
