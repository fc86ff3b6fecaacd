import type { Assistant, Inventory } from '../../assistants/assistant';
import type { Pacer } from '../../base/pacer';
import type { Severity } from '../../model/finding';
import type { Project } from '../../workspace/scan';
import type { Site } from '../../workspace/site';
import type { Feature } from '../feature';
import type { Check } from './finding';
import type { Policy } from './policy/policy';

/** What to check, and how. */
export interface CheckRequest {
  readonly site: Site;
  /** Of every known assistant, the default one first. */
  readonly features: readonly Feature[];
  readonly inventoryFor: (assistant: Assistant) => Promise<Inventory>;
  readonly pacer: Pacer;
  /** Without it, the checks that need the project's files are left out. */
  readonly project?: Project;
  /** Picks the checks to run. Without it, all run. */
  readonly picks?: (check: Check, policy: Policy) => boolean;
  /** Leaves out the files that have no finding of this grade, which saves asking git about each. */
  readonly filesWith?: Severity;
  /** These two go before what the policy says. */
  readonly maxLaunchTokens?: number;
  readonly assistant?: string;
  /** `shown`, the default, reports findings in them. `counted` also counts them towards the budgets. */
  readonly personalFiles?: 'left-out' | 'shown' | 'counted';
}

export interface Run extends CheckRequest {
  readonly policy: Policy;
}

/** Whether the project is checked for this assistant where no other is asked for. */
export const isUsuallyChecked = ({ policy, features }: Run, feature: Feature): boolean =>
  policy.assistants?.includes(feature.assistant.id) ?? feature === features[0];

export const isChecked = (run: Run, feature: Feature): boolean =>
  run.assistant ? run.assistant === feature.assistant.id : isUsuallyChecked(run, feature);
