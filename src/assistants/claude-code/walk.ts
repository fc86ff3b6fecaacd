import { flatMapAsync } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { DOCUMENT } from '../../formats/document-reader';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Scope } from '../../model/stack';
import type { Cause, Skipped, Source } from './entries';
import type { Filter, PathTest } from './filters/filter';
import { faultRow } from './folder-files';
import { isImportable } from './import-target';
import type { TargetFinder } from './mention-targets';
import { MAX_IMPORT_HOPS } from './names';
import type { RuleFinder } from './rules-folder';
import type { ClaudeConfig } from './settings/configuration';
import type { Limit } from './words/limits';

export interface WalkContext extends ClaudeConfig {
  /** Those of `--add-dir`. */
  readonly addedFolders: readonly string[];
  /** Where a file that loads on read is cut. */
  readonly onReadCharacters: number;
  readonly excluded: Filter;
  readonly denied: Filter;
  readonly blocked: PathTest;
  readonly findRules: RuleFinder;
  readonly targetsOf: TargetFinder;
}

export interface Found {
  readonly source: Source;
  readonly document: MemoryDocument;
  readonly cause?: undefined;
  /** Where it is cut, should it load on read. */
  readonly onReadCharacters?: number;
}

/** A file that the walk reached: either it has text to load, or a cause says why not. */
export type Visit = Found | Skipped;

export const isFound = (visit: Visit): visit is Found => !visit.cause;

export const isScoped = (visit: Visit): visit is Found =>
  !visit.cause && !!visit.source.viaRules && visit.document.patterns.length > 0;

export const isProjectFile = ({ scope }: Pick<Source, 'scope'>): boolean => scope === 'project' || scope === 'local';

function visitsOf(found: Found): Visit[] {
  const { source, document } = found;
  const pastLimit = (limit: Limit): Skipped => ({ source, document, cause: { kind: 'undetermined', limit } });
  const own = source.viaRules && document.frontMatter?.status === 'undetermined' ? pastLimit('front-matter') : found;
  return document.markdownUndetermined ? [own, pastLimit('markdown')] : [own];
}

/** One pass of Claude Code over memory files and their imports, in which each file is taken once. */
export class Walk {
  /** From each path and real path taken so far to the name that it was taken under. */
  private readonly taken = new Map<string, string>();
  private characters = 0;

  /** `outside` is what keeps a file beyond the launch folder from loading in this pass, if anything does. */
  constructor(
    private readonly context: WalkContext,
    private readonly outside: Cause | undefined,
    private readonly before?: Walk,
  ) {}

  /** A copy that can go on without changing this walk. */
  fork(): Walk {
    return new Walk(this.context, this.outside, this);
  }

  /** The file and then its imports, depth first. A file that is simply absent gives nothing. */
  async file(source: Source, hops = 0): Promise<Visit[]> {
    const { disk } = this.context;
    const { paths } = disk;
    const { kind, realPath } = await disk.locate(source.path);
    if (kind === 'missing') return [];
    const key = paths.key(source.path);
    const realKey = paths.key(realPath);
    const earlier = this.nameTaken(key) ?? this.nameTaken(realKey);
    if (earlier) return paths.same(earlier, source.path) ? [] : [{ source, cause: { kind: 'duplicate', by: earlier } }];
    const barred = kind === 'network' ? { kind } : this.barrier(source, realPath, hops);
    if (barred) return [{ source, cause: barred }];
    this.taken.set(key, source.path).set(realKey, source.path);
    if (!isImportable(paths, source.path)) return [{ source, cause: { kind: 'file-type' } }];

    const { value: document, fault } = await disk.read(source.path, DOCUMENT);
    if (!document) return [await faultRow(disk, source, fault)];
    this.characters += document.source.length;
    if (!document.text) return [{ source, document, cause: { kind: 'blank' } }];
    const visits = visitsOf({ source, document, onReadCharacters: this.context.onReadCharacters });
    if (!document.mentions.length) return visits;
    return visits.concat(await this.imports(source, document, paths.parent(realPath), hops + 1));
  }

  files(sources: readonly Source[]): Promise<Visit[]> {
    return flatMapAsync(sources, (source) => this.file(source));
  }

  /** The rules in these folders, each followed by its imports. */
  async rules(folders: readonly Source[]): Promise<Visit[]> {
    const { disk, managedDir, findRules } = this.context;
    const candidates = await flatMapAsync(folders, ({ path, scope, folder }) => {
      const top = scope === 'managed' ? managedDir : folder;
      return findRules(path, { scope, folder, top, linkBarrier: (realPath) => this.outsideCause(scope, realPath) });
    });
    return flatMapAsync(candidates, ({ source, cause }) => {
      if (cause?.kind === 'unreadable') return faultRow(disk, source, cause.kind).then((row) => [row]);
      return cause ? [{ source, cause }] : this.file(source);
    });
  }

  private nameTaken(key: string): string | undefined {
    return this.taken.get(key) ?? this.before?.nameTaken(key);
  }

  private outsideCause(scope: Scope, path: string): Cause | undefined {
    const { disk, folder } = this.context;
    return scope !== 'user' && !disk.paths.contains(folder, path) ? this.outside : undefined;
  }

  /** What stops a file before its content is read. */
  private barrier(source: Source, realPath: string, hops: number): Cause | undefined {
    if (hops > MAX_IMPORT_HOPS) return { kind: 'too-deep' };
    if (this.characters > LIMITS.stackCharacters) return { kind: 'undetermined', limit: 'stack-size' };
    return this.settingBarrier(source, realPath) ?? this.importBarrier(source, realPath);
  }

  private settingBarrier(source: Source, realPath: string): Cause | undefined {
    if (source.scope === 'managed') return undefined;
    const { excluded, denied, blocked } = this.context;
    const names = source.linkPath ? [source.linkPath, source.path] : [source.path];
    if (!isProjectFile(source)) return excluded(names);
    const isLedTo = !!source.import || names[0] !== realPath;
    return excluded(names) ?? denied([...names, realPath]) ?? (isLedTo ? blocked(realPath) : undefined);
  }

  private importBarrier({ import: imported, scope, path }: Source, realPath: string): Cause | undefined {
    if (!imported) return undefined;
    // Claude Code finds a path that has no drive, but never takes it to be inside the launch folder.
    const written = this.context.disk.paths.fromPosixForm(imported.mention.path);
    const name = this.context.disk.paths.lacksDrive(written) ? written : path;
    return this.outsideCause(scope, name) ?? this.outsideCause(scope, realPath);
  }

  private async imports(by: Source, document: MemoryDocument, realFolder: string, hops: number): Promise<Visit[]> {
    const { scope, folder, viaRules } = by;
    const targets = await this.context.targetsOf({ document, realFolder, ownerFolder: folder });
    return flatMapAsync(targets, ({ mention, path, cause }) => {
      const source: Source = { path, scope, kind: 'import', folder, viaRules, import: { by, document, mention } };
      return cause ? [{ source, cause }] : this.file(source, hops);
    });
  }
}
