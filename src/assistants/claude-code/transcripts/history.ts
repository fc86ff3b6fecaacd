// All of a repository's conversations: those of its packages and worktrees too, each with its subagents.
import { getOrMake, mapAsync } from '../../../base/collections';
import { count, figure } from '../../../base/display';
import type { Pacer } from '../../../base/pacer';
import { findWorktrees } from '../../../workspace/git/roots';
import { pathFromLaunch, topFolderOf } from '../../../workspace/site';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { projectFolder, projectsFolder } from '../memory/auto-memory';
import {
  isOfSubagent,
  listSubagents,
  listTranscripts,
  type TranscriptFile,
  transcriptsFolder,
} from './transcript-files';
import type { NoteRead, TranscriptUse } from './use-digest';
import type { UseReader } from './use-reading';

/** A conversation with its subagents. A worktree's paths are those of the launch's own checkout. */
export interface PastConversation {
  /** Where it was launched. */
  readonly folder: string;
  readonly started: number;
  /** By the key of each path. */
  readonly loaded: ReadonlySet<string>;
  /** By `keyOfName`, like `used`. */
  readonly listed: ReadonlySet<string>;
  readonly used: ReadonlySet<string>;
  /** Their paths are keys too. */
  readonly reads: readonly Required<NoteRead>[];
  readonly isWhole: boolean;
}

/** A conversation's own transcript, then those of its subagents. */
type Transcripts = [TranscriptFile, ...TranscriptFile[]];

/** Claude Code's own worktrees are removed after use, and their transcripts stay. */
const OWN_WORKTREE = /^\.claude\/worktrees\/[^/]+\/?/;

async function listFolderNames({ fileSystem }: Engine, folder: string): Promise<string[]> {
  const entries = (await fileSystem.list(folder)) ?? [];
  return entries.filter(({ kind }) => kind === 'folder').map(({ name }) => name);
}

/** The innermost first. */
async function findCheckouts(launch: ClaudeLaunch): Promise<string[]> {
  const worktrees = launch.git ? await findWorktrees(launch.disk, launch.git) : [];
  return [launch.projectRoot, topFolderOf(launch), ...worktrees].sort((a, b) => b.length - a.length);
}

export class History {
  private readonly keys = new Map<string, string>();
  private checkouts: readonly string[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly launch: ClaudeLaunch,
    private readonly readUse: UseReader,
    private readonly pacer: Pacer,
  ) {}

  /** In the order in which they ended. One at a time, so that they need not all be held. */
  async *conversations(showProgress: (text: string) => void): AsyncGenerator<PastConversation> {
    this.checkouts = await findCheckouts(this.launch);
    const all = await this.list();
    for (const [done, files] of all.entries()) {
      showProgress(`Reading ${figure(done + 1)} of ${count(all.length, 'conversation')}…`);
      await this.pacer.pause();
      const uses = await mapAsync(files, (file) => this.read(file));
      const conversation = this.join(files[0], uses);
      if (conversation) yield conversation;
    }
  }

  private read(file: TranscriptFile): Promise<TranscriptUse> {
    return this.readUse(this.engine.fileSystem, file, this.pacer);
  }

  /** Each launch folder has its own folder of transcripts, named after its path. */
  private async findFolders(): Promise<string[]> {
    const { engine, launch } = this;
    const { paths } = launch.disk;
    const starts = this.checkouts.map((root) => `${paths.key(projectFolder(launch, root))}-`);
    return (await listFolderNames(engine, projectsFolder(launch)))
      .map((name) => paths.child(projectsFolder(launch), name))
      .filter((folder) => starts.some((start) => `${paths.key(folder)}-`.startsWith(start)));
  }

  private async list(): Promise<Transcripts[]> {
    const byId = new Map<string, Transcripts>();
    const add = (id: string, file: TranscriptFile): void => {
      const files = byId.get(id);
      if (!files) byId.set(id, [file]);
      else if (isOfSubagent(file)) files.push(file);
      else files.unshift(file);
    };
    for (const folder of await this.findFolders()) {
      for (const file of await listTranscripts(this.engine, folder)) {
        // Older releases put a subagent's transcript beside the main ones, and only its records say whose it is.
        const session = isOfSubagent(file) ? (await this.read(file)).start?.session : undefined;
        add(session ?? file.id, file);
      }
      for (const id of await listFolderNames(this.engine, folder))
        for (const file of await listSubagents(this.engine, folder, id)) add(id, file);
    }
    return [...byId.values()].sort(([a], [b]) => a.modified - b.modified);
  }

  /** Undefined for a path outside the repository. */
  private inOwnCheckout(path: string): string | undefined {
    const { paths } = this.launch.disk;
    const checkout = this.checkouts.find((it) => paths.contains(it, path));
    return (
      checkout && paths.resolve(topFolderOf(this.launch), paths.relative(checkout, path).replace(OWN_WORKTREE, ''))
    );
  }

  private keyOf(path: string): string {
    return getOrMake(this.keys, path, () => this.launch.disk.paths.key(this.inOwnCheckout(path) ?? path));
  }

  /** Undefined for a project whose name only starts alike, such as `shop-old`. */
  private join(main: TranscriptFile, uses: readonly TranscriptUse[]): PastConversation | undefined {
    const { launch } = this;
    const { folder: given = launch.folder, time: started = main.modified } = uses[0]?.start ?? {};
    const isOwn = launch.disk.paths.contains(transcriptsFolder(launch), main.path);
    const folder = this.inOwnCheckout(given) ?? (isOwn ? launch.folder : undefined);
    if (!folder) return undefined;
    const awaited = uses.flatMap((use) => use.awaited);
    const reads = [...uses.flatMap((use) => use.reads), ...awaited.flatMap(({ read }) => read ?? [])];
    return {
      folder,
      started,
      loaded: new Set(uses.flatMap(({ loaded }) => loaded.map((path) => this.keyOf(path)))),
      listed: new Set(uses.flatMap(({ listed }) => listed)),
      used: new Set([...uses, ...awaited].flatMap(({ used }) => used ?? [])),
      reads: reads.map(({ path, time = main.modified, signs }) => ({
        path: this.keyOf(pathFromLaunch(launch, path)),
        time,
        signs,
      })),
      isWhole: uses.every(({ isWhole }) => isWhole),
    };
  }
}
