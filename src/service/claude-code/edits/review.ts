// Review Notes.
import { loadStores } from '../../../assistants/claude-code/memory/store';
import { Refusal } from '../../../base/refusal';
import { findNotesToReview, type NoteToReview, planKeep } from '../../../features/claude-code/notes/review';
import { planShortenIndex } from '../../../features/claude-code/notes/shorten-index';
import type { At, Context } from '../../context';
import { check } from '../../findings';
import { claudeAt, claudeInventory } from '../launch';
import { noteUsage } from '../usage';
import { findNote, type NoteParams } from './find';
import { planning } from './planning';

export type { NoteToReview };

export interface IndexToShorten {
  readonly path: string;
  /** The subagent whose index it is. */
  readonly agent?: string;
  readonly title: string;
  readonly result: string;
}

export interface Review {
  readonly indexes: readonly IndexToShorten[];
  readonly notes: readonly NoteToReview[];
}

export async function review(context: Context, at: At): Promise<Review> {
  const launch = await claudeAt(context, at);
  const stores = await loadStores(launch);
  const indexes: IndexToShorten[] = [];
  for (const store of stores) {
    const draft = await planShortenIndex(launch.disk, store);
    const result = draft?.remarks?.join(' ') ?? '';
    if (draft) indexes.push({ path: store.indexPath, agent: store.agent?.name, title: draft.title, result });
  }
  const inventory = await claudeInventory(context, launch, await context.scans.get(launch));
  const { findings } = await check(context, at);
  const usage = await noteUsage(context, at);
  return { indexes, notes: await findNotesToReview(launch, stores, { inventory, findings, usage }) };
}

/** The note does not come up again until it changes. */
export const keepNote = planning(async (launch, { note }: NoteParams) =>
  planKeep(launch, await findNote(launch, note)),
);

export const shortenIndex = planning(async (launch, { index }: { readonly index: string }) => {
  const store = (await loadStores(launch)).find(({ indexPath }) => indexPath === index);
  const draft = store && (await planShortenIndex(launch.disk, store));
  if (!draft) throw new Refusal('No more of MEMORY.md would load with shorter entries.');
  return draft;
});
