import type { ContextMap } from '../../model/context-map';

/** What the map's page may ask of the extension. It sends indexes, never paths. */
export type PageMessage =
  | { readonly kind: 'ready' }
  | { readonly kind: 'source'; readonly list: 'launch' | 'onRead'; readonly index: number }
  | { readonly kind: 'file'; readonly folder: number; readonly group: number };

export type ExtensionMessage =
  | { readonly kind: 'map'; readonly map: ContextMap; readonly launchFolder: string }
  | { readonly kind: 'problem'; readonly text: string };
