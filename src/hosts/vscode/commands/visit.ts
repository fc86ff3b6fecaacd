import type { Place } from '../../../model/stack';
import { openAt, run } from '../opening';
import type { Services } from '../services';

/** Opens a file of the stack on show, which stays on show. */
export async function command({ session }: Services, { path, line }: Partial<Place>): Promise<void> {
  if (!path) return;
  const uri = session.uriOf(path);
  session.subject.keepFor(uri.fsPath);
  await run(openAt(uri, line));
}
