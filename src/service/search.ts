import { loadStores } from '../assistants/claude-code/memory/store';
import { withoutBom } from '../base/text';
import type { Place } from '../model/stack';
import { PathNames } from '../workspace/path-names';
import { type At, claudeAt, type Context } from './context';
import { lines } from './effective-context';
import type { StackParams } from './stack';

export interface SearchableLine extends Place {
  readonly text: string;
  readonly name: string;
}

export async function noteLines(context: Context, at: At): Promise<SearchableLine[]> {
  const files = (await loadStores(await claudeAt(context, at))).flatMap(({ notes, index, indexPath, agent }) =>
    [...notes, { path: indexPath, relative: 'MEMORY.md', source: index?.document.source }].map((file) => ({
      ...file,
      name: agent ? `${agent.name}/${file.relative}` : file.relative,
    })),
  );
  return files.flatMap(({ path, name, source = '' }) =>
    withoutBom(source)
      .split(/\r?\n/)
      .map((text, index) => ({ text, path, name, line: index + 1 }))
      .filter(({ text }) => text !== '---'),
  );
}

export async function contextLines(context: Context, params: StackParams): Promise<SearchableLine[]> {
  const names = new PathNames(await context.engine.site(params.launchFolder));
  return (await lines(context, params)).flatMap(({ text, origin, link }) =>
    origin && !link ? [{ ...origin, text, name: names.path(origin.path) }] : [],
  );
}
