import type { Place } from '../../../model/stack';
import type { Switch } from '../entries';

export type PluginCause =
  | { readonly kind: 'switched-off'; readonly by: Switch }
  | { readonly kind: 'not-installed' | 'not-trusted' }
  | { readonly kind: 'marketplace-banned'; readonly place: Place }
  | { readonly kind: 'invalid-manifest'; readonly problem: string; readonly place: Place }
  | { readonly kind: 'dependency-missing'; readonly name: string; readonly place: Place };
