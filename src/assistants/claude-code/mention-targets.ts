// Resolves the `@` mentions of a file to paths. The result is cached for the launch.
import { memoize } from '../../base/cache';
import { getOrMake, uniqueBy } from '../../base/collections';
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

export type TargetFinder = (importer: Importer) => Promise<readonly Target[]>;

async function importedFiles(configuration: ClaudeConfig, { document, realFolder }: Importer): Promise<Target[]> {
  const targets: Target[] = [];
  for (const mention of document.mentions) {
    if (mention.flaw) continue;
    const path = importTarget(configuration, realFolder, mention.path);
    const { kind } = await configuration.disk.locate(path);
    if (kind !== 'missing' && kind !== 'folder') targets.push({ mention, path });
  }
  return targets;
}

async function missedFiles(configuration: ClaudeConfig, importer: Importer, imported: Target[]): Promise<Target[]> {
  const settledSigns = new Set(imported.map(({ mention }) => mention.span.start));
  const targets: Target[] = [];
  for (const mention of importer.document.mentions) {
    if (settledSigns.has(mention.span.start)) continue;
    const meant = await explainDeadMention(configuration, importer, mention);
    if (meant.length) settledSigns.add(mention.span.start);
    for (const { path, cause } of meant) targets.push({ mention, path, cause });
  }
  return targets;
}

async function resolveTargets(configuration: ClaudeConfig, importer: Importer): Promise<Target[]> {
  const imported = await importedFiles(configuration, importer);
  // If the file was too large to search fully, a file that seems missed may be imported further down.
  const missed = importer.document.markdownUndetermined ? [] : await missedFiles(configuration, importer, imported);
  return [...uniqueBy(imported, ({ path }) => path), ...missed];
}

/** Gives the files that a file imports, in order, and then those that it was meant to. */
export function targetFinder(configuration: ClaudeConfig): TargetFinder {
  const byOwnerOf = memoize<Importer['document'], Map<string, Promise<Target[]>>>(() => new Map());
  return (importer) => {
    const byOwner = byOwnerOf(importer.document);
    return getOrMake(byOwner, importer.ownerFolder, () => resolveTargets(configuration, importer));
  };
}
