import type { Place } from '../../../model/stack';
import type { Cause, Switch } from '../entries';

export type PluginCause =
  | { readonly kind: 'switched-off'; readonly by: Switch }
  | { readonly kind: 'undetermined'; readonly limit: 'plugins' }
  | { readonly kind: 'not-installed' | 'not-trusted' | 'cloned-plugin' }
  | {
      readonly kind: 'unknown-marketplace' | 'reserved-marketplace' | 'invalid-marketplace-name';
      readonly name: string;
    }
  | { readonly kind: 'catalog-missing' | 'not-in-catalog'; readonly catalog: string }
  | { readonly kind: 'installed-elsewhere'; readonly project?: string }
  | { readonly kind: 'plugin-files-missing'; readonly folder: string; readonly isEmpty: boolean }
  | { readonly kind: 'marketplace-banned' | 'not-enabled'; readonly place: Place }
  | { readonly kind: RejectedFile; readonly problem: string; readonly place: Place }
  | { readonly kind: 'plugin-replaced'; readonly by: string; readonly folder: string }
  | { readonly kind: 'dependency-missing'; readonly name: string; readonly place: Place };

type RejectedFile = 'invalid-manifest' | 'invalid-plugin-hooks' | 'invalid-catalog' | 'invalid-install-record';

/** Why a copy of a plugin is not the one that runs, which lies in `live`. */
export type PassedCopyCause =
  | { readonly kind: 'older-copy-live'; readonly live: string; readonly liveVersion: string; readonly version: string }
  | { readonly kind: 'other-copy-live'; readonly live: string; readonly owner?: string };

/** Why something has no effect in, or on, a plugin that loads. */
export type PluginPartCause =
  | { readonly kind: 'plugin-instructions' | 'plugin-link' }
  | { readonly kind: 'in-category'; readonly category: string }
  | { readonly kind: 'hidden-by-skill'; readonly by: string }
  | { readonly kind: 'override-ignored'; readonly skill: string; readonly place: Place };

/** The causes that memory files do not have. */
export type OwnCause =
  | Exclude<PluginCause, Cause>
  | PassedCopyCause
  | PluginPartCause
  | { readonly kind: 'on-request' | 'invalid-front-matter' | 'no-name' | 'no-description' | 'invalid-hooks' }
  | { readonly kind: 'other-assistant' | 'built-in-name' | 'not-chosen' | 'read-through-link' }
  | { readonly kind: 'invalid-name'; readonly rule: string }
  | { readonly kind: 'shadowed'; readonly by: string }
  | { readonly kind: 'too-long'; readonly bytes: number }
  | { readonly kind: 'git-ignored'; readonly folder: string }
  | { readonly kind: 'no-tool'; readonly agent: string; readonly tool: string }
  | { readonly kind: 'left-behind'; readonly usedFolder: string }
  | { readonly kind: 'folder-not-added' | 'no-such-preload' | 'no-such-definition'; readonly place: Place };

/** Why a skill, command, subagent, output style or plugin is not listed. */
export type ListingCause = Cause | OwnCause;
