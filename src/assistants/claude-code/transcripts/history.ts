// All of a repository's conversations: those of its packages and worktrees too, each with its subagents.
import { memoize } from '../../../base/cache';
import { getOrMake, groupBy } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import type { ReadingProgress } from '../../../model/conversation-use';
import type { FileSystem } from '../../../workspace/file-system';
import { findWorktrees } from '../../../workspace/git/roots';
import { topFolderOf } from '../../../workspace/site';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { projectFolder, projectsFolder } from '../memory/auto-memory';
import { FollowedTranscript, type TranscriptFile } from './followed';
import { pathOfRead } from './notes-read';
import { isOfSubagent, listTranscripts, transcriptsFolder } from './transcripts';
import { type NameKind, type NoteRead, type TranscriptUse, UseDigest } from './use-digest';

/** A conversation with its subagents. A worktree's paths are those of the launch's own checkout. */
export interface PastConversation {
  /** Where it was launched. */
  readonly folder: string;
  readonly started: number;
  /** By the key of each path. */
  readonly loaded: ReadonlySet<string>;
  readonly listed: Readonly<Record<NameKind, readonly string[]>>;
  readonly used: Readonly<Record<NameKind, readonly string[]>>;
  /** Their paths are keys too. */
  readonly reads: readonly Required<NoteRead>[];
  readonly isWhole: boolean;
}

interface PlacedTranscript extends TranscriptFile {
  readonly followed: FollowedTranscript<UseDigest>;
  /** The folder in `projects`. */
  readonly project: string;
  /** Absent for a subagent's that lies beside the main ones. */
  readonly conversation?: string;
}

/** Claude Code's own worktrees are removed after use, and their transcripts stay. */
const OWN_WORKTREE = /^\.claude\/worktrees\/[^/]+\/?/;
const BYTES_A_STEP = 64 * 1024 * 1024;

const followedOn = memoize<FileSystem, Map<string, FollowedTranscript<UseDigest>>>(() => new Map());
const namesOn = memoize<FileSystem, Map<string, string>>(() => new Map());

function follow({ fileSystem }: Engine, file: TranscriptFile): FollowedTranscript<UseDigest> {
  const all = followedOn(fileSystem);
  if (!all.get(file.path)?.continuesIn(file)) all.delete(file.path);
  const digest = (): UseDigest => new UseDigest(isOfSubagent(file), namesOn(fileSystem));
  return getOrMake(all, file.path, () => new FollowedTranscript(fileSystem, file.path, digest()));
}

async function listFolders({ fileSystem, disk }: Engine, folder: string): Promise<string[]> {
  const entries = (await fileSystem.list(folder)) ?? [];
  return entries.filter(({ kind }) => kind === 'folder').map(({ name }) => disk.paths.child(folder, name));
}

/** The innermost first. */
async function findCheckouts(launch: ClaudeLaunch): Promise<string[]> {
  const worktrees = launch.git ? await findWorktrees(launch.disk, launch.git) : [];
  return [launch.projectRoot, topFolderOf(launch), ...worktrees].sort((a, b) => b.length - a.length);
}

export class History {
  private readonly keys = new Map<string, string>();

  private constructor(
    private readonly launch: ClaudeLaunch,
    private readonly checkouts: readonly string[],
    private readonly files: readonly PlacedTranscript[],
  ) {}

  /** Lists the transcripts, and reads none. Each launch folder has its own folder of them, named after its path. */
  static async find(engine: Engine, launch: ClaudeLaunch): Promise<History> {
    const { paths } = launch.disk;
    const checkouts = await findCheckouts(launch);
    const starts = checkouts.map((root) => `${paths.key(projectFolder(launch, root))}-`);
    const files: PlacedTranscript[] = [];
    for (const project of await listFolders(engine, projectsFolder(launch))) {
      if (!starts.some((start) => `${paths.key(project)}-`.startsWith(start))) continue;
      for (const file of await listTranscripts(engine, project))
        files.push({
          ...file,
          followed: follow(engine, file),
          project,
          conversation: isOfSubagent(file) ? undefined : file.id,
        });
      for (const folder of await listFolders(engine, project)) {
        for (const file of await listTranscripts(engine, paths.child(folder, 'subagents')))
          files.push({ ...file, followed: follow(engine, file), project, conversation: paths.name(folder) });
      }
    }
    return new History(launch, checkouts, files);
  }

  /** Reads a part of what is new, so that a host can show progress between the parts. */
  async readSome(pacer: Pacer): Promise<ReadingProgress> {
    const waiting = this.files.filter((file) => file.followed.size !== file.size);
    let left = waiting.length;
    let bytes = 0;
    for (const file of waiting) {
      if (bytes >= BYTES_A_STEP) break;
      const { followed } = file;
      bytes += Math.abs(file.size - followed.size);
      await followed.update(file, pacer);
      left -= 1;
    }
    return { done: this.files.length - left, total: this.files.length };
  }

  /** One at a time, so that they need not all be held. */
  async *conversations(pacer: Pacer): AsyncGenerator<PastConversation> {
    const unreadable = new Set<PlacedTranscript>();
    for (const file of this.files) if (!(await file.followed.update(file, pacer))) unreadable.add(file);
    const idOf = (file: PlacedTranscript): string =>
      file.conversation ?? file.followed.digest.contents.session ?? file.id;
    for (const files of groupBy(this.files, idOf).values()) {
      await pacer.pause();
      const conversation = this.join(files.toSorted((a, b) => Number(isOfSubagent(a)) - Number(isOfSubagent(b))));
      if (conversation)
        yield files.some((file) => unreadable.has(file)) ? { ...conversation, isWhole: false } : conversation;
    }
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

  /** The main transcript comes first. Undefined for a project whose name only starts alike, such as `shop-old`. */
  private join(files: readonly PlacedTranscript[]): PastConversation | undefined {
    const { launch } = this;
    const uses = files.map((file) => file.followed.digest.contents);
    const [main] = files;
    if (!main) return undefined;
    const { folder: given = launch.folder, started = main.modified } = uses[0] ?? {};
    const isOwn = launch.disk.paths.same(main.project, transcriptsFolder(launch));
    const folder = this.inOwnCheckout(given) ?? (isOwn ? launch.folder : undefined);
    if (!folder) return undefined;
    const names = (pick: (use: TranscriptUse) => TranscriptUse['used']): PastConversation['used'] => ({
      skills: uses.flatMap((use) => pick(use).skills),
      subagents: uses.flatMap((use) => pick(use).subagents),
    });
    const reads = uses.flatMap((use) => use.reads);
    return {
      folder,
      started,
      loaded: new Set(uses.flatMap(({ loaded }) => loaded.map((path) => this.keyOf(path)))),
      listed: names(({ listed }) => listed),
      used: names(({ used }) => used),
      reads: reads.map(({ path, time = main.modified, signs }) => ({
        path: this.keyOf(pathOfRead(launch, path)),
        time,
        signs,
      })),
      isWhole: uses.every(({ isWhole }) => isWhole),
    };
  }
}
