import type { Place } from '../../../model/stack';
import type { Cause, Switch } from '../entries';

export type PluginCause =
  | { readonly kind: 'switched-off'; readonly by: Switch }
  | { readonly kind: 'undetermined'; readonly limit: 'plugins' }
  | { readonly kind: 'not-installed' | 'not-trusted' }
  | { readonly kind: 'marketplace-banned'; readonly place: Place }
  | { readonly kind: 'invalid-manifest'; readonly problem: string; readonly place: Place }
  | { readonly kind: 'dependency-missing'; readonly name: string; readonly place: Place };

/** The causes that memory files do not have. */
export type OwnCause =
  | Exclude<PluginCause, Cause>
  | { readonly kind: 'on-request' | 'invalid-front-matter' | 'no-name' | 'no-description' | 'invalid-hooks' }
  | { readonly kind: 'other-assistant' | 'plugin-instructions' | 'plugin-link' | 'not-chosen' | 'read-through-link' }
  | { readonly kind: 'invalid-name'; readonly rule: string }
  | { readonly kind: 'shadowed'; readonly by: string }
  | { readonly kind: 'too-long'; readonly bytes: number }
  | { readonly kind: 'git-ignored'; readonly folder: string }
  | { readonly kind: 'no-tool'; readonly agent: string; readonly tool: string }
  | { readonly kind: 'no-such-definition'; readonly place: Place };

/** Why a skill, command, subagent, output style or plugin is not listed. */
export type ListingCause = Cause | OwnCause;
