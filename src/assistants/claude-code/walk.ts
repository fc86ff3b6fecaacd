import { LIMITS } from '../../base/limits';
import { DOCUMENT } from '../../formats/document-reader';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Scope } from '../../model/stack';
import type { Cause, Skipped, Source } from './entries';
import type { Filter } from './filters';
import { explainDeadMention, importTarget, isImportable } from './import-target';
import { MAX_IMPORT_HOPS } from './names';
import type { Configuration } from './settings/configuration';

export interface Context extends Configuration {
  readonly excluded: Filter;
  readonly denied: Filter;
}

export interface Found {
  readonly source: Source;
  readonly document: MemoryDocument;
  readonly cause?: undefined;
}

/** A file that Claude Code met: it has text to load, or a cause. */
export type Visit = Found | Skipped;

const MEANT_AS_RULE = /\.(md|mdc|mdx|markdown)$/i;

export const isScoped = (visit: Visit): visit is Found =>
  !visit.cause && !!visit.source.viaRules && visit.document.patterns.length > 0;

/** One pass of Claude Code over memory files and their imports, in which each file is taken once. */
export class Walk {
  /** From each path and real path taken so far to the name that it was taken under. */
  private readonly taken = new Map<string, string>();
  private characters = 0;

  /** `outside` is what keeps a file beyond the launch folder from loading in this pass, if anything does. */
  constructor(
    private readonly context: Context,
    private readonly outside: Cause | undefined,
  ) {}

  /** The file and then its imports, depth first. A file that is simply absent gives nothing. */
  async file(source: Source, hops = 0): Promise<Visit[]> {
    const { disk } = this.context;
    const { kind, realPath } = await disk.locate(source.path);
    if (kind === 'missing') return [];
    const key = disk.paths.key(source.path);
    const realKey = disk.paths.key(realPath);
    const earlier = this.taken.get(key) ?? this.taken.get(realKey);
    if (earlier)
      return disk.paths.same(earlier, source.path) ? [] : [{ source, cause: { kind: 'duplicate', by: earlier } }];
    const barred = kind === 'network' ? { kind } : this.barrier(source, realPath, hops);
    if (barred) return [{ source, cause: barred }];
    this.taken.set(key, source.path).set(realKey, source.path);
    if (!isImportable(disk.paths, source.path)) return [{ source, cause: { kind: 'file-type' } }];

    const { value: document, fault } = await disk.read(source.path, DOCUMENT);
    if (!document) return [{ source, cause: { kind: fault } }];
    this.characters += document.source.length;
    if (!document.text) return [{ source, document, cause: { kind: 'blank' } }];
    const unknownScope = source.viaRules && document.frontMatter?.status === 'undetermined';
    const visits: Visit[] = [
      unknownScope
        ? { source, document, cause: { kind: 'undetermined', limit: 'front-matter' } }
        : { source, document },
    ];
    if (document.markdownUndetermined)
      visits.push({ source, document, cause: { kind: 'undetermined', limit: 'markdown' } });
    return document.mentions.length
      ? visits.concat(await this.imports(source, document, disk.paths.parent(realPath), hops + 1))
      : visits;
  }

  /** Every `.md` file at any depth of `rulesFolder`, in name order, each followed by its imports. */
  async rules(rulesFolder: string, scope: Scope, folder: string): Promise<Visit[]> {
    const { disk } = this.context;
    const { paths } = disk;
    const visits: Visit[] = [];
    const entered = new Set<string>();
    let entries = 0;
    // Links above the owning folder do not make its rules "linked".
    const owner = scope === 'managed' ? this.context.managedDir : folder;
    const realOwner = (await disk.locate(owner)).realPath;

    const take = async (path: string, isLink: boolean): Promise<void> => {
      const { kind, realPath } = await disk.locate(path);
      if (kind === 'missing') return;
      const linked = realPath !== path && !paths.same(realPath, paths.resolve(realOwner, paths.relative(owner, path)));
      const source: Source = {
        path: realPath,
        scope,
        kind: 'rule',
        folder,
        viaRules: true,
        ...(realPath !== path && { linkPath: path }),
      };
      const skip = (cause: Cause): void =>
        void visits.push({ source: { ...source, path, linkPath: undefined }, cause });
      const isRule = path.endsWith('.md');
      if (kind !== 'folder' && !isRule) {
        if (MEANT_AS_RULE.test(path)) skip({ kind: 'wrong-name', rightPath: path.replace(MEANT_AS_RULE, '.md') });
        else if (isLink && kind !== 'file') skip({ kind });
        return;
      }
      const outside = linked && (kind === 'file' || kind === 'folder') ? this.outsideCause(scope, realPath) : undefined;
      if (outside) return skip(outside);
      if (kind === 'file') return void visits.push(...(await this.file(source)));
      if (kind !== 'folder') return skip({ kind });
      if (entered.has(realPath)) return;
      entered.add(realPath);
      const listing = await disk.list(path);
      if (!listing) return skip({ kind: 'unreadable' });
      for (const { name, kind: entryKind } of listing) {
        if (++entries > LIMITS.folderEntries || entered.size > LIMITS.folders) return;
        if (entryKind !== 'file' || MEANT_AS_RULE.test(name)) await take(paths.child(path, name), entryKind === 'link');
      }
    };

    await take(rulesFolder, false);
    if (entries > LIMITS.folderEntries || entered.size > LIMITS.folders) {
      visits.push({
        source: { path: rulesFolder, scope, kind: 'rule', folder },
        cause: { kind: 'undetermined', limit: 'folder' },
      });
    }
    return visits;
  }

  private outsideCause(scope: Scope, path: string): Cause | undefined {
    const { disk, folder } = this.context;
    return scope !== 'user' && !disk.paths.contains(folder, path) ? this.outside : undefined;
  }

  /** What stops a file before its content is read. */
  private barrier(source: Source, realPath: string, hops: number): Cause | undefined {
    if (hops > MAX_IMPORT_HOPS) return { kind: 'too-deep' };
    if (this.characters > LIMITS.stackCharacters) return { kind: 'undetermined', limit: 'stack-size' };
    const names = source.linkPath ? [source.linkPath, source.path] : [source.path];
    const personal = source.scope === 'managed' || source.scope === 'user';
    return (
      (source.scope === 'managed' ? undefined : this.context.excluded(names)) ??
      (personal ? undefined : this.context.denied([...names, realPath])) ??
      (source.import
        ? (this.outsideCause(source.scope, source.path) ?? this.outsideCause(source.scope, realPath))
        : undefined)
    );
  }

  private async imports(by: Source, document: MemoryDocument, realFolder: string, hops: number): Promise<Visit[]> {
    const visits: Visit[] = [];
    const tried = new Set<string>();
    const signsThatLead = new Set<number>();
    const dead = [];
    for (const mention of document.mentions) {
      const source: Source = {
        path: importTarget(this.context, realFolder, mention.path),
        scope: by.scope,
        kind: 'import',
        folder: by.folder,
        viaRules: by.viaRules,
        import: { by, document, mention },
      };
      const kind = mention.flaw ? 'missing' : (await this.context.disk.locate(source.path)).kind;
      if (kind === 'missing' || kind === 'folder') dead.push({ source, mention });
      else {
        signsThatLead.add(mention.span.start);
        if (!tried.has(source.path)) visits.push(...(await this.file(source, hops)));
        tried.add(source.path);
      }
    }
    for (const { source, mention } of dead) {
      if (signsThatLead.has(mention.span.start)) continue;
      const meant = await explainDeadMention(this.context, { realFolder, ownerFolder: by.folder, document }, mention);
      if (!meant) continue;
      signsThatLead.add(mention.span.start);
      visits.push({ source: { ...source, path: meant.path }, cause: meant.cause });
    }
    return visits;
  }
}
