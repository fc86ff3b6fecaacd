import type { Addition, Assistant, Coverage, Launch, AddedText } from '../assistants/assistant';
import { contextOf, type Loaded } from '../model/stack';
import { PathNames } from '../workspace/path-names';

/** What starting in each folder adds to a start in `top`, for an assistant that loads nothing on a read. */
export async function launchCoverage(assistant: Assistant, top: Launch, below: readonly Launch[]): Promise<Coverage> {
  const names = new PathNames(top);
  const atTheTop = new Set(contextOf(await assistant.stack(top, {})).map(({ path }) => path));
  const partOf = ({ path, text, tokens, cut }: Loaded): AddedText => {
    const name = names.path(path) + (cut ? ' (cut)' : '');
    return { path, name, text, tokens };
  };
  const additions = new Map<string, Addition>();
  for (const launch of below) {
    const { loaded, listed, undetermined } = await assistant.stack(launch, {});
    const all = [...loaded.map(partOf), ...listed.map((entry) => ({ ...partOf(entry), isListed: true }))];
    const parts = all.filter(({ path }) => !atTheTop.has(path));
    additions.set(launch.folder, { parts, undetermined: undetermined.length > 0 });
  }
  const nothing: Addition = { parts: [], undetermined: false };
  return {
    of({ path, files }) {
      const nearest = top.disk.paths.below(top.folder, path).findLast((folder) => additions.has(folder));
      return Promise.resolve(files.map(() => additions.get(nearest ?? '') ?? nothing));
    },
  };
}
