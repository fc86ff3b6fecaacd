import { Refusal } from '../../../base/refusal';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { searchLines } from './search-lines';

export async function command({ session, contextDocuments }: Services): Promise<void> {
  const content = await contextDocuments.contentOf(contextDocuments.activeUri);
  if (!content) throw new Refusal('Open a folder or a file first.');
  const { lines, launch } = content;
  const wording = wordingOf(launch);
  searchLines(
    'Search Effective Context',
    lines.flatMap(({ text, origin, link }) =>
      origin && !link
        ? [{ text, uri: session.uriOf(launch, origin.path), name: wording.path(origin.path), line: origin.line }]
        : [],
    ),
  );
}
