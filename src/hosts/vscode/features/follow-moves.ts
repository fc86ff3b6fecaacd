import { existsSync } from 'node:fs';
import { Queue } from '../../../base/queue';
import { Refusal } from '../../../base/refusal';
import { backwards, type FileChange, type Move, movedPath, type Plan } from '../../../model/plan';
import { namesOf, paths } from '../../paths';
import { movesOf } from '../changes/moves';
import { own } from '../lifetime';
import { inform, warn } from '../messages';
import type { Services } from '../services';
import * as vscode from 'vscode';

const NAMES_IN_AN_OFFER = 3;
const NOTHING_LEFT = 'There is nothing left to update.';

/** An update that was made, and the renames that it followed. */
interface Followed {
  readonly moves: readonly Move[];
  readonly changes: readonly FileChange[];
}

/** It names the new place: the editor replaces a message of the same text, and a click on it at that moment is lost. */
function offerText({ changes }: Plan, moves: readonly Move[]): string {
  const names = namesOf(changes.map(({ path }) => path));
  const more = names.length > NAMES_IN_AN_OFFER ? ` and ${names.length - NAMES_IN_AN_OFFER} more` : '';
  return `Update the paths in ${names.slice(0, NAMES_IN_AN_OFFER).join(', ')}${more} to follow the move to ${moves.at(-1)?.to}?`;
}

const allMoves = (updates: readonly Followed[]): Move[] => updates.flatMap(({ moves }) => moves);

const takesBack = (moves: readonly Move[], earlier: readonly Move[]): boolean =>
  moves.length === earlier.length &&
  moves.every((move) => earlier.some(({ from, to }) => from === move.to && to === move.from));

function reportRefusal(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
  warn(`The instructions cannot follow this move. ${error.message}`);
}

const isOnDisk = ({ from, to }: Move): boolean => !existsSync(from) && existsSync(to);

/** Offers to keep each file's instructions after a rename. It starts once the rename is done, so none waits for it. */
class MoveFollower {
  /** The renames that the editor has begun. It reports one some time after it is on disk, and a failed one never. */
  private begun: readonly Move[] = [];
  /** The renames that have been neither followed nor declined, in order. */
  private pending: readonly Move[] = [];
  private isAccepted = false;
  /** The newest last. */
  private followed: readonly Followed[] = [];
  private readonly queue = new Queue();

  constructor(private readonly services: Services) {}

  expect(moves: readonly Move[]): void {
    this.begun = moves;
  }

  hear(moves: readonly Move[]): void {
    this.begun = this.begun.filter(({ from }) => !moves.some((move) => move.from === from));
    this.pending = [...this.pending, ...moves];
    this.reviewSoon();
  }

  private reviewSoon(): void {
    const moves = this.pending;
    this.services.session.inBackground(this.queue.run(() => this.review(moves)).catch(reportRefusal));
  }

  /** Offers the update, or makes it once accepted. It is planned each time, since the files may have changed. */
  private async review(moves: readonly Move[]): Promise<void> {
    if (this.isOvertaken(moves)) return;
    if (await this.followBack(moves)) return;
    const [planned] = await Promise.allSettled([this.plan(moves)]);
    if (this.isOvertaken(moves)) return;
    const { isAccepted } = this;
    const plan = planned.status === 'fulfilled' ? planned.value : undefined;
    if (plan?.changes.length && !isAccepted) return this.services.session.inBackground(this.offer(plan, moves));
    this.settle(moves);
    if (planned.status === 'rejected') throw planned.reason;
    if (plan?.changes.length) await this.update(plan, moves);
    else if (plan) warn(`Not every instruction can follow this move. ${plan.sideEffects.join(' ')}`);
    else if (isAccepted) void inform(NOTHING_LEFT);
  }

  /** Whether there has been a later rename, whose review covers these too. */
  private isOvertaken(moves: readonly Move[]): boolean {
    return this.pending !== moves || this.begun.some(isOnDisk);
  }

  private settle(moves: readonly Move[]): void {
    this.pending = this.pending.slice(moves.length);
    this.isAccepted = false;
  }

  private async offer(plan: Plan, moves: readonly Move[]): Promise<void> {
    if (!(await inform(offerText(plan, moves), 'Update'))) {
      if (this.pending === moves) this.settle(moves);
    } else if (this.pending.length) {
      this.isAccepted = true;
      this.reviewSoon();
    } else {
      void inform(NOTHING_LEFT);
    }
  }

  private async plan(moves: readonly Move[]): Promise<Plan | undefined> {
    const { server, session } = this.services;
    await server.refresh(moves.flatMap(({ from, to }) => [from, to]));
    return server.ask('edits/followMoves', { ...session.at(moves.at(-1)?.to), moves });
  }

  private async update(plan: Plan, moves: readonly Move[]): Promise<void> {
    if (await this.services.changes.apply(plan)) this.followed = [...this.followed, { moves, changes: plan.changes }];
  }

  /** When renames are undone, their updates are undone too. Gives whether that was so. */
  private async followBack(moves: readonly Move[]): Promise<boolean> {
    const { followed } = this;
    const { server, session, changes } = this.services;
    const first = followed.findLastIndex((_, index) => takesBack(moves, allMoves(followed.slice(index))));
    if (first < 0) return false;
    const undone = followed.slice(first);
    // A file that was updated may have gone back with its folder.
    const applied = undone.flatMap((update, index) => {
      const back = backwards(allMoves(undone.slice(0, index + 1)));
      return update.changes.map((change) => ({ ...change, path: movedPath(paths, back, change.path) }));
    });
    await server.refresh(moves.flatMap(({ from, to }) => [from, to]));
    const question = { ...session.at(moves.at(-1)?.to), title: 'Follow the rename', changes: applied, follows: moves };
    const { plan, conflicts } = await server.ask('undo/plan', question);
    if (this.isOvertaken(moves)) return true;
    this.followed = followed.slice(0, first);
    if (conflicts.length) return false;
    this.settle(moves);
    if (plan) await changes.apply(plan);
    return true;
  }
}

export function registerFollowMoves(services: Services): void {
  const follower = new MoveFollower(services);
  own(
    vscode.workspace.onWillRenameFiles((event) => follower.expect(movesOf(event))),
    vscode.workspace.onDidRenameFiles((event) => {
      const moves = movesOf(event);
      if (vscode.workspace.isTrusted && moves.length) follower.hear(moves);
    }),
  );
}
