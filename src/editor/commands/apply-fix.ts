import type { Plan } from '../../engine/refactor/plan';
import type { Services } from '../services';

export const command = ({ changes }: Services, plan: Plan): Promise<void> => changes.apply(plan, { quiet: true });
