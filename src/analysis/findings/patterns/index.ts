import type { Check } from '../finding';
import { negationHasNoEffect } from '../../../features/claude-code/checks/rules/negation-has-no-effect';
import { patternMatchesNoFile } from './pattern-matches-no-file';
import { patternNeverMatches } from './pattern-never-matches';
import { patternWiderThanWritten } from './pattern-wider-than-written';
import { ruleAlwaysLoads } from '../../../features/claude-code/checks/rules/rule-always-loads';

export const RULE_CHECKS: readonly Check[] = [
  ruleAlwaysLoads,
  patternNeverMatches,
  patternMatchesNoFile,
  patternWiderThanWritten,
  negationHasNoEffect,
];
