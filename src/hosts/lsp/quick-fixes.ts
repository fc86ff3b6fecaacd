import { type CodeAction, CodeActionKind, type CodeActionParams } from 'vscode-languageserver';
import { uniqueBy } from '../../base/collections';
import { printable } from '../../base/display';
import { Refusal } from '../../base/refusal';
import type { FixChoice } from '../../service/findings';
import { pathOf } from './convert';
import { type Diagnostics, type Published, toDiagnostic } from './diagnostics';
import type { Workspace } from './workspace';
import { workspaceEditOf } from './workspace-edit';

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
    const edit = await workspaceEditOf(workspace, plan);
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

/** The empty kind is the parent of every kind. */
const asksForQuickFixes = ({ context: { only } }: CodeActionParams): boolean =>
  !only || only.includes(CodeActionKind.QuickFix) || only.includes(CodeActionKind.Empty);

export function registerQuickFixes(workspace: Workspace, diagnostics: Diagnostics): void {
  workspace.connection.onCodeAction((params, token) =>
    workspace.about(params.textDocument.uri, token, async (_at, signal) => {
      if (workspace.extension?.trusted === false || !asksForQuickFixes(params)) return [];
      const actions: CodeAction[] = [];
      for (const published of findingsAt(diagnostics, params)) {
        for (const fix of await workspace.ask('findings/fixes', published, signal))
          actions.push(...(await actionOf(workspace, published, fix, signal)));
      }
      return uniqueBy(actions, ({ title }) => title);
    }),
  );
}
