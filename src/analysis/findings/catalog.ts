import type { FindingKind } from '../../model/finding';
import { launchOverBudget } from './budgets/launch-over-budget';
import { readOverBudget } from './budgets/read-over-budget';
import { CODEX_CHECKS } from '../../features/codex/checks';
import { CONTENT_CHECKS } from './content';
import type { Check } from './finding';
import { LOADING_CHECKS } from '../../features/claude-code/checks/loading';
import { NOTE_CHECKS } from '../../features/claude-code/checks/notes';
import { invalidConfiguration } from './policy/invalid-configuration';
import { REPOSITORY_CHECKS } from './repository';
import { privateContent } from './repository/private-content';
import { RULE_CHECKS } from './patterns';
import { SKILL_CHECKS } from '../../features/claude-code/checks/skills';

export const CLAUDE_CHECKS: readonly Check[] = [
  ...RULE_CHECKS,
  ...SKILL_CHECKS,
  ...LOADING_CHECKS,
  ...CONTENT_CHECKS,
  ...REPOSITORY_CHECKS,
  ...NOTE_CHECKS,
];

/** Those that can find more when Claude Code starts in a package. */
export const LAUNCH_CHECKS = LOADING_CHECKS;

/** A secret is one whichever assistant is checked for. */
export const ALWAYS_RUN_CHECKS = [privateContent];

/** These apply to every assistant. */
export const BUDGET_CHECKS = [launchOverBudget, readOverBudget];

/** The codes that `.memory-stack.json` can turn off or re-grade. */
export const GRADABLE_KINDS: readonly FindingKind[] = [...CLAUDE_CHECKS, ...BUDGET_CHECKS, ...CODEX_CHECKS];

export const KINDS: readonly FindingKind[] = [...GRADABLE_KINDS, invalidConfiguration];
