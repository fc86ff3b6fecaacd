import { type CodeAction, CodeActionKind, type CodeActionParams } from 'vscode-languageserver';
import { flatMapAsync, uniqueBy } from '../../base/collections';
import { printable } from '../../base/display';
import { ignoreRefusal } from '../../base/refusal';
import type { FixChoice } from '../../service/findings';
import { pathOf } from './convert';
import { type Diagnostics, type Published, toDiagnostic } from './diagnostics';
import type { FileRequest } from './workspace';
import { workspaceEditOf } from './workspace-edit';

/** The extension plans a fix once it is picked, and asks about side effects. Another client gets the edit, and them in the title. */
async function actionOf(
  { workspace, signal }: FileRequest,
  published: Published,
  fix: FixChoice,
): Promise<CodeAction[]> {
  const title = printable(fix.title);
  const action = { title, kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(published.finding)] };
  const params = { ...published, fix };
  if (workspace.extension)
    return [{ ...action, command: { title, command: 'memoryStack.applyFix', arguments: [params] } }];
  const plan = await workspace.ask('findings/plan', params, signal).catch(ignoreRefusal);
  const edit = plan && (await workspaceEditOf(workspace, plan));
  const sideEffects = plan?.sideEffects.length ? printable(` (${plan.sideEffects.join(' ')})`) : '';
  return edit ? [{ ...action, title: title + sideEffects, edit }] : [];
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

/** The empty kind is the parent of every kind. */
const asksForQuickFixes = ({ context: { only } }: CodeActionParams): boolean =>
  !only || only.includes(CodeActionKind.QuickFix) || only.includes(CodeActionKind.Empty);

export async function quickFixes(
  request: FileRequest,
  params: CodeActionParams,
  diagnostics: Diagnostics,
): Promise<CodeAction[]> {
  const { workspace, signal } = request;
  if (workspace.extension?.trusted === false || !asksForQuickFixes(params)) return [];
  const actions = await flatMapAsync(findingsAt(diagnostics, params), async (published) =>
    flatMapAsync(await workspace.ask('findings/fixes', published, signal), (fix) => actionOf(request, published, fix)),
  );
  return uniqueBy(actions, ({ title }) => title);
}
