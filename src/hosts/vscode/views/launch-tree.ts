import type * as vscode from 'vscode';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Session } from '../session';
import { type Content, RowTree } from './row-tree';

/** A view of the launch folder as a whole: another active file refreshes it only if the launch folder changes with it. */
export function launchTree(
  id: string,
  session: Session,
  compute: (launch: ClaudeLaunch) => Promise<Content>,
  triggers: readonly vscode.Event<void>[] = [],
): RowTree {
  let shownFolder: string | undefined;
  const tree = new RowTree(
    id,
    session,
    async () => {
      shownFolder = session.launchFolderFor();
      return shownFolder ? compute(await session.launch()) : { rows: [] };
    },
    [session.onDidChange, ...triggers],
  );
  return tree.own(session.onDidChangeOrSwitch(() => shownFolder !== session.launchFolderFor() && tree.refresh()));
}
