// Memory add-ons: how they are wired, and what they keep on this disk.
import type { Collection } from '../analysis/add-ons/add-on';
import { findAddOns } from '../analysis/add-ons/add-ons';
import { Refusal } from '../base/refusal';
import type { AddOn, CollectionRef, Item, ItemRef, Page } from '../model/add-on';
import { type At, claudeAt, type Context } from './context';

async function collectionAt(context: Context, params: At & CollectionRef): Promise<Collection> {
  const addOn = (await findAddOns(await claudeAt(context, params))).find(({ kind }) => kind.id === params.addOn);
  const collection = addOn?.collections.find(({ id }) => id === params.collection);
  if (!collection) throw new Refusal('This memory is gone, or its add-on is off.');
  return collection;
}

export async function list(context: Context, at: At): Promise<AddOn[]> {
  const found = await findAddOns(await claudeAt(context, at));
  return found.map(({ kind: { id, name, injects }, isOn, wirings, home, collections }) => ({
    id,
    name,
    isOn,
    wirings,
    home,
    injects,
    injected: [],
    collections: collections.map((it) => ({ id: it.id, title: it.title })),
  }));
}

export async function page(
  context: Context,
  params: At & CollectionRef & { readonly offset: number; readonly limit: number },
): Promise<Page> {
  try {
    return await (await collectionAt(context, params)).page(params.offset, params.limit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { items: [], total: 0, problem: error.message };
  }
}

export async function item(context: Context, params: At & ItemRef): Promise<Item> {
  const found = await (await collectionAt(context, params)).item(params.id);
  if (!found) throw new Refusal('This memory is gone.');
  return found;
}
