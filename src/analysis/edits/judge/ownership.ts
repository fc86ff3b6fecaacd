// Text that is not this project's to edit: a generator's, or another repository's.
import { Lines } from '../../../base/text';
import { findGeneratedText } from '../../../formats/generated';
import type { FileChange } from '../../../model/plan';
import type { Site } from '../../../workspace/site';
import { shortName } from '../short-name';

async function findSubmodule({ git, disk }: Site, path: string): Promise<string | undefined> {
  const { paths } = disk;
  const folder = paths.parent((await disk.locate(path)).realPath);
  if (!git || !paths.contains(git.checkout, folder)) return undefined;
  for (const step of paths.below(git.checkout, folder)) {
    if (await disk.exists(paths.child(step, '.git'))) return step;
  }
  return undefined;
}

function generatedTexts(name: string, { before, after }: FileChange): string[] {
  const now = typeof after === 'string' ? after : '';
  // A file that is not UTF-8 can be read only once it is converted.
  const isConverted = typeof before === 'object';
  const old = isConverted ? now : (before ?? '');
  return findGeneratedText(old).flatMap(({ kind, start, end }) => {
    if (kind === 'file') return [`${name} is marked as generated, so its generator would overwrite the change.`];
    if (now.includes(old.slice(start, end).trim())) return [];
    const line = new Lines(old).positionAt(start).line + 1;
    return [
      `The block at line ${line} of ${name} is marked as generated, so its generator would overwrite the change.`,
    ];
  });
}

/** A sentence for each change that a person has to agree to. */
export async function findForeignEdits(site: Site, changes: readonly FileChange[]): Promise<string[]> {
  const sentences: string[] = [];
  for (const change of changes) {
    const name = shortName(site, change.path);
    const submodule = await findSubmodule(site, change.path);
    if (submodule)
      sentences.push(
        `${name} is in the submodule ${shortName(site, submodule)}, so the change belongs in that repository.`,
      );
    sentences.push(...generatedTexts(name, change));
  }
  return sentences;
}
