import { atRevision } from '../workspace/git/revision';
import type { Context } from './context';
import { Scans } from './scans';

/** Answers on the same machine, with the checkout around `launchFolder` as it was at a revision. */
export async function answerAtRevision<Result>(
  context: Context,
  launchFolder: string,
  revision: string,
  answer: (past: Context) => Promise<Result>,
): Promise<Result> {
  const { engine } = context;
  return atRevision(await engine.site(launchFolder), revision, engine.fileSystem, ({ before }) => {
    const past = engine.over({ fileSystem: before.fileSystem, git: before.git });
    return answer({ ...context, engine: past, scans: new Scans() });
  });
}
