import { loadStores } from '../../../assistants/claude-code/memory/store';
import { withoutBom } from '../../../base/text';
import type { Services } from '../services';
import { searchLines } from './search-lines';

export async function command({ session }: Services): Promise<void> {
  const launch = await session.launch();
  const files = (await loadStores(launch)).flatMap(({ notes, index, indexPath, agent }) =>
    [...notes, { path: indexPath, relative: 'MEMORY.md', source: index?.document.source }].map((file) => ({
      ...file,
      name: agent ? `${agent.name}/${file.relative}` : file.relative,
    })),
  );
  searchLines(
    'Search Notes',
    files.flatMap(({ path, name, source = '' }) => {
      const uri = session.uriOf(launch, path);
      return withoutBom(source)
        .split(/\r?\n/)
        .map((text, index) => ({ text, uri, name, line: index + 1 }))
        .filter(({ text }) => text !== '---');
    }),
  );
}
