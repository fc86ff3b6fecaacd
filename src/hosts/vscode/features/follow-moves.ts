import * as vscode from 'vscode';
import { Queue } from '../../../base/queue';
import { Refusal } from '../../../base/refusal';
import { type FileChange, type Move, movedPath, type Plan } from '../../../model/plan';
import { paths } from '../../lsp/launch-folders';
import { inform, warn } from '../messages';
import type { Services } from '../services';

const NAMES_IN_AN_OFFER = 3;

/** An update that was made, and the renames that it followed. */
interface Followed {
  readonly moves: readonly Move[];
  readonly changes: readonly FileChange[];
}

function offerText({ changes }: Plan): string {
  const names = changes.map(({ path }) => paths.name(path));
  const more = names.length > NAMES_IN_AN_OFFER ? ` and ${names.length - NAMES_IN_AN_OFFER} more` : '';
  return `Update the paths in ${names.slice(0, NAMES_IN_AN_OFFER).join(', ')}${more} to follow this move?`;
}

const takesBack = (moves: readonly Move[], earlier: readonly Move[]): boolean =>
  moves.length === earlier.length &&
  moves.every((move) => earlier.some(({ from, to }) => from === move.to && to === move.from));

/** Offers to keep each file's instructions after a rename. It starts once the rename is done, so none waits for it. */
class MoveFollower {
  /** The renames whose offer has not been answered, in order. */
  private pending: Move[] = [];
  private last: Followed | undefined;
  private readonly queue = new Queue();

  constructor(private readonly services: Services) {}

  async hear(moves: readonly Move[]): Promise<void> {
    if (await this.queue.run(() => this.followBack(moves))) return;
    const offered = (this.pending = [...this.pending, ...moves]);
    const plan = await this.queue.run(() => this.plan(offered));
    // A later rename's offer covers this one too.
    if (this.pending !== offered) return;
    if (plan?.changes.length && (await inform(offerText(plan), 'Update'))) return this.queue.run(() => this.update());
    if (plan && !plan.changes.length) warn(`Not every instruction can follow this move. ${plan.sideEffects.join(' ')}`);
    if (this.pending === offered) this.pending = [];
  }

  private async plan(moves: readonly Move[]): Promise<Plan | undefined> {
    const { server, session } = this.services;
    await server.refresh(moves.flatMap(({ from, to }) => [from, to]));
    return server.ask('edits/followMoves', { ...session.at(moves.at(-1)?.to), moves });
  }

  /** Plans again: the files may have changed, or moved further, since the offer. */
  private async update(): Promise<void> {
    const moves = this.pending;
    this.pending = [];
    const plan = moves.length ? await this.plan(moves) : undefined;
    if (!plan) return void inform('There is nothing left to update.');
    if (await this.services.changes.apply(plan)) this.last = { moves, changes: plan.changes };
  }

  /** When a rename is undone, its update is undone too. Gives whether that was so. */
  private async followBack(moves: readonly Move[]): Promise<boolean> {
    const { last, services } = this;
    if (!last || this.pending.length || !takesBack(moves, last.moves)) return false;
    this.last = undefined;
    // A file that was updated may have gone back with its folder.
    const applied = last.changes.map((change) => ({ ...change, path: movedPath(paths, moves, change.path) }));
    const { changes, conflicts } = await services.server.ask('undo/plan', { changes: applied });
    if (conflicts.length) return false;
    const names = changes.map(({ path }) => paths.name(path)).join(', ');
    const outcome = `The rename was undone, and so was its update of ${names}.`;
    if (changes.length)
      await services.changes.apply({ title: 'Follow the rename back', changes, outcome, sideEffects: [] });
    return true;
  }
}

export function registerFollowMoves(services: Services): vscode.Disposable[] {
  const follower = new MoveFollower(services);
  const report = (error: unknown): void => {
    if (!(error instanceof Refusal)) throw error;
    warn(`The instructions cannot follow this move. ${error.message}`);
  };
  return [
    vscode.workspace.onDidRenameFiles(({ files }) => {
      const moves = files
        .filter(({ oldUri, newUri }) => oldUri.scheme === 'file' && newUri.scheme === 'file')
        .map(({ oldUri, newUri }) => ({ from: paths.resolve(oldUri.fsPath), to: paths.resolve(newUri.fsPath) }));
      if (vscode.workspace.isTrusted && moves.length) services.session.inBackground(follower.hear(moves).catch(report));
    }),
  ];
}
