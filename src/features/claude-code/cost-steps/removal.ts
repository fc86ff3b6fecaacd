import { tokensWithImports, type WeighedSection } from '../../../analysis/cost/weighed-sections';
import { type Duplicate, findDuplicates } from '../../../analysis/findings/copies/duplicates';
import { memoize } from '../../../base/cache';
import type { CostStep } from '../../../model/cost';
import { PathNames } from '../../../workspace/path-names';
import type { ProjectSearch } from '../../../analysis/matching-files';
import type { AdvisedFile } from './advised-file';

const knownFor = memoize<ProjectSearch, { duplicates?: Promise<Duplicate[]> }>(() => ({}));

/** For a section whose every passage another file has, which loads whenever this one does. */
export async function proposeRemoval(advised: AdvisedFile, section: WeighedSection): Promise<CostStep | undefined> {
  const { inventory, search, file, reads, others, otherReaders } = advised;
  const known = knownFor(search);
  known.duplicates ??= findDuplicates({ ...inventory, search, pacer: search.pacer });
  const { keeper } =
    (await known.duplicates).find(
      ({ copy, passages }) => copy === file && section.passages.every((it) => passages.includes(it)),
    ) ?? {};
  if (!keeper) return undefined;
  const keepersReaders = await otherReaders(keeper);
  if (!others.every((name) => keepersReaders.includes(name))) return undefined;
  const { path } = keeper.source;
  return {
    kind: 'remove',
    saving: tokensWithImports(section),
    evidence: `All of it is also in ${new PathNames(inventory.launch).path(path)}, which loads whenever this file does.`,
    loses: 'Nobody.',
    path,
    spares: reads?.files,
  };
}
