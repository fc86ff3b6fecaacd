import type { Services } from '../services';

export const command = ({ projects }: Services): void => projects.cancelScans();
