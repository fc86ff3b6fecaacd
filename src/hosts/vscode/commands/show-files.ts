import type { FileList } from '../../../service/language/patterns';
import { paths } from '../../lsp/launch-folders';
import { openAt, run } from '../opening';
import type { Services } from '../services';
import { pick } from './prompts';

export async function command({ session }: Services, { title, base, files }: FileList): Promise<void> {
  const file = await pick(
    title,
    files.map((value) => ({ value, label: value })),
    'Type to search',
  );
  await run(openAt(session.uriOf(paths.resolve(base, file))));
}
