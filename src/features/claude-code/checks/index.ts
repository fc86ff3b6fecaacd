import type { ClaudeCheck } from './check';
import { fileTooLong } from './content/file-too-long';
import { keyImports } from './content/key-imports';
import { misreadBom } from './content/misread-bom';
import { hookBroken } from './hooks/hook-broken';
import { LOADING_CHECKS } from './loading';
import { NOTE_CHECKS } from './notes';
import { PLUGIN_CHECKS } from './plugins';
import { negationHasNoEffect } from './rules/negation-has-no-effect';
import { ruleAlwaysLoads } from './rules/rule-always-loads';
import { SKILL_CHECKS } from './skills';

export const CLAUDE_CHECKS: readonly ClaudeCheck[] = [
  ruleAlwaysLoads,
  negationHasNoEffect,
  ...SKILL_CHECKS,
  ...PLUGIN_CHECKS,
  ...LOADING_CHECKS,
  fileTooLong,
  misreadBom,
  keyImports,
  hookBroken,
  ...NOTE_CHECKS,
];
