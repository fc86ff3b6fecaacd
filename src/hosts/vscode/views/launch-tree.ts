import type * as vscode from 'vscode';
import type { At } from '../../../service/context';
import { own } from '../lifetime';
import type { Session } from '../session';
import { type Content, RowTree } from './row-tree';

/** A view of the launch folder as a whole: another file refreshes it only if the launch folder changes with it. */
export function launchTree(
  name: string,
  session: Session,
  compute: (at: At) => Promise<Content>,
  triggers: readonly vscode.Event<unknown>[] = [],
): RowTree {
  const tree = new RowTree(name, session, () => compute(session.at()), [session.onDidChange, ...triggers]);
  let shownFolder = session.launchFolder;
  const followFolder = (): void => {
    if (shownFolder !== session.launchFolder) tree.refresh();
    shownFolder = session.launchFolder;
  };
  own(session.onDidChangeOrSwitch(followFolder));
  return tree;
}
