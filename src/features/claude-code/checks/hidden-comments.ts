import type { HiddenComments } from '../../../analysis/findings/policy/silencing';
import type { Inventory } from '../../../assistants/assistant';

/** Claude gets all of a note, of a subagent's index and of a skill's body. */
export function hiddenComments({ launch, instructions }: Inventory, path: string): HiddenComments | undefined {
  const { paths } = launch.disk;
  if (instructions.some(({ source }) => paths.same(source.path, path))) return 'everywhere';
  return /\/\.claude\/(skills|commands|agents)\//.test(paths.withSlashes(path)) ? 'front-matter' : undefined;
}
