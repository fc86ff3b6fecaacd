import type { ClaudeCheck } from '../check';
import { agentsMdDisplaced } from './agents-md-displaced';
import { fileNeverLoads } from './file-never-loads';
import { importEscapesScope } from './import-escapes-scope';
import { importNotLoaded } from './import-not-loaded';
import { importUnscopesRule } from './import-unscopes-rule';
import { notReadFromHere } from './not-read-from-here';
import { notesLeftBehind } from './notes-left-behind';
import { settingIgnored } from './setting-ignored';
import { claudeUndetermined } from './undetermined';

export const LOADING_CHECKS: readonly ClaudeCheck[] = [
  importNotLoaded,
  importEscapesScope,
  importUnscopesRule,
  agentsMdDisplaced,
  fileNeverLoads,
  notReadFromHere,
  notesLeftBehind,
  settingIgnored,
  claudeUndetermined,
];
