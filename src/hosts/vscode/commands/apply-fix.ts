import type { Plan } from '../../../model/plan';
import type { Services } from '../services';

export const command = ({ changes }: Services, plan: Plan): Promise<void> => changes.apply(plan, { quiet: true });
