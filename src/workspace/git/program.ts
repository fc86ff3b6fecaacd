import type { Variables } from '../../base/environment';
import type { Git } from './port';
import type { GitRunner } from './run';

/** The git that is installed. Nothing is loaded or run until a question is asked. */
export function installedGit(variables: Variables = process.env): Git {
  const plumbing = (): Promise<typeof import('./plumbing')> => import('./plumbing');
  const runner = async (checkout: string): Promise<GitRunner> =>
    new (await import('./run')).GitRunner(checkout, variables);
  return {
    index: async (checkout) => (await plumbing()).readIndex(await runner(checkout)),
    settings: async (checkout) => (await plumbing()).readSettings(await runner(checkout)),
    history: async (checkout) => (await import('./history-reader')).readHistory(await runner(checkout)),
    snapshot: async (checkout, revision) => (await import('./snapshot')).takeSnapshot(await runner(checkout), revision),
  };
}
