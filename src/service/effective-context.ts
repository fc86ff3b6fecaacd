import { type ContextLine, contextTitle, effectiveContext } from '../analysis/effective-context';
import { maskAnswer } from '../analysis/masking';
import { reviewLines } from '../analysis/review-lines';
import { PathNames } from '../workspace/path-names';
import type { Context } from './context';
import { answerAtRevision } from './revision';
import { get, type StackAnswer, type StackParams } from './stack';

export type { ContextLine };

export interface ContextParams extends StackParams {
  /** For one side of a comparison: paths are shown from here, so that both sides name a file alike. */
  readonly namedFrom?: string;
  readonly revision?: string;
  /** Puts the review of `diff` on top: what was lost on the side of the revision, and the rest on the other. */
  readonly reviewSince?: string;
}

async function review(context: Context, params: ContextParams): Promise<ContextLine[]> {
  if (!params.reviewSince) return [];
  const { since } = await import('./diff');
  const diff = await since(context, { ...params, revision: params.reviewSince });
  return reviewLines(await maskAnswer(context.engine.disk, diff), params.revision ? 'before' : 'after');
}

export async function lines(context: Context, params: ContextParams): Promise<ContextLine[]> {
  const { launchFolder, namedFrom, revision } = params;
  // Masked here already, since a key of several lines cannot be told once they are apart.
  const stackIn = async (asked: Context): Promise<StackAnswer> =>
    maskAnswer(asked.engine.disk, await get(asked, { ...params, withText: true, withOrigins: true }));
  const stack = await (revision ? answerAtRevision(context, launchFolder, revision, stackIn) : stackIn(context));
  const names = new PathNames(await context.engine.site(namedFrom ?? launchFolder));
  const title = namedFrom ? [] : contextTitle(stack.assistantName, stack, names);
  return [...title, ...(await review(context, params)), ...effectiveContext(stack, stack.words, names)];
}
