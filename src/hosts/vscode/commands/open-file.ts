import { openAt, run } from '../ranges';
import type { Services } from '../services';
import { subjectOf, type Target } from './pickers';

export async function command({ session }: Services, target: Target): Promise<void> {
  const source = subjectOf(target)?.source;
  if (source) await run(openAt(session.uriOf(await session.launch(), source.path)));
}
