import { diffLaunches, type RevisionDiff } from '../analysis/revision-diff';
import { type At, type Context, launchAt } from './context';
import { answerAtRevision } from './revision';

export type { Change, RevisionDiff } from '../analysis/revision-diff';

export async function since(context: Context, params: At & { readonly revision: string }): Promise<RevisionDiff> {
  const { assistant, launch } = await launchAt(context, params);
  return answerAtRevision(context, launch.folder, params.revision, async ({ engine }) =>
    diffLaunches(assistant, await engine.launch(assistant, launch.folder), launch, context.pacer),
  );
}
