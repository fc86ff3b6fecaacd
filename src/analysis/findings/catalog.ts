import { CONTENT_CHECKS } from './content';
import type { Check } from './finding';
import { LOADING_CHECKS } from './loading';
import { NOTE_CHECKS } from './notes';
import { REPOSITORY_CHECKS } from './repository';
import { RULE_CHECKS } from './rules';

export const CHECKS: readonly Check[] = [
  ...RULE_CHECKS,
  ...LOADING_CHECKS,
  ...CONTENT_CHECKS,
  ...REPOSITORY_CHECKS,
  ...NOTE_CHECKS,
];

export const CODES = CHECKS.map(({ code }) => code);
