// Resolves the `@` mentions of a file to paths. The result is cached for the launch.
import { memoize } from '../../base/cache';
import { flatMapAsync, getOrMake, uniqueBy } from '../../base/collections';
import type { Mention } from '../../formats/memory-document';
import type { Cause } from './entries';
import { importTarget } from './import-target';
import { explainDeadMention, type Importer } from './mistakes/dead-mentions';
import type { ClaudeConfig } from './settings/configuration';

export interface Target {
  readonly mention: Mention;
  readonly path: string;
  /** If the mention was meant to import this file, and does not. */
  readonly cause?: Cause;
}

export type TargetFinder = (file: Omit<Importer, 'disk' | 'targetOf'>) => Promise<readonly Target[]>;

async function resolveTargets(importer: Importer): Promise<Target[]> {
  const { disk, document, targetOf } = importer;
  const imported = await flatMapAsync(document.mentions, async (mention) => {
    if (mention.flaw) return [];
    const path = targetOf(mention.path);
    const { kind } = await disk.locate(path);
    return kind === 'missing' || kind === 'folder' ? [] : [{ mention, path }];
  });
  const settledSigns = new Set(imported.map(({ mention }) => mention.span.start));
  // If the file was too large to search fully, a file that seems missed may be imported further down.
  const missed = await flatMapAsync(document.markdownUndetermined ? [] : document.mentions, async (mention) => {
    if (settledSigns.has(mention.span.start)) return [];
    const meant = await explainDeadMention(importer, mention);
    if (meant.length) settledSigns.add(mention.span.start);
    return meant.map((it) => ({ mention, ...it }));
  });
  return [...uniqueBy(imported, ({ path }) => path), ...missed];
}

/** Gives the files that a file imports, in order, and then those that it was meant to. */
export function targetFinder(config: ClaudeConfig): TargetFinder {
  const byOwnerOf = memoize<Importer['document'], Map<string, Promise<Target[]>>>(() => new Map());
  return (file) =>
    getOrMake(byOwnerOf(file.document), file.ownerFolder, () => {
      const targetOf = (path: string): string => importTarget(config, file.realFolder, path);
      return resolveTargets({ ...file, disk: config.disk, targetOf });
    });
}
