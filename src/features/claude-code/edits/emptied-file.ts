// A rule or an imported file that gives all its text away is removed, and whatever named it names the new file.
import { remove } from '../../../analysis/edits/file-changes';
import { shortName } from '../../../analysis/edits/short-name';
import type { Source } from '../../../assistants/claude-code/entries';
import type { WholeInventory } from '../../../assistants/claude-code/inventory';
import { findFrontMatter } from '../../../formats/front-matter';
import { type Draft, extended } from '../../../model/plan';
import { withMovesFollowed } from './moved-imports';

/** A main file stays even when it is empty, since people and other assistants look for it. */
const MAIN_FILE = /^(CLAUDE|AGENTS)\./;

/** A line of front matter that is a comment, or a field other than the patterns. */
const OTHER_FIELD = /^(?!paths:)[\w#]/m;

/** `draft` moves text from the file `from` to the one at `to`. It is given back as it is if any text stays. */
export async function withoutEmptiedFile(
  inventory: WholeInventory,
  draft: Draft,
  from: Source,
  to: string,
): Promise<Draft> {
  const { launch } = inventory;
  const { disk } = launch;
  const rest = draft.changes.find(({ path }) => path === from.path)?.after;
  if (typeof rest !== 'string') return draft;
  const bodyStart = findFrontMatter(rest)?.bodyStart ?? 0;
  const isLinked = !!from.linkPath || !disk.paths.same((await disk.locate(from.path)).realPath, from.path);
  const mayGo = (from.viaRules || from.import) && !isLinked && !MAIN_FILE.test(disk.paths.name(from.path));
  if (!mayGo || rest.slice(bodyStart).trim()) return draft;

  const name = shortName(launch, from.path);
  const losses = OTHER_FIELD.test(rest) ? [`The front matter of ${name} would be lost.`] : [];
  const changes = [...draft.changes.filter(({ path }) => path !== from.path), await remove(disk, from.path)];
  const remarks = [`${name} has no text left, and is removed.`];
  const removing = extended({ ...draft, changes }, { remarks, sideEffects: losses });
  return withMovesFollowed(removing, inventory, [{ from: from.path, to }], 'end');
}
