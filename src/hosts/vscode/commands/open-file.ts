import type { Services } from '../services';
import { subjectOf, type Target } from './targets';
import { command as visit } from './visit';

export const command = (services: Services, target: Target): Promise<void> =>
  visit(services, { path: subjectOf(target)?.path });
