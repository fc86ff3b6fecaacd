import { atRevision, type Comparison } from '../workspace/git/revision';
import type { Context } from './context';
import { Scans } from './scans';

/** Answers on the same machine, with the checkout around `launchFolder` as it was at a revision. */
export async function answerAtRevision<Result>(
  context: Context,
  launchFolder: string,
  revision: string,
  answer: (past: Context, comparison: Comparison) => Promise<Result>,
): Promise<Result> {
  const { engine } = context;
  return atRevision(await engine.site(launchFolder), revision, engine.fileSystem, (comparison) => {
    const { fileSystem, git } = comparison.before;
    return answer({ ...context, engine: engine.over({ fileSystem, git }), scans: new Scans() }, comparison);
  });
}
