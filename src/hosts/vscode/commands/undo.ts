import { Done } from '../changes/changes';
import type { Services } from '../services';

/** From a notification it gets that change; from a view's menu, a row or nothing. */
export const command = ({ changes }: Services, target?: unknown): Promise<void> =>
  changes.undo(target instanceof Done ? target : undefined);
