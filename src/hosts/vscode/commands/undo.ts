import type { Plan } from '../../../model/plan';
import type { Services } from '../services';

/** From a notification it gets that change's plan; from a view's menu, a row or nothing. */
export const command = ({ changes }: Services, plan?: Plan | object): Promise<void> =>
  changes.undo(plan && 'changes' in plan ? plan : undefined);
