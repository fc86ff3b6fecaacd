import { getOrMake } from '../base/collections';
import type { Environment } from '../base/environment';
import { Disk } from '../workspace/disk';
import type { FileSystem } from '../workspace/file-system';
import type { Git } from '../workspace/git/port';
import { type Site, siteAt } from '../workspace/site';
import type { Assistant, Launch } from './assistant';
import type { Roster } from './roster';

export interface Machine {
  readonly fileSystem: FileSystem;
  readonly environment: Environment;
  /** Without it, git is never run. */
  readonly git?: Git;
}

/** One machine's launches. Documents are cached one by one; a launch is worked out again, whole, after any change. */
export class Engine implements Machine {
  readonly fileSystem: FileSystem;
  environment: Environment;
  readonly git?: Git;
  readonly disk: Disk;
  private readonly launches = new Map<string, Promise<Launch>>();
  private epoch = 0;

  constructor(
    machine: Machine,
    readonly assistants: Roster,
    parent?: Engine,
  ) {
    this.fileSystem = machine.fileSystem;
    this.environment = machine.environment;
    this.git = machine.git;
    this.disk = new Disk(this.fileSystem, this.environment, assistants.files, parent?.disk);
  }

  /**
   * An engine for the same assistants on a machine that differs in these parts. It shares parses: what this engine, or
   * one below it, has parsed is the very same value there, for each file with the same probe and unsaved text.
   * So a file system that changes a file's content must change its probe; one with `modified: 0` is never shared.
   */
  over(parts: Partial<Machine>): Engine {
    const { fileSystem, environment, git } = this;
    return new Engine({ fileSystem, environment, git, ...parts }, this.assistants, this);
  }

  setWorkspaceFolders(workspaceFolders: readonly string[]): void {
    if (workspaceFolders.join('\0') === this.environment.workspaceFolders?.join('\0')) return;
    this.environment = { ...this.environment, workspaceFolders };
    this.launches.clear();
  }

  site(launchFolder: string): Promise<Site> {
    return siteAt(this.disk, this.environment, this.disk.paths.resolve(launchFolder), this.git);
  }

  launch<Resolved extends Launch>(
    assistant: Assistant<Resolved>,
    launchFolder: string,
    addedFolders: readonly string[] = [],
  ): Promise<Resolved> {
    const { disk } = this;
    disk.sweep();
    if (this.epoch !== disk.epoch) this.launches.clear();
    this.epoch = disk.epoch;
    const folder = disk.paths.resolve(launchFolder);
    const added = addedFolders.map((it) => disk.paths.resolve(folder, it));
    const key = [assistant.id, folder, ...added].join('\0');
    return getOrMake(this.launches, key, async () =>
      assistant.launch(await this.site(folder), added),
    ) as Promise<Resolved>;
  }
}
