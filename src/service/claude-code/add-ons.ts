// Memory add-ons: how they are wired, and what they keep on this disk.
import { readConversations } from '../../assistants/claude-code/transcripts/transcripts';
import { Refusal } from '../../base/refusal';
import { UnreadableStore } from '../../base/unreadable-store';
import type { Collection } from '../../features/claude-code/add-ons/add-on';
import { findAddOns } from '../../features/claude-code/add-ons/add-ons';
import { lastInjections } from '../../features/claude-code/add-ons/injections';
import type { AddOn, CollectionRef, Item, ItemRef, Page } from '../../model/add-on';
import type { At, Context } from '../context';
import { claudeAt } from './launch';

type PageParams = At & CollectionRef & { readonly offset: number; readonly limit: number };

const RECENT_CONVERSATIONS = 10;

async function collectionAt(context: Context, params: At & CollectionRef): Promise<Collection> {
  const addOn = (await findAddOns(await claudeAt(context, params))).find(({ kind }) => kind.id === params.addOn);
  const collection = addOn?.collections.find(({ id }) => id === params.collection);
  if (!collection) throw new Refusal('This memory is gone, or its add-on is off.');
  return collection;
}

export async function list(context: Context, at: At): Promise<AddOn[]> {
  const launch = await claudeAt(context, at);
  const found = await findAddOns(launch);
  const recent = { most: RECENT_CONVERSATIONS, pacer: context.pacer };
  const mayInject = found.some(({ kind }) => kind.injects);
  const conversations = mayInject ? await readConversations(context.engine, launch, recent) : [];
  return found.map((addOn) => {
    const { kind, isOn, wirings, home } = addOn;
    const { id, name, injects } = kind;
    const collections = addOn.collections.map((it) => ({ id: it.id, title: it.title }));
    return { id, name, isOn, wirings, home, injects, injected: lastInjections(addOn, conversations), collections };
  });
}

export async function page(context: Context, params: PageParams): Promise<Page> {
  try {
    return await (await collectionAt(context, params)).page(params.offset, params.limit);
  } catch (error) {
    if (!(error instanceof UnreadableStore)) throw error;
    return { items: [], total: 0, problem: { short: error.short, sentence: error.message } };
  }
}

export async function item(context: Context, params: At & ItemRef): Promise<Item> {
  const found = await (await collectionAt(context, params)).item(params.id);
  if (!found) throw new Refusal('This memory is gone.');
  return found;
}

/** Where a plugin can be put without a marketplace. */
export async function userSkillsFolder(context: Context, at: At): Promise<string> {
  const { disk, configDir } = await claudeAt(context, at);
  return disk.paths.child(configDir, 'skills');
}
