import type { Commands } from '../../services';

/** These write only where a file is missing, so they run in Restricted Mode too. */
export const OPENING_COMMANDS: Commands = {
  editMemory: () => import('./edit-memory'),
};

export const EDIT_COMMANDS: Commands = {
  newRule: () => import('./new-rule'),
  extractToRule: () => import('./extract-to-rule'),
  extractToSkill: () => import('./extract-to-skill'),
  reorganiseFile: () => import('./reorganise'),
  exclude: () => import('./exclude'),
  include: () => import('./include'),
  remember: () => import('./remember'),
  renameNote: () => import('./rename-note'),
  forgetNote: () => import('./forget-note'),
  promote: () => import('./promote'),
  reviewNotes: () => import('./review-notes'),
  moveMemory: () => import('./move-memory'),
  recoverMemory: () => import('./recover-memory'),
  toggleAutoMemory: () => import('./toggle-auto-memory'),
};
